#pragma once

#include "core/base/pod_vector.h"
#include "core/model/ids.h"

#include <optional>
#include <string>
#include <vector>

namespace npuscope {

enum class CoreType : std::uint8_t { Unknown, Cube, Vector, MixedCube, MixedVector, AiCpu };

/// The classes of operator that analyses treat specially.
enum class OperatorClass : std::uint8_t {
    Other,
    Cast,
    LayoutChange,
    /// Computes and communicates in one kernel, so its duration includes waiting for other ranks.
    FusedCommunication,
    /// A runtime's scheduler, which runs on the AI CPU by design for as long as the kernels that it dispatches.
    Scheduler,
};

/// What the launches of one operator on one set of tensors share. A missing text is the empty string.
struct KernelSignature {
    StringId operatorType{};
    /// Tensors are separated by ';', and dimensions by ','.
    StringId inputShapes{};
    StringId inputDataTypes{};
    StringId inputFormats{};
    StringId outputShapes{};
    StringId outputDataTypes{};
    std::optional<std::uint32_t> blockCount;
    CoreType coreType = CoreType::Unknown;
    OperatorClass operatorClass = OperatorClass::Other;

    bool operator==(const KernelSignature&) const = default;
};

/// A pipe whose use the profiler counted. The values are attributes of the kernels; a missing one is null, not 0.
struct PipeMetric {
    /// "aic_mte2"
    std::string name;
    /// The attribute that holds the busy fraction of a kernel's duration, from 0 to 1.
    std::string ratioKey;

    bool operator==(const PipeMetric&) const = default;
};

/// The signature of each kernel and communication task on a stream.
struct KernelTable {
    struct Row {
        RecordId record;
        /// An index into `signatures`.
        std::uint32_t signature;
    };

    /// Sorted by record.
    PodVector<Row> rows;
    std::vector<KernelSignature> signatures;
    std::vector<PipeMetric> pipes;

    /// Null if the record has no row.
    const KernelSignature* findSignature(RecordId record) const;
};

} // namespace npuscope
