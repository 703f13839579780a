#include "core/importers/instructions/simulator_importer.h"

#include "core/base/translation.h"
#include "core/cost_model/instruction_category.h"
#include "core/importers/candidate.h"
#include "core/importers/instructions/slices.h"
#include "core/io/csv_numbers.h"
#include "core/io/csv_reader.h"
#include "core/kernel/simulated_instructions.h"

#include <QRegularExpression>

#include <format>
#include <set>

namespace npuscope::instructions {
namespace {

constexpr std::string_view traceFormat = "msprof-simulator-trace";
constexpr std::string_view simulatorTableFormat = "msprof-simulator-csv";
constexpr std::array<std::int64_t, 3> knownHertz{1'850'000'000, 1'800'000'000, 1'650'000'000};

using Row = SimulatedInstructions::Row;

bool isTableHeader(const CsvHeader& header) {
    return header.find("instr") && header.find("addr") && header.find("cycles");
}

bool recognisesTrace(const FileHead& head) {
    return head.json.has("{", "profilingType") && head.json.has("{", "traceEvents");
}

bool isSimulatorTable(const FileHead& head) {
    return head.hasCsvHeader(isTableHeader);
}

std::optional<std::uint64_t> parseAddress(std::string_view text) {
    return DetailFields(std::format("A:{}", text)).number("A");
}

/// The core's name is only in the names of its file and folder.
std::string coreOf(const InputFile& file) {
    for (const std::string& name : {file.fileName(), absoluteOf(file.location()).parent_path().filename().string()})
        if (std::string core = coreInName(name); !core.empty())
            return core;
    return {};
}

class SimulatorReader {
public:
    explicit SimulatorReader(ImportContext& import)
        : m_import(import), m_builder(import.builder), m_mark(m_builder.mark()), m_lanes(import) {}

    /// `ownCore` is the core of a trace that does not name its cores.
    Result<> readTrace(const InputFile& file, const std::string& ownCore, const JobContext& job,
                       Diagnostics& diagnostics) {
        const auto slices = readSlices(file, m_import, job, diagnostics);
        RETURN_IF_FAILED(slices);
        const std::set<std::string> tracedBefore = m_traced;
        RecordBatch records;
        for (const LaneId id : slices->laneIds()) {
            // In a merged trace a process is a core; in a core's own it is a pipe.
            const std::string& process = slices->group(slices->lane(id).group).name;
            const bool isMerged = !coreInName(process).empty();
            const std::string& core = isMerged ? process : ownCore;
            if (tracedBefore.contains(core)) {
                diagnostics.notice(Tr::translate("a slice of a core that another file already gave was left out"), {},
                                   slices->content(id).tasks.size());
                continue;
            }
            for (const Task& slice : slices->content(id).tasks)
                addSlice(*slices, slices->idOf(id, slice), core, isMerged ? slices->lane(id).name : process, records);
        }
        m_builder.addRecords(records);
        return {};
    }

    Result<> readTable(const InputFile& file, Diagnostics& diagnostics) {
        const std::string core = coreOf(file);
        if (m_tabled.contains(core)) {
            diagnostics.warn(Tr::translate("it was left out, since another table is of the same core"));
            return {};
        }
        enum : std::size_t { Mnemonic, Address, PipeName, Calls, Cycles, Detail };
        std::vector<std::optional<std::size_t>> columns;
        CsvHeader header;
        const auto onHeader = [&](const CsvHeader& found) -> Result<> {
            header = found;
            for (const char* name : {"instr", "addr", "pipe", "call_count", "cycles", "detail"})
                columns.push_back(header.find(name));
            return {};
        };
        const auto onRow = [&](const CsvRow& cells) -> Result<> {
            const auto whole = [&](std::size_t column) {
                return parseWholeCell(cells[columns[column]], header.separator()).value_or(-1);
            };
            const std::int64_t calls = columns[Calls] ? whole(Calls) : 1;
            auto address = parseAddress(cells[columns[Address]]);
            if (!address && whole(Address) >= 0)
                address = whole(Address);
            if (!address || calls < 1 || whole(Cycles) < 0 || cells[columns[Mnemonic]].empty() ||
                (columns[PipeName] && cells[columns[PipeName]].empty()) ||
                (cells.cells.size() > header.names().size() && !cells.cells.back().empty())) {
                diagnostics.reportDataLoss(
                    Tr::translate("a row with no usable instr, addr, pipe, call_count or cycles, or with too "
                                  "many cells, was skipped"),
                    {.line = cells.line});
                return {};
            }
            m_tabled.insert(core);
            const std::string mnemonic = upperCased(cells[columns[Mnemonic]]);
            Row& row = m_rows[{core, *address, mnemonic}];
            row = {core,
                   mnemonic,
                   *address,
                   upperCased(cells[columns[PipeName]]),
                   calls,
                   whole(Cycles),
                   std::string(cells[columns[Detail]]),
                   {},
                   std::move(row.records)};
            m_isFromTable.insert(&row);
            return {};
        };
        return readCsv(file, {.isHeader = isTableHeader, .onHeader = onHeader, .onRow = onRow, .toleratesCut = true},
                       diagnostics, m_import.settings.encoding, {m_import.job.stop});
    }

    Result<> finish(Diagnostics& diagnostics) {
        if (m_rows.empty() && m_traced.empty())
            return nothingToShow(Tr::translate("it holds no instruction"), diagnostics);
        m_builder.conventions = {
            .edgeAdvice = Tr::translate("Flags are paired in a core's trace.json; this input has none with flags.")};
        m_builder.clock =
            m_traced.empty() ? Clock{TimeKind::Order} : Clock{TimeKind::Simulated, findClock(diagnostics)};
        const auto toCycles = [this](Ticks picoseconds) {
            return scaleRounded(picoseconds, m_builder.clock.hertz, picosecondsPerSecond);
        };
        for (const LaneId lane : m_builder.lanesSince(m_mark))
            mapTimes(m_builder.tasks(lane), {}, toCycles);
        m_flags.link(m_builder, diagnostics);

        const auto earlier = m_import.annexes.find<SimulatedInstructions>();
        auto all = std::make_shared<SimulatedInstructions>(earlier ? *earlier : SimulatedInstructions());
        std::map<std::string, OperandDecoder> decoders;
        std::map<std::string, Ticks> steps;
        RecordBatch records;
        for (Row& row : m_rows | std::views::values) {
            if (!m_isFromTable.contains(&row))
                row.cycles = toCycles(row.cycles);
            row.operands = decoders[row.core].decode(row.mnemonic, row.detail);
            if (row.records.empty())
                addWithoutTime(row, steps[row.core]++, records);
            all->rows.push_back(std::move(row));
        }
        m_builder.addRecords(records);
        m_import.annexes.put(std::move(all));
        if (m_traced.empty())
            diagnostics.notice(
                Tr::translate("an instruction table has no times, so its rows are shown in the order of their "
                              "addresses; open the trace.json beside it for a timeline"));
        else
            diagnostics.reportDataLoss(
                Tr::translate("a core has an instruction table and no trace.json, so it is in the cost pane and "
                              "not on the timeline"),
                {},
                std::ranges::count_if(m_tabled, [this](const std::string& core) { return !m_traced.contains(core); }));
        return {};
    }

private:
    void addSlice(const Trace& slices, TaskId slice, const std::string& core, const std::string& pipe,
                  RecordBatch& records) {
        m_traced.insert(core);
        // A miss is named by its address, which would give each its own colour.
        const bool isMiss = pipe == "CACHEMISS";
        const std::string name(isMiss ? "cache miss" : slices.nameOf(slice));
        for (const auto& [key, value] : slices.attributesOf(slice))
            if (value != Value(std::string_view()))
                records.set(key, value);
        Task task = slices.task(slice);
        task.name = m_builder.intern(name);
        task.category = isMiss ? TaskCategory::Control : classifyInstruction(name);
        task.record = idAt<RecordId>(m_builder.recordCount() + indexOf(records.finishRecord()));
        m_builder.tasks(m_lanes.of(core, pipe, pipe)).push_back(task);

        const std::string_view detail = textOf(slices, slice, "detail");
        if (name == "SET_FLAG" || name == "WAIT_FLAG") {
            const DetailFields fields(detail);
            m_flags.add(core, flagTitle({}, fields.text("PIPE"), {}, fields.text("TRIGGERPIPE"), fields.text("FLAGID")),
                        name == "WAIT_FLAG", task.end, task.record);
            if (name == "SET_FLAG" && task.duration() > 0)
                m_shortestSet = std::min(m_shortestSet.value_or(task.duration()), task.duration());
        }
        const auto address = slices.attributeOf(slice, "pc_addr").transform(toText).and_then(parseAddress);
        if (isMiss || !address)
            return;
        Row& row = m_rows[{core, *address, name}];
        if (row.records.empty())
            row = {core, name, *address, pipe, 0, 0, std::string(detail)};
        ++row.calls;
        row.cycles = addSaturated(row.cycles, task.duration());
        row.records.push_back(task.record);
    }

    void addWithoutTime(Row& row, Ticks step, RecordBatch& records) {
        records.setText("core", row.core);
        records.setText("pc_addr", std::format("{:#x}", row.address));
        records.setInteger("call_count", row.calls);
        records.setInteger("cycles", row.cycles);
        records.setText("detail", row.detail);
        const RecordId record =
            row.records.emplace_back(idAt<RecordId>(m_builder.recordCount() + indexOf(records.finishRecord())));
        const StringId name = m_builder.intern(row.mnemonic);
        if (m_traced.empty())
            m_builder.tasks(m_lanes.of(row.core, row.pipe, row.pipe))
                .push_back(Task{step, step + 1, name, TaskKind::Work, record, classifyInstruction(row.mnemonic)});
        else
            m_builder.addUntimed(name, record);
    }

    /// The files do not name the chip, but a set flag lasts exactly one cycle.
    std::int64_t findClock(Diagnostics& diagnostics) const {
        for (const std::int64_t hertz : knownHertz)
            if (m_shortestSet && std::abs(*m_shortestSet - picosecondsPerSecond / hertz) <= 2)
                return hertz;
        diagnostics.notice(Tr::translate("the files do not tell the core clock; times are turned into cycles at {}",
                                         formatFrequency(knownHertz.front())));
        return knownHertz.front();
    }

    ImportContext& m_import;
    TraceBuilder& m_builder;
    BuilderMark m_mark;
    PipeLanes m_lanes;
    FlagPairing m_flags;
    /// By core, and then in program order. A trace's rows count picoseconds until the clock is known.
    std::map<std::tuple<std::string, std::uint64_t, std::string>, Row> m_rows;
    std::set<const Row*> m_isFromTable;
    std::set<std::string> m_traced;
    std::set<std::string> m_tabled;
    std::optional<Ticks> m_shortestSet;
};

bool isTrace(const InputFile& file) {
    return FileHead::of(file).transform(recognisesTrace).value_or(false);
}

/// Cores' own traces, then a merged one, then tables, whose exact cycles replace those of the traces.
std::vector<InputFile> filesOfRun(const InputFile& first, const ImportContext& import) {
    std::vector<InputFile> files{first};
    files.append_range(import.continuations);
    if (const std::string core = coreOf(first); files.size() == 1 && !core.empty() && isTrace(first))
        for (const InputFile& file : first.siblings())
            if (coreOf(file) == core && FileHead::of(file).transform(isSimulatorTable).value_or(false))
                files.push_back(file);
    std::multimap<std::tuple<bool, bool, std::string>, InputFile> sorted;
    for (const InputFile& file : files)
        sorted.emplace(std::tuple(!isTrace(file), coreOf(file).empty(), file.displayName()), file);
    return {std::from_range, sorted | std::views::values};
}

Result<> readSimulation(const InputFile& first, ImportContext& import, Diagnostics& diagnostics) {
    SimulatorReader reader(import);
    const std::vector<InputFile> files = filesOfRun(first, import);
    for (const auto& [index, file] : std::views::enumerate(files)) {
        const bool holdsTrace = isTrace(file);
        const auto readFile = [&](Diagnostics& own) {
            return holdsTrace ? reader.readTrace(file, coreOf(file), stepOf(import.job, index, files.size()), own)
                              : reader.readTable(file, own);
        };
        RETURN_IF_FAILED(file.location() == first.location()
                             ? readFile(diagnostics)
                             : import.readSource(file, holdsTrace ? traceFormat : simulatorTableFormat, readFile));
    }
    return reader.finish(diagnostics);
}

} // namespace

std::vector<Importer> simulatorImporters() {
    return {{traceFormat, Tr::markForTranslation("the traces of msprof op simulator"), recognisesTrace, readSimulation},
            {simulatorTableFormat, Tr::markForTranslation("its *_instr_exe.csv"), isSimulatorTable, readSimulation}};
}

Result<> readSimulatorTraces(std::span<const InputFile> files, ImportContext& import, Diagnostics& diagnostics) {
    SimulatorReader reader(import);
    for (const auto& [index, file] : std::views::enumerate(files))
        RETURN_IF_FAILED(reader.readTrace(file, files.size() > 1 ? std::format("Trace {}", index + 1) : "",
                                          stepOf(import.job, index, files.size()), diagnostics));
    return reader.finish(diagnostics);
}

bool isSimulatorFormat(std::string_view format) {
    return format == traceFormat || format == simulatorTableFormat;
}

std::string coreInName(const std::string& name) {
    static const QRegularExpression pattern(R"(core\d+\.(?:cube|vec)core\d+)");
    return pattern.match(QString::fromStdString(name)).captured().toStdString();
}

} // namespace npuscope::instructions
