#include "core/importers/hccl/microcode_log.h"

#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/collective/fields.h"

#include <deque>

namespace npuscope::hccl {
namespace {

/// "queueNum=2, q0SqeNum=2, q1SqeNum=1" has three.
std::size_t launchCountOf(std::string_view text) {
    std::size_t count = 0;
    while (const auto rest = restAfter(text, "SqeNum=")) {
        text = *rest;
        count += leadingNumber(text).value_or(0);
    }
    return count;
}

void dealLaunches(Listing& listing, std::map<std::uint32_t, std::deque<Launch>>& byRank) {
    const TaskGraph& graph = listing.graph;
    std::multimap<std::uint32_t, NodeId> tasks;
    for (NodeId node = 0; node < graph.nodes.size(); ++node)
        if (graph.nodes[node].role == Role::CcuTask)
            tasks.emplace(graph.nodes[node].number, node);
    for (const NodeId task : tasks | std::views::values) {
        std::deque<Launch>& launches = byRank[graph.rankOf(task)];
        for (std::size_t left = launchCountOf(graph.texts[graph.nodes[task].remark]); left > 0 && !launches.empty();
             --left) {
            listing.launches[task].push_back(launches.front());
            launches.pop_front();
        }
    }
}

} // namespace

void MicrocodeLog::read(std::string_view line) {
    // A process may start its line in the middle of another's, whose end is then lost.
    const std::size_t start = line.rfind("[PID:");
    if (start == std::string_view::npos)
        return;
    line.remove_prefix(start);
    Process& process = m_processes[idField(line, "PID")];
    if (line.contains("curRank=")) {
        process.rank = idField(line, "curRank");
    } else if (process.rank == none && line.contains("Entry-HcclCommInit")) {
        process.rank = idField(line, "rank");
    } else if (const auto header = restAfter(line, "CcuInstrInfo:")) {
        if (const std::uint32_t count = idField(*header, "instrCount"); count != none)
            process.programs.push_back({.firstId = idField(*header, "startInstrId"), .statedCount = count});
    } else if (const auto fields = restAfter(line, "start ccu task")) {
        Launch launch{idField(*fields, "dieId"), idField(*fields, "missionId"), idField(*fields, "instStartId"),
                      idField(*fields, "instCnt")};
        for (std::uint32_t index = 0; index < process.programs.size(); ++index)
            if (process.programs[index].holds(launch.firstInstruction))
                launch.program = index;
        process.launches.push_back(launch);
    } else if (const auto text = restAfter(line, "[HCCL-VM-HCCL_LOG]"); text && !process.programs.empty()) {
        addInstruction(process.programs.back(), *text);
    }
}

/// "[file:line] [thread]14: Load SqeArg[0] to Xn[160]"
void MicrocodeLog::addInstruction(Microcode& program, std::string_view text) {
    while (text.starts_with('['))
        text = trimmed(restAfter(text, "]").value_or(""));
    const std::string_view digits = leadingWord(text);
    const auto id = parseNumber<std::uint32_t>(digits);
    text.remove_prefix(digits.size());
    if (id && text.starts_with(": ") && program.holds(*id) &&
        (program.instructions.empty() || program.instructions.back().id < *id))
        program.instructions.push_back(
            {*id, std::string(text.substr(2)), std::ranges::count(text, '[') != std::ranges::count(text, ']')});
}

void MicrocodeLog::finish(CheckerOutput& output, std::span<const std::size_t> listings, Diagnostics& diagnostics) {
    std::erase_if(m_processes, [](const auto& entry) { return entry.second.programs.empty(); });
    std::map<std::uint32_t, std::deque<Launch>> launches;
    for (std::uint32_t place = 0; Process& process : m_processes | std::views::values) {
        if (process.rank == none)
            diagnostics.notice(
                Tr::translate("a process with microcode does not say its rank; ranks are taken to rise with the PID"));
        const std::uint32_t rank = process.rank == none ? place : process.rank;
        ++place;
        for (Launch launch : process.launches) {
            if (launch.program != none)
                launch.program += static_cast<std::uint32_t>(output.microcode.size());
            launches[rank].push_back(launch);
        }
        for (Microcode& program : process.programs) {
            program.rank = rank;
            const std::size_t whole = std::ranges::count(program.instructions, false, &Microcode::Instruction::isTorn);
            if (whole < program.statedCount)
                diagnostics.notice(Tr::translate("a line of microcode is missing, or torn by another process's output"),
                                   {}, program.statedCount - whole);
            output.microcode.push_back(std::move(program));
        }
    }
    for (const std::size_t listing : listings)
        dealLaunches(output.listings[listing], launches);
}

} // namespace npuscope::hccl
