#include "core/base/translation.h"
#include "core/importers/ge/graph_readers.h"
#include "core/importers/ge/wire/wire_models.h"
#include "core/io/json_events.h"

#include <google/protobuf/stubs/strutil.h>
#include <google/protobuf/util/json_util.h>

namespace npuscope::ge {
namespace {

namespace protobuf = google::protobuf;

using Entries = protobuf::RepeatedPtrField<wire::Entry>;

void unescape(std::string& text) {
    if (text.contains('\\'))
        text = protobuf::UnescapeCEscapeString(text);
}

/// The writer escapes bytes as C does before it writes them as JSON.
void unescapeEntries(Entries& entries) {
    for (wire::Entry& entry : entries) {
        wire::Attribute& value = *entry.mutable_value();
        if (value.has_s())
            unescape(*value.mutable_s());
        if (value.has_bt())
            unescape(*value.mutable_bt());
        if (value.has_func())
            unescapeEntries(*value.mutable_func()->mutable_attr());
        if (!value.has_list())
            continue;
        std::ranges::for_each(*value.mutable_list()->mutable_s(), unescape);
        std::ranges::for_each(*value.mutable_list()->mutable_bt(), unescape);
        for (wire::NamedAttributes& named : *value.mutable_list()->mutable_na())
            unescapeEntries(*named.mutable_attr());
    }
}

void unescapeModel(wire::Model& model) {
    unescapeEntries(*model.mutable_attr());
    for (wire::Graph& graph : *model.mutable_graph()) {
        for (wire::Op& op : *graph.mutable_op()) {
            unescapeEntries(*op.mutable_attr());
            for (auto* tensors : {op.mutable_input_desc(), op.mutable_output_desc()})
                for (wire::Tensor& tensor : *tensors)
                    unescapeEntries(*tensor.mutable_attr());
        }
    }
}

} // namespace

Result<> readAtcJson(const InputFile& file, GraphBuilder& builder, const JobContext&) {
    const auto text = file.readAll();
    RETURN_IF_FAILED(text);
    const protobuf::LogSilencer silencer;
    protobuf::util::JsonParseOptions options;
    options.ignore_unknown_fields = true;
    protobuf::Arena arena;
    auto* model = protobuf::Arena::CreateMessage<wire::Model>(&arena);
    const std::string_view json = std::string_view(*text).substr(text->find('{'));
    if (const auto status = protobuf::util::JsonStringToMessage({json.data(), json.size()}, model, options);
        !status.ok()) {
        // libprotobuf tells no position.
        RETURN_IF_FAILED(forEachJsonValue(*text, [](const JsonPath&, const JsonEvent&) {}));
        return fail(Tr::translate("it is not a valid model: ") + status.message().ToString());
    }
    unescapeModel(*model);
    addModel(*model, builder);
    return {};
}

} // namespace npuscope::ge
