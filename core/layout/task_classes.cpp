#include "core/layout/task_classes.h"

#include "core/base/text.h"
#include "core/base/translation.h"

#include <cmath>
#include <format>

namespace npuscope {
namespace {

constexpr std::size_t scaleSteps = 7;
constexpr std::size_t mostClasses = 250;
/// Numbers with more values than this are shown on a scale.
constexpr std::size_t mostDiscreteNumbers = 16;
constexpr std::size_t samplesForScale = 10'000;

/// The lower bounds of steps that each hold about as many of the values.
template <class Number>
std::vector<Number> scaleBounds(std::vector<Number> values) {
    std::ranges::sort(values);
    std::vector<Number> bounds;
    for (std::size_t step = 1; step < scaleSteps && !values.empty(); ++step)
        if (const Number bound = values[step * values.size() / scaleSteps];
            bound > (bounds.empty() ? values.front() : bounds.back()))
            bounds.push_back(bound);
    return bounds;
}

template <class Number>
void labelScale(const std::vector<Number>& bounds, auto format, TaskClasses& classes) {
    classes.isScale = true;
    if (bounds.empty())
        classes.words.insert(classes.labels.size());
    classes.labels.push_back(bounds.empty() ? Tr::markForTranslation("all") : "< " + format(bounds.front()));
    for (const Number bound : bounds)
        classes.labels.push_back("≥ " + format(bound));
}

template <class Number>
std::uint8_t stepOf(const std::vector<Number>& bounds, Number value) {
    return static_cast<std::uint8_t>(1 +
                                     std::ranges::count_if(bounds, [value](Number bound) { return bound <= value; }));
}

void classifyByLaneKind(const Trace& trace, TaskClasses& classes) {
    for (const LaneId lane : trace.laneIds()) {
        const std::size_t size = trace.content(lane).tasks.size();
        const std::string_view label = nameOf(trace.lane(lane).kind);
        if (size > 0 && !std::ranges::contains(classes.labels, label))
            classes.labels.emplace_back(label);
        const auto index = static_cast<std::uint8_t>(std::ranges::find(classes.labels, label) - classes.labels.begin());
        classes.words.insert(index);
        std::ranges::fill(std::span(classes.ofTask).subspan(indexOf(trace.firstTaskOf(lane)), size), index);
    }
}

void classifyByDuration(const Trace& trace, const TimeFormat& format, TaskClasses& classes, const JobContext& job) {
    std::vector<Ticks> sampled;
    for (std::size_t index = 0; index < trace.timedTaskCount(); index += trace.timedTaskCount() / samplesForScale + 1)
        if (const Task& task = trace.task(idAt<TaskId>(index)); task.kind == TaskKind::Work)
            sampled.push_back(task.duration());
    const std::vector<Ticks> bounds = scaleBounds(std::move(sampled));
    labelScale(bounds, [&](Ticks bound) { return format.brief(bound); }, classes);
    std::size_t next = 0;
    for (const LaneId lane : trace.laneIds())
        for (const Task& task :
             std::span(trace.content(lane).tasks).first(job.isCancelled() ? 0 : trace.content(lane).tasks.size()))
            classes.ofTask[next++] = task.kind == TaskKind::Work ? stepOf(bounds, task.duration()) : 0;
}

void classifyByAttribute(const Trace& trace, std::string_view key, bool mayUseScale, TaskClasses& classes) {
    const auto forEachValue = [&](auto visit) {
        trace.attributes().forEach(key, trace.strings(), [&](RecordId record, const Value& value) {
            if (const auto task = trace.taskOf(record))
                visit(classes.ofTask[indexOf(*task)], value);
        });
    };
    std::map<Value, std::uint8_t> distinct;
    std::vector<double> sampled;
    bool isNumeric = true;
    std::size_t seen = 0;
    forEachValue([&](std::uint8_t, const Value& value) {
        if (distinct.size() <= mostClasses)
            distinct.try_emplace(value);
        const auto number = isNumeric ? toReal(value) : std::nullopt;
        isNumeric = number && std::isfinite(*number);
        ++seen;
        if (isNumeric && (seen < mostClasses || seen % (trace.taskCount() / samplesForScale + 1) == 0))
            sampled.push_back(*number);
    });

    if (isNumeric && mayUseScale && distinct.size() > mostDiscreteNumbers) {
        const std::vector<double> bounds = scaleBounds(std::move(sampled));
        labelScale(bounds, [](double bound) { return std::format("{:.10g}", bound); }, classes);
        forEachValue([&](std::uint8_t& slot, const Value& value) { slot = stepOf(bounds, *toReal(value)); });
        return;
    }
    for (auto& [value, index] : distinct) {
        index = static_cast<std::uint8_t>(classes.labels.size());
        classes.labels.push_back(toText(value));
    }
    const auto others = static_cast<std::uint8_t>(classes.labels.size());
    classes.words.insert(others);
    if (distinct.size() > mostClasses)
        classes.labels.emplace_back(Tr::markForTranslation("other values"));
    forEachValue([&](std::uint8_t& slot, const Value& value) {
        const auto known = distinct.find(value);
        slot = known == distinct.end() ? others : known->second;
    });
}

} // namespace

TaskClasses classifyTasks(const Trace& trace, const ColourBasis& basis, const TimeFormat& format,
                          const JobContext& job) {
    TaskClasses classes{.ofTask = PodVector<std::uint8_t>(trace.taskCount(), 0)};
    switch (basis.kind) {
    case ColourBasis::Kind::Name: break;
    case ColourBasis::Kind::LaneKind: classifyByLaneKind(trace, classes); break;
    case ColourBasis::Kind::Duration: classifyByDuration(trace, format, classes, job); break;
    case ColourBasis::Kind::Batch: classifyByAttribute(trace, trace.conventions().batchKey, false, classes); break;
    case ColourBasis::Kind::Attribute: classifyByAttribute(trace, basis.attribute, true, classes); break;
    }
    return classes;
}

} // namespace npuscope
