#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace npuscope {

/// What a task does. Its importer decides once, so that no analysis reads a vendor's names.
enum class TaskCategory : std::uint32_t {
    /// The input gives no evidence. On a device it is counted and shown, and never computes.
    Unknown,
    Kernel,
    /// A collective, a point-to-point transfer, or a kernel that implements one.
    Communication,
    Copy,
    /// A device task or a host call that blocks until other work ends.
    Wait,
    /// Releases a wait: an event record, a notify record, a flag.
    Signal,
    /// Any other bookkeeping of a runtime or a profiler.
    Control,
    Instruction,
    /// A call into a runtime or driver.
    Api,
    /// A framework operator on the host.
    Operator,
    Python,
    Module,
    /// A range that only labels other tasks: a step marker, a user range, a derived bar.
    Annotation,
};

/// The untranslated name that exports use: "kernel".
std::string_view nameOf(TaskCategory category);
std::optional<TaskCategory> parseTaskCategory(std::string_view name);

constexpr bool isComputing(TaskCategory category) {
    return category == TaskCategory::Kernel || category == TaskCategory::Instruction;
}

/// Whether a task of this category counts towards the busy time of its lane.
constexpr bool isBusy(TaskCategory category) {
    using enum TaskCategory;
    return category <= Copy || category == Instruction || category == Api || category == Operator;
}

} // namespace npuscope
