#include "app/cli/commands.h"
#include "app/cli/input_options.h"
#include "core/analysis/statistics/trace_summary.h"
#include "core/collective/log_tables.h"
#include "core/export/table_export.h"
#include "core/export/table_json.h"
#include "core/io/json_document.h"

#include <print>

namespace npuscope {
namespace {

struct OriginOptions {
    InputOptions input;
    std::optional<std::int64_t> rank;
    std::string from;
    std::string to;
    bool asJson = false;
};

Json describe(const hccl::Slice& bytes) {
    return {{"rank", bytes.rank}, {"buffer", nameOf(bytes.buffer)}, {"from", bytes.offset}, {"to", bytes.end()}};
}

Json describe(const hccl::TracedBytes& traced) {
    Json json{{"steps", Json::parse(formatTableAsJson(traced.hops))},
              {"sources", Json::array()},
              {"complete", traced.isComplete}};
    for (const hccl::Slice& source : traced.sources)
        json["sources"].push_back(describe(source));
    return json;
}

Result<ExitStatus> run(const OriginOptions& options) {
    const auto document = options.input.load();
    RETURN_IF_FAILED(document);
    const auto bytes = hccl::checkedLogOf(**document).and_then([&](const auto& log) {
        return hccl::resultBytes(*log, options.rank.value_or(0), options.from, options.to);
    });
    RETURN_IF_FAILED(bytes);
    const auto traced = hccl::TracedBytes::of(*document, *bytes);
    if (options.asJson) {
        std::println("{}", formatJson(describe(traced)));
    } else {
        std::println("{}: {}", bytes->text(), traced.summary());
        if (traced.hops.rowCount > 0)
            std::print("{}", formatTable(traced.hops, timeFormatOf(**document, TimeUnit::Ticks)));
    }
    return report((*document)->diagnostics);
}

} // namespace

Command originCommand() {
    const auto options = std::make_shared<OriginOptions>();
    Command command{"origin",
                    "Trace where the bytes of a collective's result came from, step by step",
                    {
                        options->input.pathsOption(),
                        {"--rank", &options->rank, "Whose result (default: 0)"},
                        {"--from", &options->from, "The first byte (default: 0)"},
                        {"--to", &options->to, "The byte after the last (default: the end of the result)"},
                        {"--json", &options->asJson, "Print JSON"},
                    },
                    [options] { return run(*options); }};
    command.options.append_range(options->input.runOptions());
    return command;
}

} // namespace npuscope
