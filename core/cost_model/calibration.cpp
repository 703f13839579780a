#include "core/cost_model/calibration.h"

#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/cost_model/chip_model_file.h"
#include "core/cost_model/measurements.h"
#include "core/io/atomic_write.h"
#include "core/model/time.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <ranges>
#include <set>

namespace npuscope {
namespace {

constexpr double bytesPerGibibyte = 1 << 30;

std::string joined(const auto& names) {
    return {std::from_range, names | std::views::join_with(std::string_view(", "))};
}

Result<std::string> chooseMeasuredChip(const Measurements& measurements, std::string_view wanted,
                                       const std::string& usual) {
    std::string name = wanted.empty() ? usual : canonicalChipName(wanted);
    if (measurements.curves.contains(name))
        return name;
    if (measurements.curves.size() == 1 && (wanted.empty() || measurements.curves.contains("")))
        return measurements.curves.begin()->first;
    if (measurements.curves.empty())
        return fail(Tr::translate("it holds no table of measurements, such as mov.csv or vec.csv"));
    return fail(Tr::translate("it has measurements of {}; choose one with --chip",
                              joined(measurements.curves | std::views::keys)));
}

/// Returns the projects that the properties came from.
std::set<std::string> applyProperties(std::span<const ChipProperty> properties, ChipModel& model) {
    constexpr std::string_view sizeSuffix = "_SIZE";
    std::set<std::string> sources;
    for (const auto& [chip, property, key, value, source] : properties) {
        if (property == "FREQUENCY")
            model.relatedClocks[chip] = std::llround(value * 1e6);
        else if (chip != model.name && chip != "ALL")
            continue;
        else if (property == "L2_MISS_DIVISOR")
            model.l2MissDivisor = value;
        else if (property == "CUBE_MACS_PER_CYCLE" && key == "FP16")
            model.cubeMacsPerCycle = value;
        else if (property == "FIXED_CYCLES")
            model.fixedCycles[key] = std::llround(value);
        else if (property == "THEORETICAL_BANDWIDTH")
            model.theoreticalRates[key] = value;
        else if (property.ends_with(sizeSuffix) && key.empty())
            model.bufferBytes[property == "FB0_SIZE" ? "FB" : property.substr(0, property.size() - sizeSuffix.size())] =
                std::llround(value);
        if (!source.empty())
            sources.insert(source.substr(0, source.find(' ')));
    }
    return sources;
}

/// Seven digits keep the file readable, and are far finer than any fit.
double rounded(double rate) {
    return *parseNumber<double>(std::format("{:.7g}", rate));
}

void addCurve(const MeasuredCurve& measured, double tolerance, Calibration& result) {
    constexpr double roundingError = 1e-6;
    Curve curve = measured.curve;
    const auto hertz = static_cast<double>(result.model.hertz);
    const double scale = curve.instruction == "MOV" ? bytesPerGibibyte / hertz : 1;
    std::vector<CurvePoint> points;
    for (const auto& [x, rates] : measured.rates) {
        points.push_back(
            {x, rounded(scale * std::ranges::fold_left(rates, 0.0, std::plus{}) / static_cast<double>(rates.size()))});
        result.diagnostics.notice(Tr::translate("a size that was measured more than once has its mean rate"), {},
                                  rates.size() - 1);
    }
    curve.knots = fewestKnots(points, std::max(0.0, tolerance - roundingError));
    curve.peak = std::ranges::max(points, {}, &CurvePoint::rate).rate;
    // A ratio far from 1 is no clock: there the two columns count different things.
    const double benchmark = measured.benchmarkHertz.value_or(hertz);
    if (const double difference = std::abs(benchmark / hertz - 1); difference > 0.005 && difference < 0.5)
        curve.note = std::format("{} was measured at {:.0f} MHz and is converted at {:.0f} MHz: {:+.1f}% cycles",
                                 curve.title(), benchmark / 1e6, hertz / 1e6, 100 * (hertz / benchmark - 1));
    for (const auto [x, rate] : points)
        result.worstError = std::max(result.worstError, std::abs(curve.rateAt(x) / rate - 1));
    result.points += points.size();
    result.knots += curve.knots.size();
    result.model.curves.push_back(std::move(curve));
}

} // namespace

Result<Calibration> calibrate(const CalibrationRequest& request, const ChipModel& defaults) {
    Calibration result;
    Measurements measurements;
    for (const InputFile& file : filesIn(request.folder)) {
        Diagnostics own;
        const auto isTable = readMeasurements(file, measurements, own);
        RETURN_IF_FAILED(isTable);
        if (*isTable)
            result.filesRead.push_back(file.path());
        else if (upperCased(file.fileName()).ends_with(".CSV"))
            own.warn(Tr::translate("it lacks the columns of a table of measurements, and was not used"));
        result.diagnostics.merge(own, file.displayName());
    }
    const auto chip = chooseMeasuredChip(measurements, request.chip, defaults.name);
    if (!chip)
        return fail(chip.error().message, request.folder.string());

    ChipModel& model = result.model = defaults;
    model.curves.clear();
    model.relatedClocks[defaults.name] = defaults.hertz;
    model.name = *chip;
    if (model.name.empty())
        model.name = request.chip.empty() ? defaults.name : canonicalChipName(request.chip);
    const std::set<std::string> sources = applyProperties(measurements.properties, model);
    const auto ownClock = model.relatedClocks.extract(model.name);
    if (!ownClock || ownClock.mapped() <= 0)
        return fail(Tr::translate("the clock of the {} is unknown; give its frequency in chips.csv", model.name),
                    request.folder.string());
    model.hertz = ownClock.mapped();
    model.credit = request.credit.empty() && !sources.empty() ? "Figures from " + joined(sources) : request.credit;
    if (model.name != defaults.name || measurements.properties.empty())
        result.diagnostics.notice(
            Tr::translate("buffer sizes and peak rates that chips.csv does not give are the {}'s", defaults.name));

    for (const MeasuredCurve& measured : measurements.curves.at(*chip) | std::views::values)
        addCurve(measured, request.tolerance, result);
    model.sortCurves();
    return result;
}

Result<Calibration> calibrateInto(const CalibrationRequest& request, const std::filesystem::path& output) {
    auto fit = calibrate(request, *builtInChip());
    RETURN_IF_FAILED(fit);
    const std::string text = formatChipModel(fit->model);
    RETURN_IF_FAILED(parseChipModel(text));
    RETURN_IF_FAILED(refuseIfInput(output, fit->filesRead));
    RETURN_IF_FAILED(writeAtomically(output, text));
    return fit;
}

} // namespace npuscope
