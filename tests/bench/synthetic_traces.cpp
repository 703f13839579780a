#include "tests/bench/synthetic_traces.h"

#include "tests/bench/workloads/workload.h"

#include <algorithm>
#include <array>
#include <format>
#include <fstream>
#include <random>
#include <utility>

namespace npuscope::bench {
namespace {

constexpr auto operators = std::to_array<std::string_view>({"MatMulV3", "Add", "Mul", "Cast", "RmsNorm", "SwiGlu",
                                                            "FlashAttentionScore", "Transpose", "SoftmaxV2", "GatherV2",
                                                            "Slice", "ConcatD", "RotaryMul", "ReduceSum"});

/// Keys with their values as JSON.
using Fields = std::vector<std::pair<std::string_view, std::string>>;

std::string quote(std::string_view text) {
    return std::format("\"{}\"", text);
}

std::string number(std::uint64_t value) {
    return std::to_string(value);
}

class Writer {
public:
    Writer(const SyntheticTrace& trace, const std::filesystem::path& path)
        : m_trace(trace), m_file(path), m_keyOrder(trace.seed) {
        m_file.exceptions(std::ios::failbit | std::ios::badbit);
    }

    std::string object(Fields fields, std::size_t depth) {
        if (m_trace.shufflesKeys)
            std::ranges::shuffle(fields, m_keyOrder);
        std::string text = "{";
        for (const auto& [key, value] : fields)
            text.append(text.size() == 1 ? "" : ",")
                .append(text.size() == 1 && !m_trace.isIndented ? "" : gap(depth + 1))
                .append("\"")
                .append(key)
                .append("\": ")
                .append(value);
        return text.append(m_trace.isIndented && !fields.empty() ? gap(depth) : "").append("}");
    }
    void element(std::string_view json, std::size_t depth) {
        m_file << (std::exchange(m_isFirst, false) ? "" : ",") << gap(depth) << json;
    }
    void record(Fields fields, std::size_t depth = 1) { element(object(std::move(fields), depth), depth); }
    void open(std::string_view text) {
        m_file << text;
        m_isFirst = true;
    }
    void close(std::string_view text) {
        m_file << text;
        m_isFirst = false;
    }

private:
    std::string gap(std::size_t depth) const { return m_trace.isIndented ? "\n" + std::string(2 * depth, ' ') : " "; }

    const SyntheticTrace& m_trace;
    std::ofstream m_file;
    std::mt19937_64 m_keyOrder;
    bool m_isFirst = true;
};

/// One operator, as each layer of an Ascend timeline sees it.
struct Operation {
    std::uint64_t index;
    std::string_view name;
    std::uint64_t hostStart;
    std::uint64_t stream;
    std::uint64_t deviceStart;
    std::uint64_t deviceLength;
};

class AscendWriter {
public:
    AscendWriter(const SyntheticTrace& trace, Writer& writer) : m_trace(trace), m_writer(writer) {}

    void write() {
        m_writer.open("[");
        writeLayer("Python", python, 4, &AscendWriter::writePython);
        writeLayer("CANN", cann, 4, &AscendWriter::writeCann);
        writeLayer("Ascend Hardware", hardware, 4, &AscendWriter::writeDevice);
        writeLayer("Overlap Analysis", overlap, 1, &AscendWriter::writeOverlap);
        m_writer.close("]");
    }

private:
    static constexpr std::uint64_t python = 437'675;
    static constexpr std::uint64_t cann = (python << 10) | 255;
    static constexpr std::uint64_t hardware = (python << 10) | 416;
    static constexpr std::uint64_t overlap = (python << 10) | 960;

    /// Each operator gives four tasks; the last layer makes up the remainder.
    void writeLayer(std::string_view name, std::uint64_t pid, std::uint64_t divisor,
                    void (AscendWriter::*writeOne)(const Operation&)) {
        const std::uint64_t count = divisor == 1 ? m_trace.tasks - 3 * (m_trace.tasks / 4) : m_trace.tasks / divisor;
        std::mt19937_64 random(m_trace.seed);
        std::array<std::uint64_t, 8> streamFree{};
        std::uint64_t now = 1'790'000'000'000'000'000;
        for (std::uint64_t index = 0; index < count; ++index) {
            now += 20'000 + random() % 30'000;
            const std::uint64_t stream = random() % streamFree.size();
            const Operation operation{
                index,  operators[random() % operators.size()],           now,
                stream, std::max(now + 18'000, streamFree[stream] + 500), 1'000 + random() % 90'000};
            streamFree[stream] = operation.deviceStart + operation.deviceLength;
            (this->*writeOne)(operation);
        }
        m_writer.record({{"ph", quote("M")},
                         {"name", quote("process_name")},
                         {"pid", number(pid)},
                         {"tid", "0"},
                         {"args", m_writer.object({{"name", quote(name)}}, 2)}});
    }

    void writePython(const Operation& op) {
        slice(std::format("aten::{}", op.name), python, python, op.hostStart, 17'000,
              {{"Sequence number", number(op.index)},
               {"Fwd thread id", "0"},
               {"Input Dims", quote(std::format("{},4096;4096,{}", 1 + op.index % 64, 128 << op.index % 5))},
               {"Input type", quote("c10::Half;c10::Half")}},
              "cpu_op");
        flow("s", "async_npu", "torch_to_npu", number(op.deviceStart * 8 + op.stream), python, python, op.hostStart);
    }

    void writeCann(const Operation& op) {
        slice("Node@launch", cann, python + 1, op.hostStart + 6'000, 9'000,
              {{"Thread Id", number(python + 1)},
               {"Mode", quote("launch")},
               {"level", quote("node")},
               {"id", quote("launch")},
               {"item_id", quote(op.name)},
               {"connection_id", number(op.index)}});
        hostToDevice("s", op, cann, python + 1, op.hostStart + 6'000);
    }

    void writeDevice(const Operation& op) {
        slice(std::format("aclnn{0}_{0}AiCore_{0}", op.name), hardware, op.stream, op.deviceStart, op.deviceLength,
              {{"Model Id", "4294967295"},
               {"Task Type", quote("KERNEL_AIVEC")},
               {"Physic Stream Id", number(op.stream)},
               {"Task Id", number(op.index % 65536)},
               {"Batch Id", number(op.index / 65536)},
               {"Subtask Id", "4294967295"},
               {"connection_id", number(op.index)}});
        hostToDevice("f", op, hardware, op.stream, op.deviceStart);
        flow("f", "async_npu", "torch_to_npu", number(op.deviceStart * 8 + op.stream), hardware, op.stream,
             op.deviceStart);
    }

    void writeOverlap(const Operation& op) { slice("Computing", overlap, 2, op.hostStart + 18'000, 15'000, {}); }

    void slice(std::string_view name, std::uint64_t pid, std::uint64_t tid, std::uint64_t start, std::uint64_t length,
               Fields arguments, std::string_view category = {}) {
        Fields fields{{"name", quote(name)},
                      {"pid", number(pid)},
                      {"tid", number(tid)},
                      {"ts", quote(microseconds(start))},
                      {"dur", microseconds(length)},
                      {"ph", quote("X")},
                      {"args", m_writer.object(std::move(arguments), 2)}};
        if (!category.empty())
            fields.emplace_back("cat", quote(category));
        m_writer.record(std::move(fields));
    }

    void hostToDevice(std::string_view phase, const Operation& op, std::uint64_t pid, std::uint64_t tid,
                      std::uint64_t time) {
        flow(phase, "HostToDevice", std::format("HostToDevice{}", op.index << 32), quote(number(op.index << 32)), pid,
             tid, time);
    }

    void flow(std::string_view phase, std::string_view category, std::string_view name, std::string id,
              std::uint64_t pid, std::uint64_t tid, std::uint64_t time) {
        m_writer.record({{"ph", quote(phase)},
                         {"bp", quote("e")},
                         {"name", quote(name)},
                         {"id", std::move(id)},
                         {"pid", number(pid)},
                         {"tid", number(tid)},
                         {"ts", quote(microseconds(time))},
                         {"cat", quote(category)}});
    }

    const SyntheticTrace& m_trace;
    Writer& m_writer;
};

class CallTreeWriter {
public:
    CallTreeWriter(const SyntheticTrace& trace, Writer& writer)
        : m_writer(writer), m_random(trace.seed), m_left(trace.tasks), m_writesPairs(trace.shape == "pairs") {}

    void write() {
        m_writer.open(R"({"schemaVersion": 1, "traceEvents": [)");
        std::array<std::uint64_t, 16> clocks{};
        clocks.fill(5'000'000'000'000);
        while (m_left > 0) {
            const std::size_t thread = m_random() % clocks.size();
            call(thread, clocks[thread], 0);
        }
        m_writer.close(R"(], "displayTimeUnit": "ms"})");
    }

private:
    void call(std::size_t thread, std::uint64_t& now, int depth) {
        const std::uint64_t id = --m_left;
        const std::uint64_t start = now += 100 + m_random() % 900;
        Fields fields{
            {"ph", quote(m_writesPairs ? "B" : "X")},
            {"cat", quote("cpu_op")},
            {"name", quote(std::format("module_{}::{}", m_random() % 40, operators[m_random() % operators.size()]))},
            {"pid", "7001"},
            {"tid", number(7001 + thread)},
            {"ts", microseconds(start)},
            {"args",
             m_writer.object({{"External id", number(id)}, {"Ev Idx", number(id / 2)}, {"depth", number(depth)}}, 2)}};
        if (m_writesPairs)
            m_writer.record(fields);
        for (std::uint64_t children = depth < 8 ? m_random() % 4 : 0; children > 0 && m_left > 0; --children)
            call(thread, now, depth + 1);
        now += 200 + m_random() % 5000;
        if (m_writesPairs)
            fields = {{"ph", quote("E")}, {"pid", "7001"}, {"tid", number(7001 + thread)}, {"ts", microseconds(now)}};
        else
            fields.emplace_back("dur", microseconds(now - start));
        m_writer.record(std::move(fields));
    }

    Writer& m_writer;
    std::mt19937_64 m_random;
    std::uint64_t m_left;
    bool m_writesPairs;
};

void writeCoreList(const SyntheticTrace& trace, Writer& writer) {
    const bool isSimulated = trace.shape == "simulated";
    std::mt19937_64 random(trace.seed);
    writer.open("[");
    for (std::uint64_t core = 0; core < trace.lanes; ++core) {
        const std::string identity =
            std::format(R"("blockIdx": {}, "coreType": "{}")", core, core < trace.lanes / 3 ? "AIC" : "AIV");
        const bool identityIsLast = trace.shufflesKeys && core % 2 == 0;
        writer.element(identityIsLast ? "{" : "{" + identity + ", ", 1);
        writer.open(R"("tasks": [)");
        std::uint64_t now = isSimulated ? 0 : 375'218'413'682;
        for (std::uint64_t task = core; task < trace.tasks; task += trace.lanes) {
            const std::uint64_t leaf = (task / trace.lanes / 3 + random() % 3) % 200;
            const std::uint64_t start = now + (random() % 500 == 0 ? random() % 20'000 : random() % 120);
            now = start + 20 + random() % (100 + 4 * leaf);
            writer.record({{isSimulated ? "completeSeq" : "seqNo", number(isSimulated ? task : task / 200'000)},
                           {"taskId", number(task % 200'000)},
                           {"subGraphId", number(leaf)},
                           {"execStart", number(start)},
                           {"execEnd", number(now)}},
                          3);
        }
        writer.close(identityIsLast ? "], " + identity + "}" : "]}");
    }
    writer.close("]");
}

} // namespace

std::vector<std::string> syntheticShapes() {
    return {"ascend", "nested", "pairs", "cores", "simulated"};
}

void writeSyntheticTrace(const SyntheticTrace& trace, const std::filesystem::path& path) {
    Writer writer(trace, path);
    if (trace.shape == "ascend")
        AscendWriter(trace, writer).write();
    else if (trace.shape == "nested" || trace.shape == "pairs")
        CallTreeWriter(trace, writer).write();
    else
        writeCoreList(trace, writer);
}

} // namespace npuscope::bench
