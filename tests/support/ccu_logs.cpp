#include "tests/support/ccu_logs.h"

#include "core/io/json_document.h"

namespace npuscope::test {
namespace {

using Step = CcuCollective::Step;
using hccl::Role;

std::string legacyText(const Step& step, int rank, int& loop) {
    if (step.mark != Step::Mark::None)
        return step.mark == Step::Mark::LoopStart ? std::format("LoopStart[loopGroupIdx=0, loopIdx={}]", loop)
                                                  : std::format("LoopEnd[loopGroupIdx=0, loopIdx={}]", loop++);
    const auto [name, fields] = step.task.parts(rank);
    if (!step.task.isSync() || step.task.peer < 0)
        return std::format("{}[{}]", name, fields);
    return std::format("{}[remoteRank={}, link=link prototyp=LinkProtoStub::CCU, topicId={}, originated tag=CCU_TASK]",
                       name, step.task.peer, step.task.topic);
}

std::string vmText(const Step& step, int rank, int node) {
    const ListedTask& task = step.task;
    const std::string place = std::format("node={}, rank={}, stream=0, queue=0", node, rank);
    const auto memory = [](const ListedBytes& bytes) {
        return std::format("rank {}, {}, [{:#x},{:#x})", bytes.rank, bytes.buffer == "MS" ? "MS_CCU" : bytes.buffer,
                           bytes.offset, bytes.offset + bytes.size);
    };
    if (step.mark != Step::Mark::None)
        return std::format("[Task{}] {}, boundary=LOOP", step.mark == Step::Mark::LoopStart ? "Start" : "End", place);
    if (!task.isSync())
        return std::format("[TaskTransMem] {}, protocol=CCU, src={}, dst={}", place, memory(task.source),
                           memory(task.target));
    const bool posts = task.kind == ListedTask::Kind::Post;
    return std::format(
        "[Task{}CCU] {}, protocol=CCU, channelId=65535, recordRank={}, waitRank={}, dieId=0, ckeId={}, ckeMask={:#x}",
        posts ? "Record" : "Wait", place, posts || task.peer < 0 ? static_cast<std::uint32_t>(rank) : hccl::none,
        posts && task.peer >= 0 ? task.peer : rank, step.cke, task.topic);
}

std::pair<std::string, std::string> typeAndBoundaryOf(Role role) {
    const std::map<Role, std::pair<std::string, std::string>> words{{Role::Transfer, {"TRANS_MEM", ""}},
                                                                    {Role::Post, {"RECORD", ""}},
                                                                    {Role::Wait, {"WAIT", ""}},
                                                                    {Role::CcuTask, {"CCU_GRAPH", ""}},
                                                                    {Role::LoopStart, {"START", "LOOP"}},
                                                                    {Role::LoopEnd, {"END", "LOOP"}},
                                                                    {Role::CcuStart, {"START", "CCU_SUB_GRAPH"}},
                                                                    {Role::CcuEnd, {"END", "CCU_SUB_GRAPH"}}};
    return words.at(role);
}

} // namespace

CcuCollective CcuCollective::allGather(int rankCount, int loops) {
    constexpr std::int64_t slot = 4096;
    CcuCollective all{.blockBytes = slot * loops};
    for (int rank = 0; rank < rankCount; ++rank) {
        std::vector<Step>& steps = all.ranks.emplace_back();
        const int peers = (1 << rankCount) - 1 - (1 << rank);
        const auto meet = [&](int cke) {
            for (int peer = 0; peer < rankCount; ++peer)
                if (peer != rank)
                    steps.push_back({ListedTask::post(1 << rank, peer), cke});
            steps.push_back({ListedTask::wait(peers, (rank + 1) % rankCount), cke});
        };
        meet(1);
        for (int peer = 0; peer < rankCount; ++peer)
            if (peer != rank)
                steps.append_range(std::initializer_list<Step>{
                    {ListedTask::copy({rank, "INPUT", 0, all.blockBytes},
                                      {peer, "OUTPUT", rank * all.blockBytes, all.blockBytes})},
                    {ListedTask::post(1 << peer), 2}});
        for (int loop = 0; loop < loops; ++loop) {
            const ListedBytes onChip{rank, "MS", loop * slot, slot};
            steps.push_back({.mark = Step::Mark::LoopStart});
            for (const ListedTask& copy :
                 {ListedTask::copy({rank, "INPUT", loop * slot, slot}, onChip),
                  ListedTask::copy(onChip, {rank, "OUTPUT", rank * all.blockBytes + loop * slot, slot})})
                steps.append_range(std::initializer_list<Step>{
                    {copy}, {ListedTask::post(1), 10 + loop}, {ListedTask::wait(1), 10 + loop}});
            steps.push_back({.mark = Step::Mark::LoopEnd});
        }
        steps.push_back({ListedTask::wait(peers), 2});
        meet(3);
    }
    return all;
}

std::string CcuCollective::legacyLog() const {
    std::string text;
    const auto addHeaders = [&](int rank) {
        text += std::format("====\nrank id is {}\n----\nstream/queue id is 0\n", rank);
    };
    for (int rank = 0; rank < std::ssize(ranks); ++rank) {
        addHeaders(rank);
        text += std::format("[rankId:{}, queueId:0, index:0] [CCU GRAPH]: CcuInstructionAllGather\n", rank);
    }
    for (int rank = 0; rank < std::ssize(ranks); ++rank) {
        addHeaders(rank);
        for (int loop = 0; const Step& step : ranks[rank])
            text += &step == ranks[rank].data()
                        ? std::format("ccu single queue head[0x10]{}\nchildren[0x20,]\n", legacyText(step, rank, loop))
                        : std::format("[0x20]{}\n", legacyText(step, rank, loop));
    }
    return testCase("Ccu.all_gather", text);
}

std::string CcuCollective::vmLog(bool hasQueues) const {
    std::string text =
        vmLine(std::format("[Main] Op summary, opIndex=0, collectiveType=AllGather, rankCount={}, dataType=FP32, "
                           "elementCount={}, reduceType=SUM",
                           ranks.size(), blockBytes / 4));
    int node = static_cast<int>(ranks.size());
    for (int rank = 0; hasQueues && rank < std::ssize(ranks); ++rank) {
        text += vmLine(std::format("rankId={}, streamId=0, queueId=0", rank));
        for (const Step& step : ranks[rank])
            text += vmLine(std::format("{}[0x10] {}, ccuTrace={{op=ccu, role=any, instrId=7, dieId=0, missionId=0}}",
                                       &step == ranks[rank].data() ? "streamId=0, queueId=0, head" : "",
                                       vmText(step, rank, node++)));
    }
    for (int rank = 0; rank < std::ssize(ranks); ++rank)
        text += vmLine(std::format("rankId is : {}", rank)) + vmLine("streamIdx : 0, taskNum : 1") +
                vmLine(std::format(
                    "rankIdx:{0}, taskIdx:0, [TaskCcuGraph] node={0}, rank={0}, stream=0, rank={0}, queueNum=1, "
                    "q0SqeNum=1",
                    rank));
    return text + vmLine("op[0] Checker Success");
}

std::string vmLine(std::string_view text) {
    return std::format("[info][PID:1][TID:2][main.cc][Run] [HCCL-VM-CHECKER]{}\r\n", text);
}

std::string dotDumpOf(const hccl::TaskGraph& graph) {
    const auto numberOf = [](std::uint32_t number) { return number == hccl::none ? "-" : std::to_string(number); };
    const auto sliceOf = [](const hccl::Slice& slice) {
        return std::format("{{rank={}, type={},offset={:#x},len={:#x}}}", slice.rank, nameOf(slice.buffer),
                           slice.offset, slice.size);
    };
    std::string text =
        "digraph v3_task_graph {\n  node [shape=box];\n"
        "  v3_0 [label=\"nodeId=-1\\nrank=-, stream=-\\ntype=START\\nboundary=MAIN_GRAPH\"];\n  v3_0 -> v3_1;\n";
    for (std::size_t id = 0; const hccl::Node& node : graph.nodes) {
        const hccl::Queue& queue = graph.queues[node.queue];
        const auto [type, boundary] = typeAndBoundaryOf(node.role);
        std::string label = std::format(R"(nodeId={}\nrank={}, stream={}, queue={}\ntype={})", id, queue.rank,
                                        queue.stream, queue.ccuQueue, type);
        if (!boundary.empty())
            label += "\\nboundary=" + boundary;
        for (const hccl::Move& move : graph.movesOf(node))
            label += std::format(R"(\nsrc{}\ndst{})", sliceOf(move.source), sliceOf(move.target));
        if (node.isSync())
            label += std::format(R"(\nnotify{{srcRank={}, dstRank={}, cke={}, mask={:#x}}})",
                                 numberOf(node.signal.from), node.signal.to, node.signal.id, node.signal.mask);
        if (node.ccuTask != hccl::none && boundary.empty())
            label += "\\ninstr=7, die=0, mission=0";
        text += std::format("  v3_{} [label=\"{}\", pos=\"0,0!\"];\n", ++id, label);
    }
    for (const auto [from, to] : graph.allArcs())
        text += std::format("  v3_{} -> v3_{} [style=dashed];\n", from + 1, to + 1);
    return text + "}\n";
}

std::string insightDumpOf(const hccl::TaskGraph& graph) {
    const auto sliceOf = [](const hccl::Slice& slice) {
        return Json{
            {"rank_id", slice.rank}, {"mem_type", nameOf(slice.buffer)}, {"offset", slice.offset}, {"len", slice.size}};
    };
    Json dump{{"data_id", "dump"}, {"graph_model", "v3"}, {"schema_version", 1}};
    for (const auto [from, to] : graph.allArcs())
        dump["edges"].push_back({{"src", from}, {"dst", to}});
    for (std::size_t id = 0; const hccl::Queue& queue : graph.queues)
        dump["lanes"].push_back(
            {{"id", id++}, {"rank_id", queue.rank}, {"stream_id", queue.stream}, {"queue_id", queue.ccuQueue}});
    for (std::size_t id = 0; const hccl::Node& node : graph.nodes) {
        const auto [type, boundary] = typeAndBoundaryOf(node.role);
        Json json{{"id", id++}, {"lane_id", node.queue}, {"task_type", type}, {"boundary_type", boundary}};
        for (const hccl::Move& move : graph.movesOf(node))
            json.update({{"src_slice", sliceOf(move.source)}, {"dst_slice", sliceOf(move.target)}});
        if (node.isSync())
            json["notify"] = {{"kind", "ccu"}, {"record_rank_id", node.signal.from}, {"wait_rank_id", node.signal.to},
                              {"die_id", 0},   {"cke_id", node.signal.id},           {"cke_mask", node.signal.mask}};
        if (node.ccuTask != hccl::none)
            json["ccu_trace"] = {{"instr_id", 7}, {"mission_id", 0}};
        dump["nodes"].push_back(json);
    }
    std::string bytes;
    Json::to_msgpack(dump, bytes);
    return bytes;
}

} // namespace npuscope::test
