#include "core/analysis/statistics/trace_summary.h"
#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"

#include <rapidcheck.h>

#include <format>

using namespace npuscope;
using namespace npuscope::test;

class JsonReaderTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anyWindowSizeAndThreadCountGiveTheSameTrace();
    void aFileCutAnywhereKeepsEveryWholeEvent();
    void nullInAnyFieldSpoilsAtMostItsEvent();
    void damageCostsOneEventAndLaterOffsetsStayTrue();
    void gzipIsCheckedAndMayBeCut();
    void aCancelledLoadSaysSo();
};

// moc cannot read these raw strings.
#ifndef Q_MOC_RUN

namespace {

struct Written {
    std::string text;
    /// Where each event ends.
    std::vector<std::size_t> ends;
};

/// Events whose strings and nested arguments look like the boundaries between events.
Written trickyTrace(bool withDamage) {
    std::vector<std::string> names{
        "plain", R"(},{\"ph\":\"X\",\"ts\":1,\"dur\":1},{)", "]}", R"(back\\)", R"(\")", "矩阵", R"(\ud83d\ude00)"};
    std::vector<std::string> arguments{"{}", R"({"k":[{"ph":"X","ts":5,"dur":1},{"ph":"X","ts":6,"dur":1}]})",
                                       R"({"a":{"b":"},{"},"c":1.5})", R"({"c":7})"};
    std::vector<std::string> separators{",", ",\n  ", " , "};
    if (withDamage) {
        names.append_range(std::vector<std::string>{"bad\xff\xe4", "raw\x01", R"(C:\dir)", R"(\ud800)"});
        arguments.emplace_back(R"({"x":NaN,"y":-inf})");
        separators.append_range(std::vector<std::string>{",,", ",{},", ",null,"});
    }
    const bool isObject = *rc::gen::arbitrary<bool>();
    Written written{isObject ? R"({"before":[{"ph":"X","ts":1,"dur":1},{"ph":"X","ts":2,"dur":1}],"traceEvents":[)"
                             : "["};
    for (int index = 0, count = *rc::gen::inRange(1, 40); index < count; ++index) {
        const std::string times =
            std::format(R"("ts":{},"dur":{},"tid":{})", *rc::gen::inRange(0, 50), *rc::gen::inRange(0, 9), index % 3);
        const std::string rest =
            std::format(R"("name":"{}","args":{})", *rc::gen::elementOf(names), *rc::gen::elementOf(arguments));
        written.text += index == 0 ? "" : *rc::gen::elementOf(separators);
        written.text += *rc::gen::arbitrary<bool>() ? std::format(R"({{"ph":"X",{},{}}})", times, rest)
                                                    : std::format(R"({{{},{},"ph":"X"}})", rest, times);
        written.ends.push_back(written.text.size());
    }
    written.text += isObject ? R"(],"after":[{"ph":"X","ts":1,"dur":1},{"ph":"X","ts":2,"dur":1}]})" : "]";
    return written;
}

JsonReadOptions anyOptions() {
    return {*rc::gen::resize(100, rc::gen::inRange<std::size_t>(1, 600)),
            *rc::gen::resize(100, rc::gen::inRange(1U, 5U))};
}

constexpr std::string_view damagedTrace =
    "\xef\xbb\xbf"
    R"([{"ph":"X","name":"a)"
    "\xff"
    R"(\q","ts":0,"dur":1},{"ph":"X","name":"lost,"ts":1,"dur":1},)"
    R"({"ph":"X","name":"b","ts":2,"dur":1}{"ph":"X","name":"c","ts":3,"dur":-1},])";

} // namespace

void JsonReaderTest::anyWindowSizeAndThreadCountGiveTheSameTrace() {
    QVERIFY(rc::check([] {
        const Written written = trickyTrace(*rc::gen::arbitrary<bool>());
        const auto whole = loadText(written.text, {}, {1 << 20, 1});
        RC_ASSERT(whole->trace->taskCount() == written.ends.size());
        RC_ASSERT(describeWhole(*loadText(written.text, {}, anyOptions())) == describeWhole(*whole));
    }));
}

void JsonReaderTest::aFileCutAnywhereKeepsEveryWholeEvent() {
    QVERIFY(rc::check([] {
        const Written written = trickyTrace(*rc::gen::arbitrary<bool>());
        const std::size_t cut = *rc::gen::resize(100, rc::gen::inRange(written.ends.front(), written.text.size()));
        const auto document = loadText(written.text.substr(0, cut), {}, anyOptions());
        RC_ASSERT(std::cmp_equal(document->trace->taskCount(),
                                 std::ranges::count_if(written.ends, [cut](std::size_t end) { return end <= cut; })));
        RC_ASSERT(describeDiagnostics(*document).contains("the file ends"));
    }));
}

void JsonReaderTest::nullInAnyFieldSpoilsAtMostItsEvent() {
    for (const std::string phase : {"X", "B", "E", "b", "e", "i", "C", "s", "f", "M"}) {
        for (const std::string key : {"ph", "name", "cat", "pid", "tid", "ts", "dur", "id", "id2", "args", "s", "bp"}) {
            Json event{{"ph", phase}, {"name", "process_name"},     {"pid", 2}, {"tid", 2}, {"ts", 2},
                       {"dur", 1},    {"args", {{"name", nullptr}}}};
            event[key] = nullptr;
            const auto trace =
                loadText(
                    std::format(
                        R"([{{"ph":"X","name":"a","pid":1,"ts":0,"dur":1}},{},{{"ph":"X","name":"b","pid":1,"ts":5,"dur":1}}])",
                        event.dump()))
                    ->trace;
            CHECK_EQ(trace->task(taskNamed(*trace, "b")).start - trace->task(taskNamed(*trace, "a")).start, 5000);
        }
    }
}

void JsonReaderTest::damageCostsOneEventAndLaterOffsetsStayTrue() {
    const std::string_view text = damagedTrace;
    const auto document = loadText(text);
    CHECK_EQ(document->trace->taskCount(), 3);
    CHECK_EQ(document->trace->nameOf(TaskId{0}), "a\uFFFD\\q");
    const std::string diagnostics = describeDiagnostics(*document);
    CHECK_CONTAINS(diagnostics, std::format("up to the next record (1) @{}", text.rfind('{', text.find("lost"))));
    CHECK_CONTAINS(diagnostics, std::format("kept with length 0 (1) @{}", text.rfind('{')));
    CHECK_CONTAINS(diagnostics, "a missing comma");
    CHECK_CONTAINS(diagnostics, std::format("a stray comma was skipped (1) @{}", text.size() - 2));
}

void JsonReaderTest::gzipIsCheckedAndMayBeCut() {
    const TemporaryDirectory scratch;
    std::string text = "[";
    for (int index = 0; index < 2000; ++index)
        text += std::format(R"({{"ph":"X","name":"n{0}","ts":{0},"dur":1}},)", index);
    text.back() = ']';
    std::string packed = runProgram("gzip", {"-c", scratch.write("trace", text)}).out;
    CHECK_EQ(loadText(packed)->trace->taskCount(), 2000);
    const auto cut = loadText(packed.substr(0, packed.size() / 2));
    QVERIFY(cut->trace->taskCount() > 500 && cut->trace->taskCount() < 2000);
    CHECK_CONTAINS(describeDiagnostics(*cut), "the compressed data ends early");
    packed[packed.size() - 6] ^= 1;
    CHECK_CONTAINS(errorOfText(packed), "checksum");
}

void JsonReaderTest::aCancelledLoadSaysSo() {
    std::stop_source stop;
    const auto document = loadDocument({{sample("synthetic_streams/trace_view.json")}, {}, {512, 2}},
                                       {stop.get_token(), [&](double) { stop.request_stop(); }});
    QVERIFY(!document && document.error().cancelled);
}

#endif

const bool isRegistered = registerSuite<JsonReaderTest>();

#include "json_reader_test.moc"
