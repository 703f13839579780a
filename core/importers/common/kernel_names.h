#pragma once

#include "core/model/collective_table.h"
#include "core/model/kernel_table.h"

/// What the names of kernels tell, whichever profiler recorded them.
namespace npuscope {

/// For a capture with no operator records: "aclnnMm_CastAiCore_Cast" and "Default/net/Cast-op239" are a "Cast".
std::string_view inferOperatorType(std::string_view kernelName);

struct OperatorTraits {
    OperatorClass operatorClass = OperatorClass::Other;
    /// Its time is communication. A matmul that is fused with a collective computes.
    bool isCommunication = false;
};

OperatorTraits classifyOperator(std::string_view operatorType, CoreType coreType);

CollectiveKind classifyCollective(std::string_view name);

/// A collective's name without the counters that number its instances: "hcom_allReduce__271".
std::string_view stripInstanceCounters(std::string_view name);

} // namespace npuscope
