#include "widgets/render/colouring.h"

#include "core/base/shown_name.h"
#include "core/base/text.h"
#include "core/layout/task_labels.h"

#include <tsl/robin_map.h>

#include <cmath>
#include <numbers>

namespace npuscope {
namespace {

constexpr QRgb neutral = 0xffb4b8bf;
constexpr std::array hues{250.0, 60.0, 170.0, 340.0, 100.0, 215.0, 30.0, 295.0, 140.0, 80.0, 270.0};
constexpr std::array lightnesses{0.71, 0.80, 0.67, 0.76, 0.85};

/// Björn Ottosson's Oklch, in which equal steps look equal.
QRgb fromOklch(double lightness, double chroma, double hueDegrees) {
    const double a = chroma * std::cos(hueDegrees * std::numbers::pi / 180);
    const double b = chroma * std::sin(hueDegrees * std::numbers::pi / 180);
    const double l = std::pow(lightness + 0.3963378 * a + 0.2158038 * b, 3);
    const double m = std::pow(lightness - 0.1055613 * a - 0.0638542 * b, 3);
    const double s = std::pow(lightness - 0.0894842 * a - 1.2914855 * b, 3);
    const auto channel = [](double linear) {
        return static_cast<int>(255 * std::pow(std::clamp(linear, 0.0, 1.0), 1 / 2.2));
    };
    return qRgb(channel(4.0767417 * l - 3.3077116 * m + 0.2309699 * s),
                channel(-1.2684380 * l + 2.6097574 * m - 0.3413194 * s),
                channel(-0.0041961 * l - 0.7034186 * m + 1.7076147 * s));
}

/// Neighbours differ in lightness as well as in hue, so that colour-blind readers can tell most of them apart.
QRgb distinctColour(std::size_t index) {
    static const auto colours = [] {
        std::array<QRgb, hues.size() * lightnesses.size()> all{};
        for (std::size_t at = 0; at < all.size(); ++at)
            all[at] = fromOklch(lightnesses[at % lightnesses.size()], 0.10, hues[at % hues.size()]);
        return all;
    }();
    return colours[index % colours.size()];
}

/// A kernel has few names, and its moves and its sums must not look alike. Empty for any other name.
std::optional<std::size_t> hueOfInstruction(std::string_view name) {
    constexpr std::array<std::size_t, 3> warmHues{1, 3, 4};
    if (name.starts_with("MOV GM→"))
        return 0;
    if (name.starts_with("MOV "))
        return name.ends_with("→GM") ? 2 : 7;
    if (name == "MMAD")
        return 6;
    if (name.starts_with('V') && name == upperCased(name))
        return warmHues[hashText(name) % warmHues.size()];
    return std::nullopt;
}

QRgb scaleColour(double share) {
    return fromOklch(0.86 - 0.42 * share, 0.11, 100 + 190 * share);
}

QRgb chosenOr(const ViewOptions& options, const std::string& label, QRgb usual) {
    const auto chosen = options.colours.find(label);
    return chosen == options.colours.end() ? usual : 0xff000000 | chosen->second;
}

/// The names that take the most time, the device's first, judged from an even sample of the tasks.
std::vector<StringId> heaviestNames(const Trace& trace) {
    const std::size_t stride = trace.timedTaskCount() / 100'000 + 1;
    tsl::robin_map<StringId, std::pair<bool, double>> weights;
    for (const LaneId lane : trace.laneIds()) {
        const LaneKind kind = trace.lane(lane).kind;
        for (const Task& task : trace.content(lane).tasks | std::views::stride(stride)) {
            auto& [isDeviceWork, time] = weights[task.name];
            isDeviceWork |= isOnDevice(kind) && task.counts();
            time += static_cast<double>(task.duration());
        }
    }
    std::vector names(std::from_range, weights);
    std::ranges::sort(names, [](const auto& left, const auto& right) {
        return std::tie(right.second, left.first) < std::tie(left.second, right.first);
    });
    return {std::from_range, names | std::views::keys};
}

} // namespace

QRgb colourOfName(std::string_view name) {
    if (name == "Free" || name.contains("WAIT") || name.ends_with("Wait"))
        return neutral;
    if (name == "Computing")
        return distinctColour(0);
    if (const auto hue = hueOfInstruction(name))
        return distinctColour(*hue + hues.size() * (hashText(name) % lightnesses.size()));
    return name == "Communication" ? distinctColour(1) : distinctColour(hashText(name));
}

Colouring::Colouring(const Trace& trace, const ViewOptions& options, const TimeFormat& format, const JobContext& job) {
    if (options.colourBasis.kind == ColourBasis::Kind::Name) {
        colourByName(trace, options);
        return;
    }
    TaskClasses classes = classifyTasks(trace, options.colourBasis, format, job);
    m_classes = std::move(classes.ofTask);
    const double lastStep = std::max(1.0, static_cast<double>(classes.labels.size()) - 2);
    m_colours.push_back(chosenOr(options, classes.labels.front(), neutral));
    for (const auto [index, label] : classes.labels | std::views::drop(1) | std::views::enumerate) {
        m_colours.push_back(
            chosenOr(options, label,
                     classes.isScale ? scaleColour(static_cast<double>(index) / lastStep) : distinctColour(index)));
        m_legend.push_back({classes.words.contains(index + 1) ? translated(label) : label, m_colours.back(), label});
    }
    if (std::ranges::contains(std::span(m_classes).first(trace.timedTaskCount()), 0))
        m_legend.push_back({translated(classes.labels.front()), m_colours[0], classes.labels.front()});
}

void Colouring::colourByName(const Trace& trace, const ViewOptions& options) {
    constexpr std::size_t mostEntries = 40;
    constexpr std::size_t longestColoured = 4096;
    for (const StringId name : idsBelow<StringId>(trace.strings().size()))
        m_colours.push_back(colourOfName(trace.text(name).substr(0, longestColoured)));
    for (const std::string& label : options.colours | std::views::keys)
        if (const auto name = trace.strings().find(label))
            m_colours[indexOf(*name)] = chosenOr(options, label, neutral);

    const std::vector<StringId> names = heaviestNames(trace);
    std::vector<std::string_view> labels;
    for (const StringId name : names | std::views::take(mostEntries))
        m_legend.push_back({std::string(labels.emplace_back(trace.text(name))), m_colours[indexOf(name)]});
    m_legendPrefix = commonPrefixOf(labels);
    m_legendIsComplete = names.size() <= mostEntries;
}

} // namespace npuscope
