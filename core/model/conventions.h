#pragma once

#include <optional>
#include <string>
#include <vector>

namespace npuscope {

/// What a format calls things that every pane can show, so that no pane needs to know the format.
struct Conventions {
    /// Attribute keys; empty where the format has no such thing.
    std::string taskIdKey;
    std::string subgraphKey;
    std::string batchKey;
    /// Set where a task id packs a function index above this many bits of operation index.
    std::optional<int> operationIndexBits;

    /// A task that has this attribute does nothing but signal or wait.
    std::string syncKey;

    /// A sentence that names the file which would supply edges.
    std::string edgeAdvice;
    /// A sentence that names the file which would price the tasks.
    std::string priceAdvice;

    /// The attributes that number the independent launches of a program on its cores. Task ids repeat in each.
    std::vector<std::string> launchKeys;
    /// For tasks on cores: the attribute with the operand shapes, and those with a hash of the kernel's body.
    std::string shapeKey;
    std::vector<std::string> kernelHashKeys;
};

} // namespace npuscope
