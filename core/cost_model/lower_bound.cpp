#include "core/cost_model/lower_bound.h"

#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/cost_model/instruction.h"
#include "core/io/csv_numbers.h"

#include <cmath>

namespace npuscope {
namespace {

struct Tensor {
    double elements = 1;
    double lastSide = 1;
    double elementBytes = 0;

    double bytes() const { return elements * elementBytes; }
};

bool isOneOf(std::string_view text, std::initializer_list<std::string_view> names) {
    return std::ranges::contains(names, text);
}

std::vector<std::string_view> partsOf(std::string_view list, char separator) {
    std::vector<std::string_view> parts;
    for (const auto part : list | std::views::split(separator))
        parts.push_back(trimmed(std::string_view(part)));
    return parts;
}

std::optional<double> elementBytesOf(std::string_view written) {
    const std::string dtype = canonicalDtype(narrowed(written));
    if (const auto bits = bitsOf(dtype))
        return *bits / 8.0;
    if (dtype == "BOOL" || dtype.contains("FLOAT8"))
        return 1;
    if (isOneOf(dtype, {"DOUBLE", "COMPLEX64"}))
        return 8;
    // An optional operand that was left out.
    return isOneOf(dtype, {"", "UNDEFINED", "NULL"}) ? std::optional(0.0) : std::nullopt;
}

Result<std::vector<Tensor>> parseTensors(std::string_view shapeList, std::string_view dtypeList) {
    std::string unquoted = narrowed(shapeList);
    std::erase(unquoted, '"');
    const std::vector<std::string_view> dtypes = partsOf(dtypeList, ';');
    std::vector<std::string_view> shapes = partsOf(unquoted, ';');
    if (shapes.empty() && dtypes.size() == 1)
        shapes.emplace_back();
    if (shapes.size() != dtypes.size())
        return fail(Tr::translate("its shapes and its data types differ in number"));
    std::vector<Tensor> tensors;
    for (const auto [shape, dtype] : std::views::zip(shapes, dtypes)) {
        const auto bytes = elementBytesOf(dtype);
        if (!bytes)
            return fail(Tr::translate("the size of its data type {} is not known", dtype));
        Tensor& tensor = tensors.emplace_back(Tensor{.elementBytes = *bytes});
        for (const std::string_view text : partsOf(shape, ',')) {
            const auto side = parseNumber<std::int64_t>(text);
            if (!side || *side < 0)
                return fail(Tr::translate("its shape \"{}\" has a side that is not known", shape));
            tensor.lastSide = static_cast<double>(*side);
            tensor.elements *= tensor.lastSide;
        }
        if (tensor.elements > 1e18)
            return fail(Tr::translate("its shape \"{}\" is absurdly large", shape));
    }
    return tensors;
}

double bytesOf(std::span<const Tensor> tensors) {
    return std::ranges::fold_left(tensors | std::views::transform(&Tensor::bytes), 0.0, std::plus{});
}

struct Arithmetic {
    double cycles;
    double operations;
};

/// K comes from the element count, which holds under any transposition. Empty if the shapes are not those of a matrix
/// product, or of a batch of them.
std::optional<Arithmetic> computeMatmulArithmetic(const Tensor& left, const Tensor& right, const Tensor& output) {
    constexpr double edge = 16;
    if (output.elements == 0 || left.elements == 0)
        return std::nullopt;
    const double n = output.lastSide;
    const double rowCount = output.elements / n;
    const double k = left.elements / rowCount;
    const double batchCount = right.elements / n / k;
    const double m = rowCount / batchCount;
    if (!std::ranges::all_of(std::array{k, batchCount, m},
                             [](double side) { return side >= 1 && side == std::trunc(side); }) ||
        !std::isfinite(m))
        return std::nullopt;
    return Arithmetic{batchCount * std::ceil(m / edge) * std::ceil(k / edge) * std::ceil(n / edge) * left.elementBytes /
                          2,
                      2 * rowCount * k * n};
}

bool isMatmul(std::string_view type) {
    return type.contains("MATMUL") || type.starts_with("GEMM");
}

std::optional<Arithmetic> arithmeticOf(std::string_view type, std::span<const Tensor> inputs,
                                       std::span<const Tensor> outputs, bool isTiled) {
    if (inputs.empty() || outputs.empty())
        return std::nullopt;
    const double elementBytes = inputs.front().elementBytes;
    const double elements = outputs.front().elements;
    if (isMatmul(type) && inputs.size() >= 2 && !isTiled && (elementBytes == 2 || elementBytes == 1))
        return computeMatmulArithmetic(inputs[0], inputs[1], outputs.front());
    if (isOneOf(type, {"ADD", "SUB", "MUL", "REALDIV"}))
        return Arithmetic{elements * elementBytes / peak::vectorBytes, elements};
    if (type == "CAST")
        return Arithmetic{elements * elementBytes / (2 * peak::vectorBytes), elements};
    return std::nullopt;
}

} // namespace

std::string_view nameOf(BoundTerm term) {
    return std::array{Tr::translate("compute"), Tr::translate("load"),
                      Tr::translate("store")}[std::to_underlying(term)];
}

std::string describeBoundChip(const LowerBound& bound) {
    const ResolvedChip& chip = bound.chip;
    const std::string clock = formatFrequency(chip.coreHertz);
    std::string clockText = chip.isClockAssumed
                                ? Tr::translate("The capture does not tell the core clock, so {} is assumed.", clock)
                                : Tr::translate("The capture's core clock is {}.", clock);
    if (!chip.areCoreCountsAssumed)
        return clockText;
    return clockText + ' ' +
           Tr::translate("The capture does not tell the core counts, so {} cube cores and {} vector cores are assumed.",
                         chip.cubeCoreCount, chip.vectorCoreCount);
}

bool OperatorBounds::hasShapes(const Trace& trace) {
    return std::ranges::any_of(trace.metadata().kernels.signatures,
                               [](const KernelSignature& signature) { return signature.inputDataTypes != StringId{}; });
}

Result<LowerBound> OperatorBounds::of(TaskId task) const {
    const KernelSignature* signature = m_trace.metadata().kernels.findSignature(m_trace.task(task).record);
    if (signature && signature->operatorClass == OperatorClass::FusedCommunication)
        return fail(Tr::translate("the time of a fused communication operator includes waiting for other ranks"));
    if (!signature || m_trace.task(task).category != TaskCategory::Kernel)
        return fail(Tr::translate("the task is not a compute kernel"));
    if (signature->inputDataTypes == StringId{} && signature->outputDataTypes == StringId{})
        return fail(Tr::translate("it has no shapes"));
    if (!signature->blockCount || signature->coreType == CoreType::AiCpu)
        return fail(Tr::translate("it does not run on a known number of AI cores"));
    LowerBound bound{.type = m_trace.text(signature->operatorType),
                     .blocks = *signature->blockCount,
                     .chip = resolveChip(m_document, m_trace.lane(*m_trace.laneOf(task)).device)};
    const std::string type = upperCased(narrowed(bound.type));
    if (type.contains("GATHER"))
        return fail(Tr::translate("a gather reads only part of its input"));
    if (type.contains("GROUPEDMATMUL"))
        return fail(Tr::translate("a grouped matmul reads only the weights of the groups that have rows"));
    const auto inputs = parseTensors(m_trace.text(signature->inputShapes), m_trace.text(signature->inputDataTypes));
    RETURN_IF_FAILED(inputs);
    const auto outputs = parseTensors(m_trace.text(signature->outputShapes), m_trace.text(signature->outputDataTypes));
    RETURN_IF_FAILED(outputs);
    const auto arithmetic =
        arithmeticOf(type, *inputs, *outputs, m_trace.text(signature->inputFormats).starts_with("FRACTAL"));

    bound.usesCube = arithmetic ? isMatmul(type) : signature->coreType != CoreType::Vector;
    // Where the kind of core is not known, the larger count keeps the bound a lower one.
    const CoreType coreType =
        signature->coreType == CoreType::Unknown && !isMatmul(type) ? CoreType::Vector : signature->coreType;
    bound.cores = std::min(bound.blocks, bound.chip.getCoreCount(coreType));
    const double cyclesPerUs = static_cast<double>(bound.cores) * static_cast<double>(bound.chip.coreHertz) / 1e6;
    bound.bytesLoaded = bytesOf(*inputs);
    bound.bytesStored = bytesOf(*outputs);
    bound.loadUs = bound.bytesLoaded / (bound.usesCube ? peak::cubeLoadBytes : peak::vectorLoadBytes) / cyclesPerUs;
    bound.storeUs = bound.bytesStored / peak::storeBytes / cyclesPerUs;
    if (arithmetic) {
        bound.computeUs = arithmetic->cycles / cyclesPerUs;
        bound.operations = arithmetic->operations;
    }
    if (bound.computeUs == bound.microseconds())
        bound.limit = BoundTerm::Compute;
    else if (bound.storeUs > bound.loadUs)
        bound.limit = BoundTerm::Store;
    bound.applies = 1000 * bound.microseconds() <=
                    static_cast<double>(m_trace.clock().toNanoseconds(m_trace.task(task).duration()));
    return bound;
}

std::vector<MeasuredPipe> OperatorBounds::pipesOf(TaskId task) const {
    using Counter = std::pair<std::string_view, std::string_view>;
    static constexpr auto counters = std::to_array<Counter>({{"aic_mac", "Cube M"},
                                                             {"aic_cube", "Cube M"},
                                                             {"aic_mte2", "Cube MTE2"},
                                                             {"aic_mte1", "Cube MTE1"},
                                                             {"aic_fixpipe", "Cube FIX"},
                                                             {"aic_mte3", "Cube MTE3"},
                                                             {"aic_scalar", "Cube scalar"},
                                                             {"aiv_vec", "Vector V"},
                                                             {"aiv_mte2", "Vector MTE2"},
                                                             {"aiv_mte3", "Vector MTE3"},
                                                             {"aiv_scalar", "Vector scalar"},
                                                             {"mac", "M"},
                                                             {"vec", "V"},
                                                             {"mte2", "MTE2"},
                                                             {"mte1", "MTE1"},
                                                             {"mte3", "MTE3"},
                                                             {"scalar", "Scalar"}});
    std::array<MeasuredPipe, counters.size()> all;
    for (const auto& [key, value] : m_trace.attributesOf(task)) {
        const std::string_view stem = key.substr(0, key.rfind('_'));
        const auto* counter = std::ranges::find(counters, stem, &Counter::first);
        if (counter == counters.end())
            continue;
        MeasuredPipe& pipe = all[counter - counters.begin()];
        pipe.name = counter->second;
        if (key.ends_with("_ratio"))
            pipe.ratio = toReal(value);
        else if (key.ends_with("_time(us)"))
            pipe.microseconds = toReal(value);
    }
    // Without the block count, as at profiling level 0, the profiler writes ratios and no times.
    if (std::ranges::none_of(all, [](const MeasuredPipe& pipe) { return pipe.microseconds > 0; }))
        for (MeasuredPipe& pipe : all)
            pipe.microseconds.reset();
    // The profiler writes zeros for the kind of core that took no part.
    const auto tookPart = [&](const MeasuredPipe& pipe) {
        return (pipe.ratio || pipe.microseconds) && std::ranges::any_of(all, [&](const MeasuredPipe& other) {
                   return (other.ratio > 0 || other.microseconds > 0) &&
                          other.name.starts_with("Cube") == pipe.name.starts_with("Cube");
               });
    };
    return {std::from_range, all | std::views::filter(tookPart)};
}

} // namespace npuscope
