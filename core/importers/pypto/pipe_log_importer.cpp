#include "core/importers/pypto/pipe_log_importer.h"

#include "core/base/translation.h"
#include "core/cost_model/instruction_category.h"
#include "core/importers/pypto/core_lanes.h"
#include "core/importers/pypto/json_fields.h"

namespace npuscope::pypto {
namespace {

/// What the file says of one core, or as much of that as lies in one window.
struct CoreLog {
    struct Pipe {
        /// Empty where it goes on from the window before.
        std::string name;
        /// Whether "pipeLogs" holds it. Unset where the window began inside its holder, and so cannot tell.
        std::optional<bool> isLog;
        std::vector<Task> operations;
    };

    std::optional<std::int64_t> number;
    std::optional<std::string> type;
    std::vector<Pipe> pipes;
};

/// The opcode may follow the operation's number.
TaskCategory classifyOperation(std::string_view text) {
    return classifyInstruction(text.substr(std::min(text.find_first_not_of("0123456789 "), text.size())));
}

class PipeLogWindowParser final : public WindowParser {
public:
    PipeLogWindowParser(std::vector<CoreLog>& cores, TraceBuilder& builder) : m_cores(cores), m_builder(builder) {}

    void parse(JsonWindow& window) override {
        m_records.clear();
        m_part.clear();
        m_continues = window.continues();
        for (ondemand::value entry : window.root().get_array()) {
            if (firstByteOf(entry) == '{')
                parseCore(entry, m_part.emplace_back(), window);
            else
                window.diagnostics().reportDataLoss(Tr::translate("an entry that is not a core was skipped"),
                                                    positionOf(entry, window));
        }
        m_records.seal();
    }

    Result<> commit() override {
        const BatchIds ids = m_builder.addRecords(m_records);
        for (const CoreLog& part : m_part) {
            CoreLog& core = std::exchange(m_continues, false) ? m_cores.back() : m_cores.emplace_back();
            core.number = part.number ? part.number : core.number;
            core.type = part.type ? part.type : core.type;
            for (const CoreLog::Pipe& pipe : part.pipes) {
                if (!pipe.name.empty() || core.pipes.empty())
                    core.pipes.push_back(
                        {pipe.name, pipe.isLog.value_or(core.pipes.empty() || *core.pipes.back().isLog)});
                for (const Task& operation : pipe.operations)
                    core.pipes.back().operations.push_back(ids(operation));
            }
        }
        return m_builder.checkLimits();
    }

private:
    void parseCore(ondemand::value& entry, CoreLog& core, JsonWindow& window) {
        forEachMember(entry, [&](std::string_view key, ondemand::value& value) {
            const bool isObject = firstByteOf(value) == '{';
            if (key == "blockIdx" && !isObject) {
                core.number = wholeNumberOf(value);
            } else if (key == "coreType" && !isObject) {
                core.type = scalarText(value);
            } else {
                // A window may end in the lists of any object here.
                forEachMember(value, [&](std::string_view name, ondemand::value& log) {
                    core.pipes.push_back(
                        {std::string(name), key.empty() ? std::nullopt : std::optional(key == "pipeLogs")});
                    if (firstByteOf(log) == '[')
                        window.forEachRecord(log.get_array(), [&](ondemand::value& record) {
                            parseOperation(record, core.pipes.back(), window);
                        });
                });
            }
        });
    }

    void parseOperation(ondemand::value& record, CoreLog::Pipe& pipe, JsonWindow& window) {
        const Position position = positionOf(record, window);
        std::optional<Ticks> start;
        std::optional<Ticks> end;
        std::string_view name;
        forEachMember(record, [&](std::string_view key, ondemand::value& value) {
            if (key == "execStart" || key == "execEnd")
                (key == "execStart" ? start : end) = parseScaledDecimal(scalarText(value), 0);
            else if (key == "tileOp")
                name = scalarText(value);
            else
                setJsonAttribute(m_records, key, value, window);
        });
        if (!start) {
            m_records.discardRecord();
            window.diagnostics().reportDataLoss(Tr::translate("an operation with no usable \"execStart\" was skipped"),
                                                position);
            return;
        }
        const bool hasEnd = end >= start;
        if (!hasEnd)
            window.diagnostics().reportDataLoss(
                Tr::translate("an operation whose \"execEnd\" is missing or before its start was kept with length 0"),
                position);
        pipe.operations.push_back(
            Task{*start, hasEnd ? *end : *start, m_records.intern(name.empty() ? "operation" : name),
                 hasEnd ? TaskKind::Work : TaskKind::BadDuration, m_records.finishRecord(), classifyOperation(name)});
    }

    std::vector<CoreLog>& m_cores;
    TraceBuilder& m_builder;
    RecordBatch m_records;
    std::vector<CoreLog> m_part;
    bool m_continues = false;
};

/// Pipes are shown in the order in which data passes through them.
std::int64_t displayOrderOf(std::string_view pipe) {
    static constexpr std::array<std::string_view, 5> order{"MTE_IN", "MTE1", "CUBE", "VECTOR_ALU", "MTE_OUT"};
    return std::ranges::find(order, pipe) - order.begin();
}

bool isPipeLog(const FileHead& head) {
    return head.json.has("[{", "pipeLogs");
}

Result<> readPipeLog(const InputFile& file, ImportContext& import, Diagnostics& diagnostics) {
    TraceBuilder& builder = import.builder;
    std::vector<CoreLog> cores;
    const auto makeParser = [&] { return std::make_unique<PipeLogWindowParser>(cores, builder); };
    RETURN_IF_FAILED(
        readJsonWindows(file, {"[{{[", {}, {"execStart"}}, makeParser, diagnostics, import.job, import.jsonOptions));

    bool hasOperations = false;
    for (const auto& [place, core] : std::views::enumerate(cores)) {
        if (!core.number)
            diagnostics.warn(Tr::translate("a core with no \"blockIdx\" is numbered by its place in the file"));
        const std::int64_t number = core.number.value_or(place);
        const GroupId group = builder.addGroup(
            {.name = coreName(core.type.value_or(""), number), .parent = import.parentGroup, .sortKey = number});
        for (const auto& [name, isLog, operations] : core.pipes) {
            diagnostics.reportDataLoss(Tr::translate("an operation outside \"pipeLogs\" was skipped"), {},
                                       *isLog ? 0 : operations.size());
            if (operations.empty() || !*isLog)
                continue;
            builder.tasks(builder.addLane({name, LaneKind::Pipe, group, displayOrderOf(name)})).append(operations);
            hasOperations = true;
        }
    }
    if (!hasOperations)
        return nothingToShow(Tr::translate("no pipe in it has an operation with a start time"), diagnostics);
    builder.clock = {TimeKind::Simulated, simulatorHertz, RateSource::Assumed};
    builder.conventions = {
        .edgeAdvice =
            Tr::translate("A pipe log has no dependencies. Open the simulator's swim.json with its topo.json for those "
                          "between tasks."),
        .priceAdvice = Tr::translate("A pipe log has no operand sizes. Open a kernel's instructions.csv to price it."),
    };
    return {};
}

} // namespace

Importer pipeLogImporter() {
    return {"pypto-pipe-log", Tr::markForTranslation("PyPTO simulator pipe logs (*pipe.swim.json)"), isPipeLog,
            readPipeLog};
}

} // namespace npuscope::pypto
