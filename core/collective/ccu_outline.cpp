#include "core/collective/ccu_outline.h"

#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/collective/node_text.h"

#include <format>

namespace npuscope::hccl {
namespace {

using Rows = std::vector<OutlineRow>;

void addQueue(const TaskGraph& graph, std::span<const NodeId> nodes, const std::multimap<NodeId, NodeId>& postsOf,
              Rows& rows) {
    rows.push_back({0, queueName(graph, graph.queues[graph.nodes[nodes.front()].queue]),
                    Tr::translatePlural("{} task", nodes.size())});
    int depth = 1;
    std::size_t loopCount = 0;
    const Node* previous = nullptr;
    std::uint32_t group = none;
    for (const NodeId id : nodes) {
        const Node& node = graph.nodes[id];
        if (node.role == Role::LoopStart) {
            if (!previous || previous->role != Role::LoopEnd || group != node.loopGroup) {
                rows.push_back({1, node.loopGroup == none ? Tr::translate("Loop group")
                                                          : Tr::translate("Loop group {}", node.loopGroup)});
                loopCount = 0;
            }
            group = node.loopGroup;
            rows.push_back({2, Tr::translate("Loop {}", loopCount++), nodeEffect(graph, id), id});
            depth = 3;
        } else {
            rows.push_back({depth, nodeName(graph, id), nodeEffect(graph, id), id});
        }
        for (auto [pair, last] = postsOf.equal_range(id); pair != last; ++pair)
            rows.push_back({depth + 1, Tr::translate("from ") + nodeTitle(graph, pair->second),
                            signalName(graph, graph.nodes[pair->second].signal), pair->second, true});
        depth = node.role == Role::LoopEnd ? 1 : depth;
        previous = &node;
    }
}

void addQueues(const TaskGraph& graph, NodeId ccuTask, Rows& rows) {
    const std::vector<std::uint32_t> steps = graph.steps();
    std::map<std::uint32_t, std::vector<NodeId>> queues;
    for (NodeId node = 0; node < graph.nodes.size(); ++node)
        if (graph.nodes[node].ccuTask == ccuTask)
            queues[graph.queues[graph.nodes[node].queue].ccuQueue].push_back(node);
    std::multimap<NodeId, NodeId> postsOf;
    for (const auto [post, wait] : graph.pairs)
        if (graph.nodes[wait].ccuTask == ccuTask)
            postsOf.emplace(wait, post);
    for (std::vector<NodeId>& nodes : queues | std::views::values) {
        std::ranges::stable_sort(nodes, {}, [&](NodeId node) { return steps[node]; });
        addQueue(graph, nodes, postsOf, rows);
    }
}

void addInstructions(std::span<const Microcode::Instruction> instructions, int depth, Rows& rows) {
    for (const auto& [id, text, isTorn] : instructions)
        rows.push_back({depth,
                        std::format("{} {}", id, isTorn ? Tr::translate("(torn)") : InstructionFacts::of(text).kind),
                        text});
}

void addLoops(const Microcode& program, Rows& rows) {
    constexpr std::uint32_t longestBody = 256;
    int loopDepth = 1;
    for (const Microcode::Instruction& instruction : program.instructions) {
        const InstructionFacts facts = InstructionFacts::of(instruction.text);
        if (facts.firstLoop) {
            rows.push_back({1, Tr::translate("Loop group {}", instruction.id), instruction.text});
            loopDepth = 2;
        } else if (const auto body = facts.body) {
            rows.push_back({loopDepth, Tr::translate("Loop {}", instruction.id), instruction.text});
            addInstructions(program.range(body->first, std::min(body->second - body->first + 1, longestBody)),
                            loopDepth + 1, rows);
        }
    }
}

void addMasks(const Microcode& program, Rows& rows) {
    // A peer runs the same program, so the remote sets tell what this rank's remote waits are for.
    std::map<std::uint32_t, Rows> uses;
    for (const Microcode::Instruction& instruction : program.instructions) {
        const InstructionFacts facts = InstructionFacts::of(instruction.text);
        for (const auto* masks : {&facts.waits, &facts.sets})
            for (const auto [cke, bits, isRemote] : *masks)
                uses[cke].push_back(
                    {2,
                     std::format("{} {} {:#x}{}", instruction.id,
                                 masks == &facts.waits ? Tr::translate("waits for") : Tr::translate("sets"), bits,
                                 isRemote ? Tr::translate(" on a peer") : ""),
                     instruction.text});
    }
    for (const auto& [cke, own] : uses) {
        rows.push_back({1, std::format("CKE {}", cke), Tr::translatePlural("{} use", own.size())});
        rows.append_range(own);
    }
}

void addProgram(const Microcode& program, Rows& rows) {
    rows.push_back({0, Tr::translate("Loops")});
    addLoops(program, rows);
    rows.push_back({0, Tr::translate("Masks")});
    addMasks(program, rows);
    std::string count = Tr::translatePlural("{} instruction", program.instructions.size());
    if (program.instructions.size() < program.statedCount)
        count += Tr::translate(", of {} that the log announces", program.statedCount);
    rows.push_back({0, Tr::translate("Microcode"), std::move(count)});
    addInstructions(program.instructions, 1, rows);
}

} // namespace

std::vector<OutlineRow> outlineOf(const CheckedLog& log, NodeId ccuTask) {
    const TaskGraph& graph = log.shownGraph();
    const std::vector<Microcode>& microcode = log.output.microcode;
    Rows rows;
    addQueues(graph, ccuTask, rows);
    std::vector<std::uint32_t> programs;
    if (const auto launches = log.listing().launches.find(ccuTask); launches != log.listing().launches.end()) {
        rows.push_back(
            {0, Tr::translate("Launches"), Tr::translatePlural("{} launch", launches->second.size(), "{} launches")});
        for (const auto [die, mission, first, count, program] : launches->second) {
            rows.push_back({1, Tr::translate("Die {}, mission {}", die, mission),
                            Tr::translate("{} from {}", Tr::translatePlural("{} instruction", count), first)});
            if (program != none)
                programs.push_back(program);
        }
    }
    if (programs.empty())
        for (std::uint32_t program = 0; program < microcode.size(); ++program)
            if (microcode[program].rank == graph.rankOf(ccuTask))
                programs.push_back(program);
    sortUniquely(programs);
    for (const std::uint32_t program : programs)
        addProgram(microcode[program], rows);
    return rows;
}

} // namespace npuscope::hccl
