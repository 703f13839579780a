#include "tests/fuzz/targets.h"

#include "core/analysis/costs/cost_tables.h"
#include "core/cost_model/calibration.h"
#include "core/cost_model/chip_model_file.h"
#include "core/io/json_document.h"
#include "core/kernel/kernel.h"
#include "core/kernel/kernel_edits.h"
#include "core/workspace/workspace.h"
#include "tests/fuzz/examine.h"
#include "tests/support/archives.h"
#include "tests/support/files.h"
#include "tests/support/traces.h"

#include <QRegularExpression>

#include <sqlite3.h>

namespace npuscope::fuzz {
namespace {

using test::TemporaryDirectory;
using Names = std::vector<std::string>;

std::vector<std::string_view> piecesOf(std::string_view text, std::string_view separator) {
    return {std::from_range, text | std::views::split(separator) |
                                 std::views::transform([](auto piece) { return std::string_view(piece); })};
}

void writeFiles(const TemporaryDirectory& scratch, const Names& names, std::string_view input) {
    for (const auto& [name, bytes] : std::views::zip(names, piecesOf(input, nextFile)))
        if (!bytes.empty())
            scratch.write("in/" + name, bytes);
}

auto atAnyDepth(bool (*run)(std::string_view)) {
    return [run](std::string_view input, Depth) { return run(input); };
}

/// Null for an input that is refused.
DocumentPtr loadAndExamine(const TemporaryDirectory& scratch, const LoadRequest& request, Depth depth) {
    auto loaded = loadDocument(request);
    if (!loaded) {
        require(!loaded.error().message.empty(), "a refusal names its cause");
        return nullptr;
    }
    auto document = std::make_shared<const Document>(std::move(*loaded));
    if (depth == Depth::Product)
        examine(document, scratch.path());
    return document;
}

/// An input is these files, in one folder.
auto folderOf(Names names) {
    return [names = std::move(names)](std::string_view input, Depth depth) {
        const TemporaryDirectory scratch;
        writeFiles(scratch, names, input);
        const LoadRequest request{{scratch.path("in")}};
        const DocumentPtr document = loadAndExamine(scratch, request, depth);
        const auto isValidJson = [](std::string_view bytes) { return bytes.empty() || Json::accept(bytes); };
        // How much of a damaged record is lost may differ, since the mender looks for the next within its window.
        if (document && depth == Depth::Product && std::ranges::all_of(piecesOf(input, nextFile), isValidJson)) {
            const auto cut = loadDocument({request.paths, {}, {.windowBytes = 1 + input.size() % 199, .threads = 1}});
            require(cut && test::describeWhole(*cut) == test::describeWhole(*document),
                    "the result does not depend on the size of a window");
        }
        return document != nullptr;
    };
}

DocumentPtr openFile(std::string_view bytes, Depth depth, const Settings& settings = {}) {
    const TemporaryDirectory scratch;
    return loadAndExamine(scratch, {{scratch.write("in/input", bytes)}, settings}, depth);
}

bool anyFile(std::string_view input, Depth depth) {
    return openFile(input, depth) != nullptr;
}

/// The input's length picks the rewrite, so that a run costs one load.
Settings anyRewrite(std::string_view input) {
    return {.variant = std::array{"", "parallel", "bilateral"}[input.size() % 3]};
}

bool checkerOutput(std::string_view input, Depth depth) {
    return openFile(input, depth, anyRewrite(input)) != nullptr;
}

/// Changed bytes seldom leave MessagePack whole, so an input may also be the JSON of it.
bool insightDump(std::string_view input, Depth depth) {
    const TemporaryDirectory scratch;
    writeFiles(scratch, {"graph/graph.msgpack", "manifest.json"}, input);
    if (const Json graph = Json::parse(input.substr(0, input.find(nextFile)), nullptr, false); graph.is_object())
        scratch.write("in/graph/graph.msgpack", std::string(std::from_range, Json::to_msgpack(graph)));
    return loadAndExamine(scratch, {{scratch.path("in")}, anyRewrite(input)}, depth) != nullptr;
}

/// The file itself, or a line for each block: its type as a digit, and then its content.
bool visualizeData(std::string_view input, Depth depth) {
    if (input.contains('\0'))
        return anyFile(input, depth);
    std::string bytes;
    for (const std::string_view line : piecesOf(input, "\n"))
        if (const std::uint64_t length = line.size() - 1; !line.empty())
            bytes.append(reinterpret_cast<const char*>(&length), sizeof length)
                .append({static_cast<char>(line.front() - '0'), '\0', 'Z', 'Z'})
                .append(line.substr(1));
    return anyFile(bytes, depth);
}

/// Lines of SQL, since changing a database's bytes would test SQLite and not its reader. They run in memory, and can
/// attach no file.
bool database(std::string_view input, Depth depth) {
    sqlite3* handle = nullptr;
    sqlite3_open(":memory:", &handle);
    const std::unique_ptr<sqlite3, int (*)(sqlite3*)> owner(handle, sqlite3_close);
    sqlite3_limit(handle, SQLITE_LIMIT_ATTACHED, 0);
    sqlite3_exec(handle, "PRAGMA page_size = 512", nullptr, nullptr, nullptr);
    for (const std::string_view line : piecesOf(input, "\n"))
        if (line.starts_with("CREATE TABLE") || line.starts_with("INSERT"))
            sqlite3_exec(handle, std::string(line).c_str(), nullptr, nullptr, nullptr);
    sqlite3_int64 size = 0;
    const std::unique_ptr<unsigned char, void (*)(void*)> image(sqlite3_serialize(handle, "main", &size, 0),
                                                                sqlite3_free);
    return image && anyFile({reinterpret_cast<const char*>(image.get()), static_cast<std::size_t>(size)}, depth);
}

/// A line for each member of a tar: a letter for its content, and then its path.
bool layout(std::string_view input, Depth depth) {
    static const std::map<char, std::string> contents{
        {'T', R"([{"ph":"X","name":"k","ts":1,"dur":1}])"},
        {'K', "Name,Accelerator Core,Start Time(us),Duration(us)\nk,AI_CORE,1,1\n"},
        {'C', R"([{"blockIdx":0,"coreType":"AIC","tasks":[{"taskId":0,"execStart":1,"execEnd":2}]}])"},
        {'D', R"([{"taskId":0,"successors":[]}])"},
        {'G', R"(graph { op { name: "k" type: "Relu" } })"},
        {'I', "instruction\nVBITSORT\n"},
        {'R', R"({"rank_id":3})"},
        {'A', test::tarMember("trace_view.json", R"([{"ph":"X","ts":1,"dur":1}])")},
    };
    std::string tar;
    for (const std::string_view line : piecesOf(input, "\n"))
        if (!line.empty() && contents.contains(line.front()))
            tar += test::tarMember(line.substr(1), contents.at(line.front()));
    return anyFile(tar, depth);
}

/// A kernel within the limits may still unroll for seconds, by one large count or by many loops.
bool mayUnrollFar(const QString& kernel) {
    static const QRegularExpression large(R"((?i)(?:PARAM|LET|REPEAT)[^\n,]*(?:\d{3}|\de|\*.*\*))");
    static const QRegularExpression loop(R"((?i)REPEAT +\w)");
    static const QRegularExpression shortLoop(R"((?i)REPEAT +[0-4]\b)");
    const qsizetype loops = kernel.count(loop);
    return kernel.contains(large) || loops > 6 || loops - kernel.count(shortLoop) > 2;
}

bool kernel(std::string_view input, Depth depth) {
    if (mayUnrollFar(QString::fromUtf8(input)))
        return false;
    const DocumentPtr document = openFile(input, depth);
    if (!document || !document->kernel)
        return false;
    const Kernel& written = *document->kernel->kernel;
    std::ignore = withPasted(written, 0, 0, splitPastedText(input));
    if (const auto saved = formatKernel(written); saved && depth == Depth::Product) {
        const auto again = loadDocument({{TemporaryDirectory().write("saved.csv", *saved)}});
        require(again && again->trace->span() == document->trace->span(), "a saved kernel takes the same time");
    }
    return true;
}

bool chipModel(std::string_view input, Depth depth) {
    const auto model = parseChipModel(input);
    if (!model)
        return false;
    if (depth == Depth::Parser)
        return true;
    require(parseChipModel(formatChipModel(*model)).has_value(), "a saved model reads back");
    const TemporaryDirectory scratch;
    const auto file = scratch.write("k.csv", "instruction,dtype,src,dst,elements,m,k,n\nMOV,FP16,GM,UB,2000000\n"
                                             "MOV,FP16,UB,GM,64\nVADD,FP16,,,4096\nMMAD,FP16,,,,16,16,16\nVBITSORT\n");
    const DocumentPtr document =
        loadAndExamine(scratch, {{file}, {.modelFile = scratch.write("model.json", input)}}, depth);
    require(document != nullptr, "a kernel opens with any model that does");
    examine(priceTable(catalogueOf(*document->chip), document->chip, 0.5), *document);
    examine(curvePointTable(allCurves(document->chip, true)), *document);
    return true;
}

bool measurements(std::string_view input) {
    const TemporaryDirectory scratch;
    writeFiles(scratch, {"mov.csv", "vec.csv", "mmad.csv", "chips.csv"}, input);
    return calibrateInto({.folder = scratch.path("in")}, scratch.path("model.json")).has_value();
}

bool workspace(std::string_view input, Depth depth) {
    const TemporaryDirectory scratch;
    std::filesystem::copy(test::fixture("stored/run.json"), scratch.path("run.json"));
    // A changed path could name any file of this machine, so a workspace keeps to its own.
    Json json = Json::parse(input, nullptr, false);
    if (json.is_object()) {
        json["inputs"] = {"run.json"};
        if (json["settings"].is_object())
            json["settings"]["model"] = "";
    } else if (input.contains("inputs")) {
        return false;
    }
    const auto opened = openWorkspace(scratch.write("a.npuscope", json.is_object() ? formatJson(json) : input));
    if (!opened)
        return false;
    if (depth == Depth::Parser)
        return true;
    const LaneLayout lanes(*opened->document.trace, opened->view.lanes);
    require(opened->view.viewport.range().length() >= 0, "a view has a range");
    require(saveWorkspace(scratch.path("b.npuscope"), opened->document, opened->view) &&
                openWorkspace(scratch.path("b.npuscope")),
            "a saved workspace opens");
    return true;
}

} // namespace

std::span<const Target> targets() {
    static const std::vector<Target> all{
        {"numbers", atAnyDepth(fuzzNumbers)},
        {"formula", atAnyDepth(fuzzFormula)},
        {"csv-splitter", atAnyDepth(fuzzCsvSplitter)},
        {"json-mender", atAnyDepth(fuzzJsonMender)},
        {"text-chunks", atAnyDepth(fuzzTextChunks)},
        {"chrome", folderOf({"rank0/trace_view.json", "rank1/trace_view.json"})},
        {"task-table", folderOf({"kernel_details.csv", "trace_view.json"})},
        {"database", database},
        {"kernel", kernel},
        {"chip-model", chipModel},
        {"measurements", atAnyDepth(measurements)},
        {"mskpp", folderOf({"trace.json"})},
        {"simulator", folderOf({"core0.veccore0/trace.json", "core0.veccore0/core0.veccore0_instr_exe.csv"})},
        {"board", folderOf({"PipeUtilization.csv", "Memory.csv", "OpBasicInfo.csv"})},
        {"visualize-data", visualizeData},
        {"ge-text", folderOf({"ge_proto_00001_graph_0_Build.txt", "kernel_details.csv"})},
        {"ge-json", anyFile},
        {"ge-binary", anyFile},
        {"fusion", folderOf({"fusion_result.json", "fusion_switch.cfg"})},
        {"hccl-test-log", checkerOutput},
        {"hccl-vm-log", checkerOutput},
        {"hccl-dot", checkerOutput},
        {"hccl-insight", insightDump},
        {"communication", folderOf({"rank0/communication.json", "rank0/communication_matrix.json"})},
        {"workspace", workspace},
        {"archive", anyFile},
        {"layout", layout},
        {"pipe-log", folderOf({"pipe.swim.json"})},
        {"core-list", folderOf({"swim.json", "topo.json", "program.json", "dyn_topo.txt"})},
        {"runtime-records", folderOf({"records.json", "deps.json", "name_map.json"})},
    };
    return all;
}

const Target* targetNamed(std::string_view name) {
    const auto found = std::ranges::find(targets(), name, &Target::name);
    return found == targets().end() ? nullptr : &*found;
}

} // namespace npuscope::fuzz
