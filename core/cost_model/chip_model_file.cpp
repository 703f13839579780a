#include "core/cost_model/chip_model_file.h"

#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/cost_model/chip_catalog.h"
#include "core/io/input_file.h"
#include "core/io/json_tree.h"
#include "core/model/time.h"

#include <QFile>

#include <format>
#include <ranges>
#include <set>

namespace npuscope {
namespace {

constexpr StoredFormat modelFormat{"npuscope-chip-model", 1};
constexpr std::array axes{CurveAxis::Bytes, CurveAxis::Repeats, CurveAxis::Macs, CurveAxis::Elements};

Json toJson(const Curve& curve) {
    Json json{{"instruction", curve.instruction},
              {"from", curve.from},
              {"to", curve.to},
              {"axis", nameOf(curve.axis)},
              {"peak", curve.peak}};
    if (curve.transposed)
        json["transposed"] = true;
    if (!curve.note.empty())
        json["note"] = curve.note;
    for (const auto [x, rate] : curve.knots)
        json["knots"].push_back({static_cast<std::int64_t>(x), rate});
    return json;
}

/// Keeps every price far inside 64 bits.
bool isPlausible(double rate) {
    return rate >= 1e-3 && rate <= 1e12;
}

Result<Curve> parseCurve(const Json& json) {
    Curve curve{json.at("instruction"), json.at("from"), json.at("to"), json.value("transposed", false)};
    const auto* axis =
        std::ranges::find(axes, json.at("axis").get<std::string>(), [](CurveAxis known) { return nameOf(known); });
    curve.peak = json.at("peak");
    curve.note = json.value("note", "");
    for (const Json& knot : json.at("knots"))
        curve.knots.push_back({knot.at(0), knot.at(1)});
    const bool rises =
        std::ranges::adjacent_find(curve.knots, std::greater_equal{}, &CurvePoint::x) == curve.knots.end();
    if (axis == axes.end() || curve.knots.empty() || !rises || !isPlausible(curve.peak) ||
        !std::ranges::all_of(curve.knots, isPlausible, &CurvePoint::rate))
        return fail(Tr::translate("the curve {} needs a known axis, knots in rising order, and rates of at least 0.001",
                                  curve.title()));
    if (curve.knots.front().x < 0 || curve.knots.back().x > 1e15)
        return fail(Tr::translate("the sizes of the curve {} must be from 0 to 10^15", curve.title()));
    curve.axis = *axis;
    return curve;
}

Result<> readModel(const Json& json, ChipModel& model) {
    json.at("chip").get_to(model.name);
    model.hertz = wholeOf<std::int64_t>(json.at("clock_hz"));
    json.at("credit").get_to(model.credit);
    json.at("l2_miss_divisor").get_to(model.l2MissDivisor);
    json.at("cube_macs_per_cycle").get_to(model.cubeMacsPerCycle);
    model.fixedCycles = wholesOf<decltype(model.fixedCycles)>(json.at("fixed_cycles"));
    model.bufferBytes = wholesOf<decltype(model.bufferBytes)>(json.at("buffer_bytes"));
    json.at("theoretical_bytes_per_cycle").get_to(model.theoreticalRates);
    model.relatedClocks = wholesOf<decltype(model.relatedClocks)>(json.at("related_clocks_hz"));
    const auto allPlausible = [](const auto& byName) {
        return std::ranges::all_of(byName | std::views::values, isPlausible);
    };
    if (!isPlausible(static_cast<double>(model.hertz)) || !isPlausible(model.cubeMacsPerCycle) ||
        model.l2MissDivisor < 1 || model.l2MissDivisor > 1000 || !allPlausible(model.theoreticalRates) ||
        !allPlausible(model.relatedClocks) || !allPlausible(model.fixedCycles))
        return fail(Tr::translate("clocks, rates and cycles must be positive, and the L2 miss divisor from 1 to 1000"));
    for (const Json& entry : json.at("curves")) {
        auto curve = parseCurve(entry);
        RETURN_IF_FAILED(curve);
        model.curves.push_back(std::move(*curve));
    }
    model.sortCurves();
    return {};
}

std::shared_ptr<const ChipModel> readBuiltIn(const char* chip) {
    QFile file(QStringLiteral(":/models/%1.json").arg(chip));
    file.open(QIODevice::ReadOnly);
    return std::make_shared<const ChipModel>(parseChipModel(file.readAll().toStdString()).value());
}

/// A path that the chip was measured on loses all borrowed curves, whatever their axis.
void preferCurves(std::span<const Curve> own, ChipModel& model) {
    const auto pathOf = [](const Curve& curve) {
        return std::tie(curve.instruction, curve.from, curve.to, curve.transposed);
    };
    std::erase_if(model.curves, [&](const Curve& curve) { return std::ranges::contains(own, pathOf(curve), pathOf); });
    model.curves.append_range(own);
    model.sortCurves();
}

void setBufferSizes(const BufferSizes& sizes, ChipModel& model) {
    model.bufferBytes["UB"] = sizes.unifiedBuffer;
    model.bufferBytes["L1"] = sizes.l1;
    model.bufferBytes["L0C"] = sizes.l0c;
    model.sortCurves();
}

} // namespace

std::string formatChipModel(const ChipModel& model) {
    Json json = modelFormat.header();
    json.update({{"chip", model.name},
                 {"clock_hz", model.hertz},
                 {"credit", model.credit},
                 {"l2_miss_divisor", model.l2MissDivisor},
                 {"cube_macs_per_cycle", model.cubeMacsPerCycle},
                 {"fixed_cycles", model.fixedCycles},
                 {"buffer_bytes", model.bufferBytes},
                 {"theoretical_bytes_per_cycle", model.theoreticalRates},
                 {"related_clocks_hz", model.relatedClocks}});
    std::string text = "{\n";
    for (const auto& [key, value] : json.items())
        text += std::format("  \"{}\": {},\n", key, formatJson(value, -1));
    text += "  \"curves\": [";
    for (const Curve& curve : model.curves)
        text += std::format("{}\n    {}", &curve == model.curves.data() ? "" : ",", formatJson(toJson(curve), -1));
    return text + "\n  ]\n}\n";
}

Result<ChipModel> parseChipModel(std::string_view text) {
    ChipModel model;
    RETURN_IF_FAILED(readStoredJson(text, modelFormat, [&](const Json& json) { return readModel(json, model); }));
    return model;
}

std::shared_ptr<const ChipModel> builtInChip() {
    static const auto model = readBuiltIn("910B1");
    return model;
}

std::span<const std::shared_ptr<const ChipModel>> measuredChips() {
    static const std::array chips{builtInChip(), readBuiltIn("910B3"), readBuiltIn("910_95")};
    return chips;
}

Result<std::shared_ptr<const ChipModel>> chooseChip(const std::filesystem::path& file, std::string_view chip,
                                                    Diagnostics& diagnostics) {
    std::shared_ptr<const ChipModel> model = builtInChip();
    if (!file.empty()) {
        const InputFile input(file);
        auto parsed = input.readAll().and_then(parseChipModel);
        if (!parsed)
            return input.makeError(parsed.error());
        model = std::make_shared<const ChipModel>(std::move(*parsed));
    }
    const std::string name = canonicalChipName(chip);
    if (name.empty() || name == model->name)
        return model;
    const auto related = model->relatedClocks.find(name);
    const ChipSpecification* specification = findChipOrFamily(name);
    // A series, such as "950PR" or "910_93", stands for its chips.
    const bool isInCatalog = specification && std::ranges::any_of(getChipCatalog(), [&](const ChipSpecification& each) {
                                 return each.name.starts_with(name);
                             });
    if (related == model->relatedClocks.end() && !isInCatalog) {
        std::set<std::string_view> known(std::from_range, model->relatedClocks | std::views::keys);
        known.insert_range(getChipCatalog() | std::views::transform(&ChipSpecification::name));
        return fail(Tr::translate("the {} model cannot stand in for \"{}\"; it can for {}", model->name, chip,
                                  std::string(std::from_range, known | std::views::join_with(std::string_view(", ")))));
    }
    auto lent = std::make_shared<ChipModel>(*model);
    lent->hertz = related == model->relatedClocks.end() ? specification->coreMegahertz * 1'000'000 : related->second;
    lent->standsInFor = name;
    if (specification && specification->family != findChipFamily(model->name))
        setBufferSizes(specification->buffers, *lent);
    const auto chips = measuredChips();
    const std::string_view measuredName = findChipFamily(name) == "950" ? "910_95" : std::string_view(name);
    const auto measured = file.empty() ? std::ranges::find(chips, measuredName, &ChipModel::name) : chips.end();
    if (measured == chips.end()) {
        diagnostics.warn(Tr::translate("the model has no curves for the {}: cycles are the {}'s, timed at {}", name,
                                       model->name, formatFrequency(lent->hertz)));
        return lent;
    }
    for (Curve& curve : lent->curves)
        curve.lender = model->name;
    preferCurves((*measured)->curves, *lent);
    diagnostics.warn(Tr::translate("the {} has only {} of its own: other cycles are the {}'s, timed at {}", name,
                                   Tr::translatePlural("{} curve", (*measured)->curves.size()), model->name,
                                   formatFrequency(lent->hertz)));
    return lent;
}

std::string canonicalChipName(std::string_view name) {
    constexpr std::string_view brand = "ASCEND";
    const std::string upper = upperCased(trimmed(name));
    return std::string(trimmed(std::string_view(upper).substr(upper.starts_with(brand) ? brand.size() : 0)));
}

} // namespace npuscope
