#include "core/io/json_tree.h"

#include "core/base/translation.h"
#include "core/io/json_events.h"
#include "core/model/limits.h"

namespace npuscope {
namespace {

/// Reads a document for nothing but its faults.
class Inspector : public nlohmann::json_sax<Json> {
public:
    explicit Inspector(Json::input_format_t format) : m_format(format) {}

    Error error;

    bool null() override { return countValue(); }
    bool boolean(bool) override { return countValue(); }
    bool number_integer(number_integer_t) override { return countValue(); }
    bool number_unsigned(number_unsigned_t) override { return countValue(); }
    bool number_float(number_float_t, const string_t&) override { return countValue(); }
    bool string(string_t&) override { return countValue(); }
    bool binary(binary_t&) override { return countValue(); }
    bool start_array(std::size_t size) override { return start_object(size); }
    bool end_array() override { return end_object(); }

    bool key(string_t&) override {
        return ++m_keyCounts.back() <= limits::treeObjectKeys ||
               refuse(Tr::translate("an object has more than the limit of {}",
                                    Tr::translatePlural("{} key", limits::treeObjectKeys)));
    }

    bool start_object(std::size_t) override {
        m_keyCounts.push_back(0);
        return m_keyCounts.size() <= limits::treeNesting
                   ? countValue()
                   : refuse(Tr::translate("it nests deeper than the limit of {} levels", limits::treeNesting));
    }

    bool end_object() override {
        m_keyCounts.pop_back();
        return true;
    }

    bool parse_error(std::size_t offset, const std::string&, const Json::exception& cause) override {
        if (m_format == Json::input_format_t::json)
            error = {jsonReasonOf(cause), {}, {offset - 1}};
        else
            error = {Tr::translate("it is not valid MessagePack, or is cut short"), {}, {offset}};
        return false;
    }

private:
    bool countValue() {
        return ++m_values <= limits::treeValues ||
               refuse(Tr::translate("it has more than the limit of {}",
                                    Tr::translatePlural("{} value", limits::treeValues)));
    }

    bool refuse(std::string message) {
        error = {std::move(message)};
        return false;
    }

    Json::input_format_t m_format;
    /// For each open container.
    std::vector<std::size_t> m_keyCounts;
    std::size_t m_values = 0;
};

} // namespace

Result<Json> parseJsonTree(std::string_view bytes, Json::input_format_t format) {
    if (Inspector inspector(format); !Json::sax_parse(bytes, &inspector, format))
        return std::unexpected(inspector.error);
    return format == Json::input_format_t::json ? Json::parse(bytes) : Json::from_msgpack(bytes);
}

} // namespace npuscope
