#include "core/cost_model/instruction_category.h"

#include <algorithm>
#include <array>

namespace npuscope {
namespace {

constexpr auto signalPrefixes = std::to_array<std::string_view>(
    {"SET_FLAG", "HSET_FLAG", "SET_CROSS_CORE", "SET_INTRA_BLOCK", "RLS_BUF", "SYNC_SRC", "CV_SYNC_SRC"});
constexpr auto waitPrefixes = std::to_array<std::string_view>(
    {"WAIT_", "HWAIT_FLAG", "GET_BUF", "BAR", "PIPE_BARRIER", "DSB", "SYNC_DST", "CV_SYNC_DST"});

} // namespace

TaskCategory classifyInstruction(std::string_view mnemonic) {
    const auto isPrefix = [mnemonic](std::string_view prefix) { return mnemonic.starts_with(prefix); };
    if (std::ranges::any_of(signalPrefixes, isPrefix))
        return TaskCategory::Signal;
    return std::ranges::any_of(waitPrefixes, isPrefix) ? TaskCategory::Wait : TaskCategory::Instruction;
}

} // namespace npuscope
