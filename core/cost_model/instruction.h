#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace npuscope {

/// A core's execution units, in the order that data passes through them.
enum class Pipe { Mte2, Mte1, Cube, Fix, Vector, Mte3, Scalar };

/// "PIPE-MTE2"
std::string_view nameOf(Pipe pipe);
/// "MTE2"
std::string_view shortNameOf(Pipe pipe);
/// Takes either form in any case, and the simulator's VEC, CUBE, FIXP and SCALAR.
std::optional<Pipe> parsePipe(std::string_view text);

/// msKPP's name for a core's pipe: "aiv0-PIPE-V", or "PIPE-V" on a core with no name.
std::string pipeTitle(std::string_view core, std::string_view pipe);
/// "MTE2→V #0"; the cores are named where they differ.
std::string flagTitle(std::string_view fromCore, std::string_view fromPipe, std::string_view toCore,
                      std::string_view toPipe, std::string_view id);

/// One instruction and its operands. Names are upper case, and an operand that was not given is empty.
struct Instruction {
    std::string name;
    std::string dtype;
    std::string secondDtype;
    std::string outDtype;
    std::string source;
    std::string destination;
    bool transposed = false;
    std::optional<std::int64_t> elements;
    std::optional<std::int64_t> repeat;
    std::optional<std::int64_t> m;
    std::optional<std::int64_t> k;
    std::optional<std::int64_t> n;
    std::optional<double> l2HitRatio;
    /// The two ends of a flag.
    std::optional<Pipe> flagSource;
    std::optional<Pipe> flagDestination;
    std::int64_t flagId = 0;
    /// In place of the model's price.
    std::optional<std::int64_t> givenCycles;

    bool isMove() const { return name == "MOV"; }
    bool isMatmul() const { return name == "MMAD"; }
    bool setsFlag() const { return name == "SET_FLAG"; }
    bool waitsForFlag() const { return name == "WAIT_FLAG"; }
    /// "VADD", "MOV GM→UB"
    std::string title() const;
    /// "FP16", "FP32→FP16"
    std::string dtypeText() const;
};

/// Room that an instruction needs in one memory.
struct Footprint {
    std::string_view memory;
    std::int64_t bytes;
};

/// Where the result goes. Empty for a flag, and where the operands do not tell. It refers to the instruction.
std::optional<Footprint> outputOf(const Instruction& instruction);

/// The model's spelling of a dtype: "FP16" for "float16", "half" or "f16".
std::string canonicalDtype(std::string_view text);
/// Empty for a dtype that the chip lacks.
std::optional<int> bitsOf(std::string_view dtype);
std::span<const std::string_view> allDtypes();

} // namespace npuscope
