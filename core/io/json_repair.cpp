#include "core/io/json_repair.h"

#include "core/base/shown_name.h"
#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/io/json_string_repair.h"
#include "core/model/limits.h"

#include <algorithm>
#include <utility>

namespace npuscope {
namespace {

constexpr std::string_view strayComma = Tr::markForTranslation("a stray comma was skipped");
constexpr std::string_view missingComma = Tr::markForTranslation("a missing comma between records was supplied");
constexpr std::string_view skippedDamage =
    Tr::markForTranslation("text that is not valid JSON was skipped, up to the next record");
constexpr std::string_view leftOpen = Tr::markForTranslation(
    "the file ends without its closing bracket, so it may be truncated; every record in it is whole");
constexpr std::string_view cutRecord =
    Tr::markForTranslation("the file ends early, inside a record, so it is truncated; that record was dropped");
constexpr std::string_view damagedEnd =
    Tr::markForTranslation("text that is not valid JSON was skipped, up to the end of the file");

bool isBareByte(char c) {
    return c > ' ' && c < 0x7f && !std::string_view("{}[],:\"\\").contains(c);
}

class Mender {
public:
    Mender(const JsonStretch& stretch, const JsonShape& shape)
        : m_stretch(stretch), m_input(stretch.bytes), m_shape(shape), m_place(stretch.place) {
        m_output.reserve(m_input.size() + 256);
        if (!stretch.startsFile)
            restartAmongRecords();
        anchorHere();
    }

    Result<MendedJson> run() {
        while (true) {
            const Step step = scan();
            if (step == Step::TooDeep)
                return failHere(Tr::translate("it nests deeper than the limit of {} levels", limits::jsonNesting));
            if (step == Step::Damage && !m_shape.skipsDamage)
                return failHere(Tr::translate("this is not valid JSON"));
            if (step != Step::Damage || !resume())
                return m_stretch.end == JsonStretch::End::OfFile ? finishFile(step) : finishAtLastCut(step);
        }
    }

private:
    enum class Expect { Value, Element, Key, Colon, Separator, Nothing };
    enum class Step { Next, End, EndInsideToken, Damage, TooDeep };
    struct Mark {
        std::size_t input = 0;
        std::size_t output = 0;
        const JsonPlace* place = nullptr;
    };
    struct Repair {
        std::size_t input;
        Severity severity;
        std::string_view message;
        Impact impact = Impact::None;
    };

    Step scan() {
        while (m_at < m_input.size()) {
            const char c = m_input[m_at];
            if (isSpace(c))
                copy(1);
            else if (const Step step = takeToken(c); step != Step::Next)
                return step;
        }
        return Step::End;
    }

    Step takeToken(char c) {
        switch (c) {
        case ',': return takeComma();
        case '}':
        case ']': return takeClosing(c);
        case ':': return takeColon();
        default: break;
        }
        if (m_expect == Expect::Key)
            return c == '"' ? takeKey() : Step::Damage;
        if (m_expect != Expect::Value && m_expect != Expect::Element)
            return Step::Damage;
        if (isAmongRecords()) {
            m_recordStart = m_at;
            m_lastCut = here();
        }
        m_openComma.reset();
        if (c == '{' || c == '[')
            return takeOpening(c);
        const Step step = c == '"' ? takeString() : takeBareWord();
        if (step == Step::Next)
            endValue();
        return step;
    }

    Step takeColon() {
        if (m_expect != Expect::Colon)
            return Step::Damage;
        m_expect = Expect::Value;
        copy(1);
        return Step::Next;
    }

    Step takeComma() {
        if (m_expect == Expect::Separator) {
            m_openComma = here();
            m_expect = m_open.back() == '{' ? Expect::Key : Expect::Element;
            copy(1);
        } else if (m_expect == Expect::Key || m_expect == Expect::Element) {
            m_repairs.push_back({m_at++, Severity::Notice, strayComma});
            m_output += ' ';
        } else {
            return Step::Damage;
        }
        return Step::Next;
    }

    Step takeOpening(char bracket) {
        if (m_open.size() >= limits::jsonNesting)
            return Step::TooDeep;
        m_open += bracket;
        m_expect = bracket == '{' ? Expect::Key : Expect::Element;
        copy(1);
        if (bracket == '{')
            m_keys.emplace_back();
        if (!m_inRecordArray || m_open.size() <= brackets().size())
            enterRecordArray();
        return Step::Next;
    }

    void enterRecordArray() {
        const auto other = std::ranges::find_if(m_shape.otherPlaces, [this](const JsonPlace& place) {
            return m_open == place.brackets && m_keys == place.keys;
        });
        const bool isOther = other != m_shape.otherPlaces.end();
        m_inRecordArray =
            isOther || (m_open == m_shape.brackets &&
                        (m_shape.arrayKeys.empty() || std::ranges::contains(m_shape.arrayKeys, m_keys.back())));
        if (!m_inRecordArray)
            return;
        m_place = isOther ? &*other : nullptr;
        m_lastWhole = here();
    }

    Step takeClosing(char bracket) {
        const bool closesObject = bracket == '}';
        if (m_open.empty() || closesObject != (m_open.back() == '{') ||
            (m_expect != Expect::Separator && m_expect != (closesObject ? Expect::Key : Expect::Element)))
            return Step::Damage;
        if (m_openComma)
            m_repairs.push_back({m_openComma->input, Severity::Notice, strayComma});
        dropOpenComma();
        m_open.pop_back();
        if (closesObject)
            m_keys.pop_back();
        copy(1);
        endValue();
        return Step::Next;
    }

    Step takeKey() {
        const std::size_t quote = m_at;
        m_openComma.reset();
        m_expect = Expect::Colon;
        const Step step = takeString();
        if (step == Step::Next)
            m_keys.back() = m_input.substr(quote + 1, m_at - quote - 2);
        return step;
    }

    Step takeString() {
        const std::size_t end = endOfJsonString(m_input, m_at);
        if (end == std::string_view::npos)
            return Step::EndInsideToken;
        const std::size_t start = std::exchange(m_at, end);
        const std::size_t repairsBefore = m_repairs.size();
        mendJsonString(m_input.substr(start, end - start), m_output, [&](std::size_t at, std::string_view message) {
            m_repairs.push_back({start + at, Severity::Warning, message});
        });
        if (m_repairs.size() > repairsBefore)
            anchorHere();
        return Step::Next;
    }

    Step takeBareWord() {
        const std::string_view rest = m_input.substr(m_at);
        const auto length = static_cast<std::size_t>(std::ranges::find_if_not(rest, isBareByte) - rest.begin());
        if (length == 0)
            return Step::Damage;
        if (length == rest.size())
            return Step::EndInsideToken;
        copy(length);
        return Step::Next;
    }

    void endValue() {
        m_expect = m_open.empty() ? Expect::Nothing : Expect::Separator;
        if (isAmongRecords()) {
            m_lastWhole = here();
            m_recordStart.reset();
        }
    }

    /// Drops the damaged record, and goes on at the next thing that looks like one.
    bool resume() {
        const std::size_t damageStart = m_recordStart.value_or(m_at);
        std::size_t next = m_input.find('{', m_recordStart ? *m_recordStart + 1 : m_at);
        while (next != std::string_view::npos && !m_shape.startsWithRecord(m_input.substr(next)))
            next = m_input.find('{', next + 1);
        if (next == std::string_view::npos)
            return false;
        const bool onlyCommaMissing = next == damageStart && isAmongRecords();
        rollBackToLastWhole();
        m_repairs.push_back(onlyCommaMissing ? Repair{damageStart, Severity::Notice, missingComma}
                                             : Repair{damageStart, Severity::Warning, skippedDamage, Impact::DataLoss});
        m_at = next;
        restartAmongRecords();
        anchorHere();
        return true;
    }

    void restartAmongRecords() {
        if (m_output.empty())
            m_output = m_shape.opening(m_place);
        m_lastWhole = here();
        if (!m_output.ends_with('['))
            m_output += ',';
        m_open = brackets();
        m_keys = m_place ? m_place->keys : std::vector<std::string_view>(std::ranges::count(m_open, '{'));
        m_inRecordArray = true;
        m_expect = Expect::Element;
        m_recordStart.reset();
        m_openComma.reset();
    }

    void rollBackToLastWhole() {
        const Mark whole = m_lastWhole.value_or(Mark{});
        m_output.resize(whole.output);
        m_place = whole.place;
        while (!m_repairs.empty() && m_repairs.back().input >= m_recordStart.value_or(m_at))
            m_repairs.pop_back();
        while (!m_anchors.empty() && m_anchors.back().position > whole.output)
            m_anchors.pop_back();
    }

    Result<MendedJson> finishAtLastCut(Step step) {
        if (step == Step::End && m_stretch.end == JsonStretch::End::BeforeRecord && isAmongRecords() &&
            m_expect == Expect::Element)
            m_lastCut = here();
        m_output.resize(m_lastCut.output);
        m_output += m_shape.closing(m_lastCut.place);
        return result(m_lastCut.input);
    }

    Result<MendedJson> finishFile(Step step) {
        if (step == Step::End && m_expect == Expect::Nothing)
            return result(m_input.size());
        const bool betweenValues =
            m_expect == Expect::Separator || m_expect == Expect::Element || m_expect == Expect::Key;
        if (step == Step::End && betweenValues && m_open.size() <= brackets().size()) {
            dropOpenComma();
            m_repairs.push_back({m_input.size(), Severity::Warning, leftOpen, Impact::DataLoss});
        } else if (m_lastWhole) {
            const std::size_t lostFrom = m_recordStart.value_or(m_at);
            rollBackToLastWhole();
            m_repairs.push_back(
                {lostFrom, Severity::Warning, step == Step::Damage ? damagedEnd : cutRecord, Impact::DataLoss});
            m_open = brackets();
        } else {
            return failHere(step == Step::Damage ? Tr::translate("this is not valid JSON")
                                                 : Tr::translate("the file ends before its first record"));
        }
        m_output += closingBrackets(m_open);
        return result(m_input.size());
    }

    MendedJson result(std::size_t consumed) {
        MendedJson mended{std::move(m_output), consumed, std::move(m_anchors), {}, m_lastCut.place};
        for (const Repair& repair : m_repairs)
            if (repair.input < consumed || m_stretch.end == JsonStretch::End::OfFile)
                mended.repairs.add({.severity = repair.severity,
                                    .message = translated(repair.message),
                                    .position = {m_stretch.fileOffset + repair.input},
                                    .impact = repair.impact});
        return mended;
    }

    void dropOpenComma() {
        if (const auto comma = std::exchange(m_openComma, std::nullopt))
            m_output[comma->output] = ' ';
    }
    void copy(std::size_t length) {
        m_output += m_input.substr(m_at, length);
        m_at += length;
    }
    void anchorHere() { m_anchors.push_back({m_output.size(), m_stretch.fileOffset + m_at}); }
    Mark here() const { return {m_at, m_output.size(), m_place}; }
    std::string_view brackets() const { return m_shape.bracketsAt(m_place); }
    bool isAmongRecords() const { return m_inRecordArray && m_open.size() == brackets().size(); }
    std::unexpected<Error> failHere(std::string message) const {
        return fail(std::move(message), {}, {m_stretch.fileOffset + m_at});
    }

    JsonStretch m_stretch;
    std::string_view m_input;
    const JsonShape& m_shape;
    /// Of the latest array of records.
    const JsonPlace* m_place;
    std::size_t m_at = 0;
    std::string m_output;
    std::vector<OffsetAnchor> m_anchors;
    std::vector<Repair> m_repairs;

    std::string m_open;
    Expect m_expect = Expect::Value;
    /// The latest in each open object.
    std::vector<std::string_view> m_keys;
    bool m_inRecordArray = false;
    /// A comma that nothing has followed yet.
    std::optional<Mark> m_openComma;
    std::optional<std::size_t> m_recordStart;
    /// After the last whole record, or after the bracket that opened its array.
    std::optional<Mark> m_lastWhole;
    /// Before the latest record.
    Mark m_lastCut;
};

} // namespace

Result<MendedJson> mendJson(const JsonStretch& stretch, const JsonShape& shape) {
    return Mender(stretch, shape).run();
}

} // namespace npuscope
