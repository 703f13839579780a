#pragma once

#include "core/importers/importer.h"

#include <map>

namespace npuscope::pypto {

/// What program.json says of kernels and of the calls that become tasks. Hashes are kept as their digits.
struct Program {
    struct Call {
        std::optional<std::int64_t> magic;
        std::string calleeHash;
        std::string label;
        /// The number by which a static graph's core list knows the callee.
        std::optional<std::int64_t> leaf;
        /// Tensors, by their numbers in the function.
        std::vector<std::int64_t> reads;
        std::vector<std::int64_t> writes;
        /// The same for people: "FP16[16,128]; FP32[16]".
        std::string inputs;
        std::string outputs;
        /// Its place among the function's operations, which is its task id in a static graph.
        std::int64_t place = 0;
    };
    struct Function {
        std::string name;
        /// Whether its calls are tasks.
        bool isRoot = false;
        std::vector<Call> calls;
        /// Pairs of task ids. Only the root of an old static program states them.
        std::optional<std::vector<std::pair<std::int64_t, std::int64_t>>> edges;
        /// Its operations as instructions. Null unless it is a leaf.
        std::shared_ptr<const Kernel> kernel;
    };

    std::map<std::string, Function, std::less<>> functions;

    void append(Program& other) { functions.merge(other.functions); }
    void clear() { functions.clear(); }
};

Importer programImporter();
Result<Program> readProgram(const InputFile& file, const ImportContext& import, Diagnostics& diagnostics);

/// Makes the program's leaves the kernels of the tasks that were read since the last program, and, if `isAlone`, of
/// those still to come.
void addTaskKernels(const Program& program, bool isAlone, ImportContext& import);

} // namespace npuscope::pypto
