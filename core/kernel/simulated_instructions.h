#pragma once

#include "core/cost_model/instruction.h"
#include "core/model/ids.h"

#include <map>
#include <vector>

namespace npuscope {

/// The fields of a simulator's `detail` text, by their keys in upper case.
class DetailFields {
public:
    explicit DetailFields(std::string_view detail);

    /// Empty if there is none.
    std::string_view text(std::string_view key) const;
    /// The value in a register's field, "X26=0xce000010", or a plain number.
    std::optional<std::uint64_t> number(std::string_view key) const;
    /// Bits `low` to `high` - 1 of that.
    std::optional<std::int64_t> bits(std::string_view key, int low, int high) const;

private:
    std::map<std::string, std::string, std::less<>> m_fields;
};

/// What a simulator's instruction is to the chip model.
struct DecodedOperands {
    /// Empty for what is not modelled. A move's size is given in elements of one byte.
    std::optional<Instruction> instruction;
    std::optional<std::int64_t> repeat;
    std::optional<std::int64_t> bursts;
    /// Whether the layout of its registers was never seen in a real file.
    bool isUnconfirmed = false;
};

/// Give it one core's instructions in program order, since a vector instruction's size may have been set earlier.
class OperandDecoder {
public:
    DecodedOperands decode(std::string_view mnemonic, std::string_view detail);

private:
    DecodedOperands decodeVector(std::string_view mnemonic, const DetailFields& fields) const;

    bool m_countsElements = false;
    std::optional<std::int64_t> m_maskCount;
};

/// An annex: what ran at each program address of each simulated core.
struct SimulatedInstructions {
    struct Row {
        std::string core;
        std::string mnemonic;
        std::uint64_t address = 0;
        std::string pipe;
        std::int64_t calls = 0;
        /// Over all calls.
        std::int64_t cycles = 0;
        /// Of one call.
        std::string detail;
        DecodedOperands operands;
        /// The tasks of its calls.
        std::vector<RecordId> records;
    };

    std::vector<Row> rows;
};

} // namespace npuscope
