#pragma once

#include "core/collective/collective.h"
#include "core/collective/data_flow.h"

namespace npuscope::hccl {

enum class VariableFit {
    None,
    /// Its displacements do not rise with the rank, which is allowed but looks like a mistake.
    OutOfOrder,
    /// Some rank gives or gets nothing.
    WithEmptyBlock,
    Full,
};

/// Whether there are counts and displacements that make the flow a collective of this V form: its pieces leave no gap
/// in any OUTPUT, and cover exactly once all that was read of each INPUT.
VariableFit fitOf(const DataFlow& flow, CollectiveKind kind);

} // namespace npuscope::hccl
