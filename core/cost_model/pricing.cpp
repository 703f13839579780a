#include "core/cost_model/pricing.h"

#include "core/base/text.h"
#include "core/base/translation.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <ranges>

namespace npuscope {
namespace {

constexpr std::int64_t largestSize = (std::int64_t{1} << 31) - 1;
/// Ten million rows of this still add up within 64 bits.
constexpr std::int64_t mostCycles = 100'000'000'000;
constexpr std::int64_t bytesPerRepeat = 512;
constexpr std::int64_t cubeEdge = 16;
constexpr std::int64_t transposeElements = 256;

std::optional<Pipe> pipeOfMove(std::string_view source, std::string_view destination) {
    const auto goesTo = [&](const auto&... memories) { return ((destination == memories) || ...); };
    if (source == "GM")
        return Pipe::Mte2;
    if ((source == "UB" && goesTo("GM", "UB", "L1")) || (source == "L1" && goesTo("GM")))
        return Pipe::Mte3;
    if (source == "L1" && goesTo("L0A", "L0B", "BT", "UB"))
        return Pipe::Mte1;
    if ((source == "L0C" && goesTo("GM", "L1", "UB")) || (source == "L1" && goesTo("FB")))
        return Pipe::Fix;
    return std::nullopt;
}

/// The transposed GM→L1 curve is a sawtooth, whose last tooth is taken to repeat.
std::int64_t foldedIntoSawtooth(std::int64_t bytes) {
    constexpr std::int64_t lastToothEnd = 196608;
    constexpr std::int64_t toothBytes = 32768;
    return bytes <= lastToothEnd ? bytes : bytes - toothBytes * ((bytes - lastToothEnd) / toothBytes + 1);
}

class CostModel {
public:
    CostModel(const Instruction& instruction, const ChipModel& model, double l2HitRatio, Price& price)
        : m_in(instruction), m_model(model), m_hitRatio(instruction.l2HitRatio.value_or(l2HitRatio)), m_price(price) {}

    void run() {
        if (m_in.isMove())
            priceMove();
        else if (m_in.isMatmul())
            priceMatmul();
        else if (m_in.setsFlag() || m_in.waitsForFlag())
            priceFlag();
        else
            priceVector();
        if (m_price.cycles > mostCycles) [[unlikely]] {
            m_price.cycles.reset();
            refuse(std::format("it would take more than {} cycles", mostCycles));
        }
        if (m_in.givenCycles)
            takeGivenCycles();
    }

private:
    /// The model's doubts no longer matter. A flag still needs its pipes, and a row its name.
    void takeGivenCycles() {
        if (!m_price.cycles && (m_in.setsFlag() || m_in.waitsForFlag() || m_in.name.empty()))
            return;
        m_price.modelCycles = std::exchange(m_price.cycles, m_in.givenCycles);
        m_price.isGiven = true;
        m_price.errorReason.clear();
        m_price.notes.clear();
        m_price.rate.reset();
    }

    void priceFlag() {
        m_price.pipe = m_in.setsFlag() ? m_in.flagSource : m_in.flagDestination;
        if (m_in.flagSource && m_in.flagDestination)
            m_price.cycles = 1;
        else
            refuse("needs flag_src_pipe and flag_dst_pipe");
    }

    void priceMove() {
        if (m_in.source.empty() || m_in.destination.empty())
            return refuse("needs src and dst");
        m_price.pipe = pipeOfMove(m_in.source, m_in.destination);
        if (!checkDtype() || !checkSize(m_in.elements, "elements"))
            return;
        const std::int64_t bytes = (*m_in.elements * m_bits + 7) / 8;
        m_price.size = bytes;
        m_price.sizeUnit = CurveAxis::Bytes;
        if (m_hitRatio < 0 || m_hitRatio > 1)
            return refuse("cache_hit_ratio must be from 0 to 1");
        auto rate = m_price.pipe ? moveRate(bytes) : std::nullopt;
        if (!m_price.errorReason.empty())
            return;
        if (!rate)
            return refuse(std::format("no data for {}{}", m_in.title(), m_in.transposed ? ", transposed" : ""));
        if (m_in.destination == "GM" || (m_in.source == "GM" && m_in.destination == "L1"))
            rate = m_hitRatio * *rate + (1 - m_hitRatio) * *rate / m_model.l2MissDivisor;
        finish(static_cast<double>(bytes), *rate);
        noteIfOverCapacity(m_in.source, bytes);
        if (m_in.destination != m_in.source)
            noteIfOverCapacity(m_in.destination, bytes);
    }

    std::optional<double> moveRate(std::int64_t bytes) {
        const auto curveBy = [this](CurveAxis axis) {
            return m_model.findCurve("MOV", m_in.source, m_in.destination, axis, m_in.transposed);
        };
        if (const Curve* curve = curveBy(CurveAxis::Repeats)) {
            const std::int64_t repeat = m_in.repeat.value_or((bytes + bytesPerRepeat - 1) / bytesPerRepeat);
            if (!checkSize(repeat, "repeat"))
                return std::nullopt;
            return read(*curve, repeat, curve->rateOrPeakAt(static_cast<double>(repeat)));
        }
        if (const Curve* curve = curveBy(CurveAxis::Bytes)) {
            if (!checkSize(bytes, "the size in bytes"))
                return std::nullopt;
            const std::int64_t x = m_in.transposed && m_in.destination == "L1" ? foldedIntoSawtooth(bytes) : bytes;
            return read(*curve, bytes, curve->rateAt(static_cast<double>(x)));
        }
        const auto theoretical = m_model.theoreticalRates.find(std::format("{}->{}", m_in.source, m_in.destination));
        if (m_in.transposed || theoretical == m_model.theoreticalRates.end())
            return std::nullopt;
        m_price.notes.push_back(
            std::format("{} was never measured; it is priced at its theoretical rate", m_in.title()));
        return theoretical->second;
    }

    void priceMatmul() {
        m_price.pipe = Pipe::Cube;
        if (!checkDtype() || !checkSize(m_in.m, "m") || !checkSize(m_in.k, "k") || !checkSize(m_in.n, "n") ||
            !checkSize(std::min(*m_in.m * *m_in.k, largestSize + 1) * *m_in.n, "m·k·n"))
            return;
        const std::int64_t macs = *m_in.m * *m_in.k * *m_in.n;
        m_price.size = macs;
        m_price.sizeUnit = CurveAxis::Macs;
        const Curve* curve = m_model.findCurve("MMAD", "FP16", "FP32", CurveAxis::Macs);
        if (!curve ||
            !std::ranges::contains(std::array<std::string_view, 4>{"FP16", "BF16", "INT8", "UINT8"}, m_in.dtype))
            return refuse(std::format("no data for MMAD on {}", m_in.dtype));
        if (!m_in.secondDtype.empty() && bitsOf(m_in.secondDtype) != m_bits)
            return refuse(std::format("no data for MMAD of {} by {}", m_in.dtype, m_in.secondDtype));
        const auto x = static_cast<double>(macs);
        finish(x * m_bits / 8,
               read(*curve, macs, x > curve->knots.back().x ? 2 * m_model.cubeMacsPerCycle : curve->rateAt(x)));

        if (m_in.dtype == "BF16")
            m_price.notes.emplace_back(
                Tr::markForTranslation("MMAD on BF16 was never measured; it is priced on the FP16 curve"));
        if (*m_in.m % cubeEdge != 0 || *m_in.k % cubeEdge != 0 || *m_in.n % cubeEdge != 0)
            m_price.notes.emplace_back(
                Tr::markForTranslation("the cube pads m, k and n to multiples of 16, which this price leaves out"));
        noteIfOverCapacity("L0A", *m_in.m * *m_in.k * m_bits / 8);
        noteIfOverCapacity("L0B", *m_in.k * *m_in.n * m_bits / 8);
        noteIfOverCapacity("L0C", *m_in.m * *m_in.n * 4);
    }

    void priceVector() {
        if (m_in.name.starts_with('V'))
            m_price.pipe = Pipe::Vector;
        const auto output = outputDtype();
        const Curve* curve = output ? m_model.findCurve(m_in.name, m_in.dtype, *output, CurveAxis::Elements) : nullptr;
        if (const auto fixed = curve ? m_model.fixedCycles.end() : m_model.fixedCycles.find(m_in.name);
            fixed != m_model.fixedCycles.end())
            return priceFixed(fixed->second);
        if (!curve && m_model.curvesOf(m_in.name).empty())
            return refuse(m_in.name.empty() ? "needs an instruction" : std::format("{} is not modelled", m_in.name));
        if (!checkDtype() || !checkSize(m_in.elements, "elements"))
            return;
        m_price.size = m_in.elements;
        if (m_in.name == "VMRGSORT" && !m_in.secondDtype.empty() && m_in.secondDtype != "UINT64")
            return refuse("VMRGSORT's second source must be UINT64");
        if (!output)
            return refuse(std::format("{} needs out_dtype", m_in.name));
        if (!curve)
            return refuse(std::format("no data for {}", Curve{m_in.name, m_in.dtype, std::string(*output)}.title()));
        // The curves count an INT4 source as a byte an element.
        const std::int64_t bytes = *m_in.elements * std::max(1, m_bits / 8);
        finish(static_cast<double>(bytes),
               read(*curve, *m_in.elements, curve->rateOrPeakAt(static_cast<double>(*m_in.elements))));
        noteIfOverCapacity("UB", *m_in.elements * m_bits / 8);
    }

    void priceFixed(std::int64_t cycles) {
        m_price.size = m_in.elements;
        if (m_in.name == "VTRANSPOSE" && m_in.elements != transposeElements)
            refuse(std::format("VTRANSPOSE needs exactly {} elements", transposeElements));
        else if (m_in.dtype.empty() || checkDtype())
            m_price.cycles = cycles;
    }

    std::optional<std::string_view> outputDtype() const {
        if (!m_in.outDtype.empty())
            return m_in.outDtype;
        if (m_in.name.ends_with("RELUCONV"))
            return m_in.dtype == "FP32" ? "FP16" : "INT8";
        const bool converts = m_in.name.starts_with("VCONV") || m_in.name.ends_with("CONV");
        return converts ? std::nullopt : std::optional<std::string_view>(m_in.dtype);
    }

    bool checkDtype() {
        m_bits = bitsOf(m_in.dtype).value_or(0);
        if (m_bits == 0)
            refuse(m_in.dtype.empty() ? "needs dtype" : std::format("no data for dtype {}", m_in.dtype));
        return m_bits != 0;
    }

    bool checkSize(std::optional<std::int64_t> size, std::string_view what) {
        if (!size)
            refuse(std::format("needs {}", what));
        else if (*size < 1 || *size > largestSize)
            refuse(std::format("{} must be from 1 to {}", what, largestSize));
        return m_price.errorReason.empty();
    }

    double read(const Curve& curve, std::int64_t x, double rate) {
        m_price.curve = &curve;
        m_price.point = {static_cast<double>(x), rate};
        if (!curve.lender.empty())
            m_price.notes.push_back(std::format("the {} has no curve for {}; it is priced on the {}'s",
                                                m_model.standsInFor, curve.title(), curve.lender));
        if (!curve.note.empty())
            m_price.notes.push_back(curve.note);
        return rate;
    }

    void finish(double work, double rate) {
        m_price.rate = rate;
        m_price.cycles = static_cast<std::int64_t>(std::ceil(work / rate));
    }

    void noteIfOverCapacity(std::string_view buffer, std::int64_t bytes) {
        if (const auto capacity = m_model.capacityOf(buffer); capacity && bytes > *capacity) [[unlikely]] {
            m_price.overfilled = m_model.bufferBytes.find(buffer)->first;
            m_price.notes.push_back(
                std::format("an operand is larger than {}, which holds {} bytes", buffer, withThousands(*capacity)));
        }
    }

    [[gnu::cold, gnu::noinline]] void refuse(std::string reason) { m_price.errorReason = std::move(reason); }

    const Instruction& m_in;
    const ChipModel& m_model;
    double m_hitRatio;
    int m_bits = 0;
    Price& m_price;
};

Instruction exampleOf(const Curve& curve) {
    constexpr std::int64_t usualElements = 8192;
    Instruction example{.name = curve.instruction, .dtype = "FP16"};
    if (example.isMove()) {
        example.source = curve.from;
        example.destination = curve.to;
        example.transposed = curve.transposed;
        example.elements = curve.axis == CurveAxis::Bytes
                               ? std::min(usualElements, static_cast<std::int64_t>(curve.knots.back().x) / 2)
                               : usualElements;
    } else if (example.isMatmul()) {
        example.m = example.k = example.n = 4 * cubeEdge;
    } else {
        example.dtype = curve.from;
        example.outDtype = curve.to == curve.from ? "" : curve.to;
        example.elements = usualElements / 8;
    }
    return example;
}

} // namespace

Price estimateCost(const Instruction& instruction, const ChipModel& model, double l2HitRatio) {
    Price price;
    CostModel(instruction, model, l2HitRatio, price).run();
    return price;
}

std::vector<Instruction> catalogueOf(const ChipModel& model) {
    std::vector<Instruction> catalogue;
    const auto addIfPricedBy = [&](const Instruction& example, const Curve* curve) {
        if (const Price price = estimateCost(example, model, 1); price.cycles && price.curve == curve)
            catalogue.push_back(example);
    };
    for (const Curve& curve : model.curves)
        addIfPricedBy(exampleOf(curve), &curve);
    for (const std::string& path : model.theoreticalRates | std::views::keys)
        if (const std::size_t arrow = path.find("->"); arrow != std::string::npos)
            addIfPricedBy(exampleOf({"MOV", path.substr(0, arrow), path.substr(arrow + 2)}), nullptr);
    for (const std::string& name : model.fixedCycles | std::views::keys)
        addIfPricedBy({.name = name, .dtype = "FP16", .elements = transposeElements}, nullptr);
    std::ranges::stable_sort(catalogue, {},
                             [](const Instruction& example) { return std::pair(!example.isMove(), example.name); });
    return catalogue;
}

} // namespace npuscope
