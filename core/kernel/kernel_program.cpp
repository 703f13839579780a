#include "core/kernel/kernel_program.h"

#include "core/base/text.h"

#include <format>
#include <map>

namespace npuscope {
namespace {

using CorePipe = KernelProgram::CorePipe;

void forEachTensor(std::string_view list, auto visit) {
    const auto separates = [](char c) { return isSpace(c) || c == ',' || c == ';'; };
    for (const auto* begin = std::ranges::find_if_not(list, separates); begin != list.end();) {
        const auto* end = std::find_if(begin, list.end(), separates);
        visit(std::string_view(begin, end));
        begin = std::find_if_not(end, list.end(), separates);
    }
}

/// Where a row with no known pipe takes its place: with the moves out of the same memory, with the vector
/// instructions if it only writes to UB, or on the scalar pipe.
Pipe nearestPipe(const Instruction& instruction) {
    if (instruction.source == "L0C")
        return Pipe::Fix;
    if (instruction.source == "L1")
        return Pipe::Mte1;
    if (instruction.source.empty() && instruction.destination == "UB")
        return Pipe::Vector;
    return instruction.source == "UB" ? Pipe::Mte3 : Pipe::Scalar;
}

class ProgramWriter {
public:
    explicit ProgramWriter(KernelProgram& out)
        : m_priced(out.priced),
          m_strings(out.priced.table().strings),
          m_out(out),
          m_tensors(m_strings.size()),
          m_lists(m_strings.size()) {}

    void write() {
        // Room that is never touched costs nothing, and growing would.
        m_out.accesses.reserve(2 * m_priced.rows.size());
        m_out.keyLabels.reserve(m_priced.rows.size());
        for (const auto& [index, row] : std::views::enumerate(m_priced.rows)) {
            for (const std::uint32_t tensor : tensorsIn(row.writes))
                declareWriter(tensor, row.core, m_priced.instructionOf(index).destination == "GM");
            for (const std::uint32_t tensor : tensorsIn(row.readsReady))
                m_tensors[tensor].isDeclaredReady = true;
        }
        for (std::uint32_t index = 0; index < m_priced.rows.size(); ++index)
            addRow(index);
    }

private:
    static constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

    /// Cores that write the same name each have their own buffer, except in global memory.
    struct Tensor {
        /// That of the first core to write it; the others' are in `m_furtherKeys`.
        std::uint32_t key = none;
        StringId core{};
        bool isDeclaredReady = false;
    };
    struct Slice {
        std::uint32_t first = none;
        std::uint32_t size = 0;
    };

    /// Each distinct cell is split once. The span lasts until the next call.
    std::span<const std::uint32_t> tensorsIn(StringId cell) {
        Slice& list = m_lists[indexOf(cell)];
        if (list.first == none) {
            list.first = static_cast<std::uint32_t>(m_listed.size());
            forEachTensor(m_strings[cell], [&](std::string_view name) {
                m_listed.push_back(name.size() == m_strings[cell].size() ? indexOf(cell) : numberOf(name));
                ++list.size;
            });
        }
        return std::span(m_listed).subspan(list.first, list.size);
    }

    /// A tensor's number is that of its name among the strings, or follows theirs.
    std::uint32_t numberOf(std::string_view name) {
        if (const auto id = m_strings.find(name))
            return indexOf(*id);
        const std::size_t number = m_strings.size() + indexOf(m_otherNames.intern(name));
        m_tensors.resize(std::max(m_tensors.size(), number + 1));
        return static_cast<std::uint32_t>(number);
    }

    std::uint32_t keyOn(std::uint32_t tensor, StringId core) const {
        if (m_tensors[tensor].core != core)
            if (const auto own = m_furtherKeys.find({tensor, core}); own != m_furtherKeys.end())
                return own->second;
        return m_tensors[tensor].key;
    }

    void declareWriter(std::uint32_t number, StringId core, bool isGlobal) {
        Tensor& tensor = m_tensors[number];
        const auto addLatch = [&] {
            return addKey(LaneProgram::KeyKind::Latch,
                          std::string(number < m_strings.size()
                                          ? m_strings[StringId{number}]
                                          : m_otherNames[idAt<StringId>(number - m_strings.size())]));
        };
        if (tensor.key == none)
            tensor = {addLatch(), core, tensor.isDeclaredReady};
        else if (!isGlobal && tensor.core != core && !m_furtherKeys.contains({number, core}))
            m_furtherKeys[{number, core}] = addLatch();
    }

    void addRow(std::uint32_t index) {
        const KernelRow& row = m_priced.rows[index];
        const Price& price = m_priced.prices[index];
        const Instruction& instruction = m_priced.instructionOf(index);
        const bool isFlag = (instruction.setsFlag() || instruction.waitsForFlag()) && price.cycles;
        const StringId flagCore = instruction.setsFlag() ? row.flagSourceCore : row.flagDestinationCore;
        m_out.program.addStep(
            laneOf({isFlag ? flagCore : row.core, price.pipe ? *price.pipe : nearestPipe(instruction)}),
            price.cycles.value_or(0));
        if (isFlag)
            instruction.setsFlag() ? m_out.program.signal(flagKeyOf(row, instruction))
                                   : m_out.program.waitFor(flagKeyOf(row, instruction));

        for (const std::uint32_t tensor : tensorsIn(row.reads)) {
            if (m_tensors[tensor].key == none) {
                if (m_tensors[tensor].isDeclaredReady || instruction.source == "GM")
                    continue;
                declareWriter(tensor, row.core, false);
            }
            m_out.program.waitFor(keyOn(tensor, row.core));
            m_out.accesses.push_back({index, keyOn(tensor, row.core), false});
        }
        for (const std::uint32_t tensor : tensorsIn(row.readsReady))
            if (m_tensors[tensor].key != none)
                m_out.accesses.push_back({index, keyOn(tensor, row.core), false});
        for (const std::uint32_t tensor : tensorsIn(row.writes)) {
            m_out.program.signal(keyOn(tensor, row.core));
            m_out.accesses.push_back({index, keyOn(tensor, row.core), true});
        }
    }

    std::uint32_t laneOf(CorePipe lane) {
        const auto [entry, isNew] = m_lanes.try_emplace(lane, m_out.lanes.size());
        if (isNew)
            m_out.lanes.push_back(lane);
        return entry->second;
    }

    std::uint32_t flagKeyOf(const KernelRow& row, const Instruction& instruction) {
        const CorePipe from{row.flagSourceCore, *instruction.flagSource};
        const CorePipe to{row.flagDestinationCore, *instruction.flagDestination};
        const auto [entry, isNew] = m_flags.try_emplace({from, to, instruction.flagId});
        if (isNew)
            entry->second = addKey(LaneProgram::KeyKind::Counting,
                                   flagTitle(m_strings[from.core], shortNameOf(from.pipe), m_strings[to.core],
                                             shortNameOf(to.pipe), std::to_string(instruction.flagId)));
        return entry->second;
    }

    std::uint32_t addKey(LaneProgram::KeyKind kind, std::string label) {
        m_out.keyLabels.push_back(std::move(label));
        return m_out.program.addKey(kind);
    }

    const KernelEstimate& m_priced;
    const StringPool& m_strings;
    KernelProgram& m_out;
    std::vector<Tensor> m_tensors;
    StringPool m_otherNames;
    std::map<std::pair<std::uint32_t, StringId>, std::uint32_t> m_furtherKeys;
    /// By cell: its tensors in `m_listed`.
    std::vector<Slice> m_lists;
    std::vector<std::uint32_t> m_listed;
    std::map<CorePipe, std::uint32_t> m_lanes;
    std::map<std::tuple<CorePipe, CorePipe, std::int64_t>, std::uint32_t> m_flags;
};

} // namespace

KernelProgram::KernelProgram(const KernelEstimate& kernel) : priced(kernel) {
    ProgramWriter(*this).write();
    execution = execute(program);
}

std::string KernelProgram::laneTitle(std::uint32_t lane) const {
    return pipeTitle(priced.table().strings[lanes[lane].core], nameOf(lanes[lane].pipe));
}

Ticks KernelProgram::length() const {
    Ticks latest = 0;
    for (const auto& time : execution.times)
        latest = std::max(latest, time ? time->end : 0);
    return latest;
}

} // namespace npuscope
