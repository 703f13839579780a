#include "core/importers/common/kernel_names.h"

#include "core/base/function_name.h"
#include "core/base/text.h"

#include <algorithm>
#include <array>

namespace npuscope {
namespace {

// Keywords are matched in upper case, with underscores removed.
using Keywords = std::initializer_list<std::string_view>;

constexpr Keywords synchronizingCollectives{"ALLREDUCE", "ALLGATHER", "REDUCESCATTER",
                                            "ALLTOALL",  "ALLTOALLV", "CROSSDEVICEREDUCE"};
constexpr Keywords communicationLibraries{"NCCL", "RCCL", "MSCCL", "HCCL", "LCCL", "NVSHMEM"};
constexpr Keywords expertParallelOperators{
    "MOEDISTRIBUTEDISPATCH", "MOEDISTRIBUTECOMBINE", "CAMMOEDISPATCH",  "CAMMOECOMBINE",
    "MOEDISPATCHNORMAL",     "MOECOMBINENORMAL",     "NOTIFYDISPATCH",  "DISTRIBUTEBARRIER",
    "A2ADISPATCH",           "A2ACOMBINE",           "PPLX::",          "DISPATCHINTRANODE",
    "DISPATCHINTERNODE",     "COMBINEINTRANODE",     "COMBINEINTERNODE"};
constexpr Keywords fusedExpertOperators{"DISPATCHFFNCOMBINE", "DISPATCHGMMCOMBINE", "FUSEDDEEPMOE"};
constexpr Keywords matmulOperators{"MATMUL", "GEMM"};
/// Reductions within one kernel, and compiler-generated kernels that are named after their neighbours in the graph.
constexpr Keywords localReductions{"WARPALLREDUCE", "BLOCKALLREDUCE", "TRITONPOI", "TRITONRED", "TRITONPER"};
constexpr Keywords schedulers{"SIMPLERAICPU", "PYPTO", "TILEFWK"};

/// The template arguments and parameters of a GPU kernel name much that the kernel does not do.
std::string normalizeName(std::string_view name) {
    name = stripSignature(name);
    std::string key = upperCased(name);
    // "small_reduce" is no "all_reduce".
    for (std::size_t index = key.find("ALL_", 1); index != std::string::npos; index = key.find("ALL_", index + 1))
        if (std::isalpha(static_cast<unsigned char>(key[index - 1])) && name[index] == 'a')
            key[index + 3] = ' ';
    std::erase(key, '_');
    return key;
}

bool containsAny(std::string_view key, Keywords keywords) {
    return std::ranges::any_of(keywords, [key](std::string_view keyword) { return key.contains(keyword); });
}

bool isExpertParallel(std::string_view key) {
    const bool isDeepEp = key.contains("DEEPEP::") && !key.contains("LAYOUT");
    return isDeepEp || containsAny(key, expertParallelOperators);
}

} // namespace

std::string_view inferOperatorType(std::string_view kernelName) {
    if (kernelName.starts_with("aclnn"))
        return kernelName.substr(kernelName.rfind('_') + 1);
    const std::string_view leaf = kernelName.substr(kernelName.rfind('/') + 1);
    return leaf.contains("-op") ? leaf.substr(0, leaf.rfind("-op")) : kernelName;
}

OperatorTraits classifyOperator(std::string_view operatorType, CoreType coreType) {
    const std::string key = normalizeName(operatorType);
    const bool communicates = (containsAny(key, synchronizingCollectives) && !containsAny(key, localReductions)) ||
                              containsAny(key, communicationLibraries) || key.starts_with("HCOM") ||
                              // HCCL names its kernels "allreduceAicpuKernel" and "broadcastAivKernel".
                              key.ends_with("AICPUKERNEL") || key.ends_with("AIVKERNEL");
    const bool multiplies = containsAny(key, matmulOperators);
    if (containsAny(key, fusedExpertOperators) || (communicates && multiplies))
        return {OperatorClass::FusedCommunication};
    if (isExpertParallel(key) || (communicates && containsAny(key, {"NORM", "FUSION"})))
        return {OperatorClass::FusedCommunication, true};
    if (communicates)
        return {OperatorClass::Other, true};
    if (coreType == CoreType::AiCpu && containsAny(key, schedulers))
        return {OperatorClass::Scheduler};
    if (key.starts_with("CAST"))
        return {OperatorClass::Cast};
    if (key.contains("TRANSDATA") || key == "TRANSPOSE" || key == "TRANSPOSED" || key.starts_with("TRANSPOSEV"))
        return {OperatorClass::LayoutChange};
    return {};
}

CollectiveKind classifyCollective(std::string_view name) {
    const std::string key = normalizeName(name);
    if (containsAny(key, synchronizingCollectives) || key.contains("BARRIER"))
        return CollectiveKind::Synchronizing;
    if (key.contains("SENDRECV"))
        return CollectiveKind::SendReceive;
    if (key.contains("SEND"))
        return CollectiveKind::Send;
    return containsAny(key, {"RECEIVE", "RECV"}) ? CollectiveKind::Receive : CollectiveKind::Rooted;
}

std::string_view stripInstanceCounters(std::string_view name) {
    const auto isCounter = [](char c) { return isDigit(c) || c == '_'; };
    if (const std::size_t group = name.find("__");
        group != std::string_view::npos && std::ranges::all_of(name.substr(group), isCounter))
        return name.substr(0, name.find('_', group + 2));
    // A version such as "V2" is part of the name.
    const std::size_t counters = name.find('_', name.find_last_not_of("0123456789_") + 1);
    return counters == 0 ? name : name.substr(0, counters);
}

} // namespace npuscope
