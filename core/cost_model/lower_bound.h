#pragma once

#include "core/base/result.h"
#include "core/base/translation.h"
#include "core/cost_model/device_chip.h"

namespace npuscope {

enum class BoundTerm { Compute, Load, Store };

std::string_view nameOf(BoundTerm term);

/// The least time that an operator's shapes allow at the chip's peak rates. Times are microseconds.
struct LowerBound {
    std::string_view type;
    std::int64_t blocks = 0;
    /// The number of blocks that run at once, on `chip`.
    std::int64_t cores = 0;
    ResolvedChip chip;
    /// Empty for a type whose arithmetic is not known.
    std::optional<double> computeUs;
    double loadUs = 0;
    double storeUs = 0;
    BoundTerm limit = BoundTerm::Load;

    /// Two for a multiply-add, one for a vector element; empty where `computeUs` is.
    std::optional<double> operations;
    double bytesLoaded = 0;
    double bytesStored = 0;
    bool usesCube = false;
    /// False where the operator took less, and so cannot have read all of its input.
    bool applies = true;

    double microseconds() const { return std::max({computeUs.value_or(0), loadUs, storeUs}); }
};

/// A pipe's busy time in one operator, as the profiler counted it.
struct MeasuredPipe {
    /// "Cube MTE2"
    std::string name;
    std::optional<double> microseconds;
    std::optional<double> ratio;
};

/// One core's peaks, per cycle.
namespace peak {
constexpr double cubeOperations = 8192;
constexpr double cubeLoadBytes = 256;
constexpr double vectorBytes = 256;
constexpr double vectorLoadBytes = 128;
constexpr double storeBytes = 128;
} // namespace peak

/// Bounds the kernels of a profile from their signatures, each on the chip of its device.
class OperatorBounds {
public:
    /// `document` must outlive this.
    explicit OperatorBounds(const Document& document) : m_document(document), m_trace(*document.trace) {}

    static bool hasShapes(const Trace& trace);

    /// The error says why the task has no bound.
    Result<LowerBound> of(TaskId task) const;
    /// Those of the kind of core that ran the task.
    std::vector<MeasuredPipe> pipesOf(TaskId task) const;

private:
    const Document& m_document;
    const Trace& m_trace;
};

/// The clock and core count that `bound` rests on, and which of them are assumed, as a sentence.
std::string describeBoundChip(const LowerBound& bound);

/// How to make the profiler record shapes.
constexpr std::string_view shapeAdvice = Tr::markForTranslation(
    "To capture shapes, profile with record_shapes=True and profiler_level=Level1 in torch_npu, or with msprof "
    "--task-time=l1, and open the folder that holds kernel_details.csv or op_summary.");

} // namespace npuscope
