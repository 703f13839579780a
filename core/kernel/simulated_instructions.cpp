#include "core/kernel/simulated_instructions.h"

#include "core/base/text.h"

#include <algorithm>

namespace npuscope {
namespace {

constexpr std::int64_t blockBytes = 32;
constexpr std::int64_t fractalBytes = 512;
constexpr std::int64_t vectorRepeatBits = 2048;

using Size = std::optional<std::int64_t>;

Size times(Size left, Size right) {
    return left && right ? Size(*left * *right) : std::nullopt;
}

/// Reads "F16", "S8", "B32" or "BF16" at the start of `text`, whatever follows.
std::string dtypeOf(std::string_view text) {
    const std::size_t digits = std::min(text.find_first_of("123456789"), text.size());
    const std::string_view kind = text.substr(0, digits);
    const std::string width(std::from_range, text.substr(digits) | std::views::take_while(isDigit));
    if (kind == "F" || kind == "S")
        return (kind == "F" ? "FP" : "INT") + width;
    return kind == "U" || kind == "B" ? "UINT" + width : std::string(kind) + width;
}

std::string memoryOf(std::string_view text) {
    return std::string(text == "OUT" ? "GM" : text);
}

DecodedOperands decodeMove(std::string_view mnemonic, const DetailFields& fields) {
    DecodedOperands decoded;
    Instruction move{.name = "MOV",
                     .dtype = "UINT8",
                     .source = memoryOf(fields.text("SRC")),
                     .destination = memoryOf(fields.text("DST"))};
    const auto orElse = [&](std::string_view source, std::string_view destination) {
        move.source = move.source.empty() ? memoryOf(source) : move.source;
        move.destination = move.destination.empty() ? memoryOf(destination) : move.destination;
    };
    const auto xm = [&](int low, int high) { return fields.bits("XM", low, high); };
    decoded.isUnconfirmed = true;
    if (mnemonic == "MOV_SRC_TO_DST_ALIGN") {
        decoded = {.bursts = xm(4, 16)};
        move.elements = times(decoded.bursts, xm(16, 37));
    } else if (mnemonic == "MOV_OUT_TO_UB" || mnemonic == "MOV_UB_TO_OUT" || mnemonic == "MOV_OUT_TO_L1" ||
               mnemonic == "MOV_L1_TO_OUT" || mnemonic == "MOV_UB_TO_UB") {
        decoded = {.bursts = xm(4, 16), .isUnconfirmed = mnemonic != "MOV_OUT_TO_UB"};
        const std::size_t to = mnemonic.find("_TO_");
        orElse(mnemonic.substr(4, to - 4), mnemonic.substr(to + 4));
        move.elements = times(times(decoded.bursts, xm(16, 32)), blockBytes);
    } else if (mnemonic == "LOAD_2D") {
        move.repeat = decoded.repeat = xm(16, 24);
        move.elements = times(move.repeat, fractalBytes);
    } else if (mnemonic == "MOV_OUT_TO_L1_MULTI_ND2NZ") {
        orElse("GM", "L1");
        move.transposed = true;
        move.elements =
            times(times(xm(16, 32), xm(32, 48)),
                  bitsOf(dtypeOf(fields.text("DTYPE"))).transform([](int bits) { return std::int64_t{bits / 8}; }));
    } else if (mnemonic == "FIX_L0C_TO_DST") {
        orElse("L0C", "GM");
        move.transposed = fields.bits("XT", 43, 44) == 1;
        move.elements = times(times(xm(4, 16), xm(16, 32)), 4);
    } else {
        return {};
    }
    if (!move.elements)
        move.elements = fields.bits("PROCESSED_BYTES", 0, 63);
    decoded.instruction = std::move(move);
    return decoded;
}

DecodedOperands decodeMatmul(const DetailFields& fields) {
    const auto side = [&](std::string_view key, int low) {
        return fields.bits(key, 0, 63).or_else([&] { return fields.bits("XT", low, low + 12); });
    };
    return {.instruction = Instruction{.name = "MMAD",
                                       .dtype = dtypeOf(fields.text("DTYPE")),
                                       .m = side("M", 0),
                                       .k = side("K", 12),
                                       .n = side("N", 24)},
            .isUnconfirmed = true};
}

} // namespace

DetailFields::DetailFields(std::string_view detail) {
    // The newest tools write the same fields as JSON.
    std::string text = upperCased(detail);
    std::erase_if(text, [](char c) { return c == '{' || c == '}' || c == '"' || isSpace(c); });
    for (const auto part : text | std::views::split(',')) {
        const std::string_view field(part);
        if (const std::size_t colon = field.find(':'); colon != std::string_view::npos)
            m_fields.emplace(field.substr(0, colon), field.substr(colon + 1));
    }
}

std::string_view DetailFields::text(std::string_view key) const {
    const auto found = m_fields.find(key);
    return found == m_fields.end() ? std::string_view() : found->second;
}

std::optional<std::uint64_t> DetailFields::number(std::string_view key) const {
    std::string_view value = text(key);
    const bool isRegister = value.contains('=');
    value.remove_prefix(value.find('=') + 1);
    const bool isHex = isRegister || value.starts_with("0X");
    value.remove_prefix(value.starts_with("0X") ? 2 : 0);
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(value.begin(), value.end(), number, isHex ? 16 : 10);
    return error == std::errc{} && end == value.end() ? std::optional(number) : std::nullopt;
}

std::optional<std::int64_t> DetailFields::bits(std::string_view key, int low, int high) const {
    return number(key).transform([=](std::uint64_t value) {
        return static_cast<std::int64_t>((value >> low) & ((std::uint64_t{1} << (high - low)) - 1));
    });
}

DecodedOperands OperandDecoder::decode(std::string_view mnemonic, std::string_view detail) {
    const DetailFields fields(detail);
    if (mnemonic == "MOV_SPR_XN" && fields.text("SPR") == "CTRL")
        m_countsElements = fields.bits("XN", 56, 57) == 1;
    // Older files do not say which half of the mask is set, and set the count last.
    if (mnemonic == "MOVEMASK" && fields.number("POS").value_or(0) == 0)
        m_maskCount = fields.bits("XN", 0, 63);
    if (mnemonic == "SET_FLAG" || mnemonic == "WAIT_FLAG")
        return {Instruction{.name = std::string(mnemonic),
                            .flagSource = parsePipe(fields.text("PIPE")),
                            .flagDestination = parsePipe(fields.text("TRIGGERPIPE")),
                            .flagId = fields.bits("FLAGID", 0, 63).value_or(0)}};
    if (mnemonic == "MMAD")
        return decodeMatmul(fields);
    return mnemonic.starts_with('V') || mnemonic == "MOVEV" ? decodeVector(mnemonic, fields)
                                                            : decodeMove(mnemonic, fields);
}

DecodedOperands OperandDecoder::decodeVector(std::string_view mnemonic, const DetailFields& fields) const {
    Instruction vector{.name = std::string(mnemonic == "MOVEV" ? "VECTORDUP" : mnemonic)};
    const bool sorts = mnemonic == "VBS32" || mnemonic == "VMS4";
    if (sorts)
        vector.name = mnemonic == "VBS32" ? "VBITSORT" : "VMRGSORT";
    if (const std::string_view conversion = fields.text("CONV_TYPE"); conversion.contains('_')) {
        vector.dtype = dtypeOf(conversion);
        vector.outDtype = dtypeOf(conversion.substr(conversion.find('_') + 1));
    } else if (fields.text("DTYPE") == "FMIX") {
        vector.dtype = "FP16";
        vector.outDtype = "FP32";
    } else {
        vector.outDtype = vector.dtype = dtypeOf(fields.text("DTYPE"));
    }
    DecodedOperands decoded{.isUnconfirmed = sorts};
    if (m_countsElements) {
        vector.elements = m_maskCount;
    } else if (const auto bits = std::max(bitsOf(vector.dtype), bitsOf(vector.outDtype))) {
        decoded.repeat = mnemonic == "VMS4" ? fields.bits("XT", 0, 8) : fields.bits("XT", 56, 64);
        vector.elements = times(decoded.repeat, vectorRepeatBits / *bits);
    }
    decoded.instruction = std::move(vector);
    return decoded;
}

} // namespace npuscope
