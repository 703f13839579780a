#pragma once

#include "core/model/trace.h"

#include <map>

namespace npuscope {

struct Kernel;

/// An annex: the kernels that a trace's tasks run.
struct TaskKernels {
    /// Those of one program.
    struct Set {
        /// Its tasks' records lie below this, and not below the previous set's.
        RecordId endRecord;
        std::map<std::string, std::shared_ptr<const Kernel>, std::less<>> byName;
        std::map<std::string, std::shared_ptr<const Kernel>, std::less<>> byHash;
    };

    std::vector<Set> sets;

    /// Null if it is not known.
    std::shared_ptr<const Kernel> of(const Trace& trace, TaskId task) const;
};

} // namespace npuscope
