#include "core/io/json_events.h"

#include "core/base/translation.h"
#include "core/io/json_document.h"
#include "core/model/limits.h"

#include <spanstream>

namespace npuscope {
namespace {

using Visitor = std::function<void(const JsonPath&, const JsonEvent&)>;

// NOLINTBEGIN(readability-identifier-naming): nlohmann's names.
class EventSource {
public:
    explicit EventSource(const Visitor& visit) : m_visit(visit) {}

    const std::string& problem() const { return m_problem; }

    bool null() { return emit({JsonEvent::Kind::Null}); }
    bool boolean(bool value) { return scalar(value ? "true" : "false"); }
    bool number_integer(std::int64_t value) { return scalar(std::to_string(value)); }
    bool number_unsigned(std::uint64_t value) { return scalar(std::to_string(value)); }
    bool number_float(double, const std::string& text) { return scalar(text); }
    bool string(std::string& text) { return scalar(std::move(text)); }
    static bool binary(Json::binary_t&) { return true; }
    static bool start_array(std::size_t) { return true; }
    static bool end_array() { return true; }

    bool start_object(std::size_t) {
        emit({JsonEvent::Kind::Object});
        m_path.emplace_back();
        if (m_path.size() > limits::jsonNesting)
            m_problem = Tr::translate("it is nested more than {} deep", limits::jsonNesting);
        return m_problem.empty();
    }
    bool key(std::string& name) {
        m_path.back() = std::move(name);
        return true;
    }
    bool end_object() {
        m_path.pop_back();
        return true;
    }
    bool parse_error(std::size_t, const std::string&, const Json::exception& error) {
        m_problem = Tr::translate("it is not valid JSON: ") + jsonReasonOf(error);
        return false;
    }

private:
    bool scalar(std::string text) { return emit({JsonEvent::Kind::Scalar, std::move(text)}); }
    bool emit(const JsonEvent& event) {
        m_visit(m_path, event);
        return true;
    }

    const Visitor& m_visit;
    JsonPath m_path;
    std::string m_problem;
};
// NOLINTEND(readability-identifier-naming)

} // namespace

Result<> forEachJsonValue(std::string_view text, const Visitor& visit) {
    std::ispanstream stream(text);
    EventSource source(visit);
    while (!(stream >> std::ws).eof()) {
        if (!Json::sax_parse(stream, &source, Json::input_format_t::json, false)) {
            stream.clear();
            return fail(source.problem(), {}, {.offset = stream.tellg()});
        }
    }
    return {};
}

std::string jsonReasonOf(const std::exception& error) {
    const std::string_view message = error.what();
    return std::string(message.substr(message.find("] ") + 2));
}

} // namespace npuscope
