#include "core/kernel/sweep.h"

#include "core/base/parallel.h"
#include "core/base/translation.h"
#include "core/io/csv_numbers.h"
#include "core/kernel/formula.h"
#include "core/kernel/kernel_faults.h"

#include <cmath>
#include <format>
#include <mutex>
#include <set>

namespace npuscope {
namespace {

constexpr std::size_t mostPoints = 10'000;

std::unexpected<Error> tooManyPoints() {
    return fail(Tr::translate("a sweep has at most {}", Tr::translatePlural("{} point", mostPoints)));
}

Result<double> parseValue(std::string_view text) {
    if (const auto number = parseNumber<double>(trimmed(text)); number && std::isfinite(*number))
        return *number;
    return fail(Tr::translate(
        "\"{}\" is not a number; write values like 1024,4096 or 1..4 or 256..2048+256 or 1024..16384*2", text));
}

Result<> appendRange(std::string_view text, std::vector<double>& values) {
    const std::size_t dots = text.find("..");
    const auto first = parseValue(text.substr(0, dots));
    RETURN_IF_FAILED(first);
    if (dots == std::string_view::npos) {
        values.push_back(*first);
        return {};
    }
    const std::string_view rest = text.substr(dots + 2);
    const std::size_t sign = rest.find_first_of("+*");
    const auto last = parseValue(rest.substr(0, sign));
    RETURN_IF_FAILED(last);
    const auto step = sign == std::string_view::npos ? 1 : parseValue(rest.substr(sign + 1));
    RETURN_IF_FAILED(step);
    const bool multiplies = rest.contains('*');
    if (*last < *first || (multiplies ? *first <= 0 || *step <= 1 : *step <= 0))
        return fail(Tr::translate("\"{}\" does not rise from its first value to its last", text));
    for (int turn = 0; values.size() <= mostPoints; ++turn) {
        const double value = multiplies ? *first * std::pow(*step, turn) : *first + *step * turn;
        // Twelve digits hide the error of steps like 0.1.
        values.push_back(
            value == std::trunc(value) ? value : parseNumber<double>(std::format("{:.12g}", value)).value_or(value));
        if (values.back() > *last) {
            values.pop_back();
            return {};
        }
    }
    return tooManyPoints();
}

struct Trial {
    Sweep::Point point;
    /// The written rows that have no price, and why the first has none.
    std::set<std::size_t> unpricedRows;
    std::string errorReason;
};

Trial tryValues(const KernelEstimate& base, double l2HitRatio, const ParameterValues& values) {
    Trial trial;
    std::string& fault = trial.point.fault;
    Diagnostics diagnostics;
    const auto priced = priceKernel(base.kernel, base.model, l2HitRatio, values, diagnostics);
    if (!priced) {
        fault = priced.error().text();
        return trial;
    }
    if (const auto error = std::ranges::find(diagnostics.entries(), Severity::Error, &Diagnostic::severity);
        error != diagnostics.entries().end()) {
        fault = error->text();
        return trial;
    }
    for (std::size_t row = 0; row < priced->rows.size(); ++row)
        if (!priced->prices[row].cycles && trial.unpricedRows.insert(priced->unrolled.originOf(row)).second &&
            trial.errorReason.empty())
            trial.errorReason =
                Tr::translate("no price at line {}: {}", priced->table().lines[row], priced->prices[row].errorReason);
    const KernelProgram program(*priced);
    if (program.execution.blocked.empty())
        trial.point.cycles = program.length();
    for (const KernelFault& found : findFaults(program))
        if (fault.empty() && found.kind != "unmatched_post")
            fault = found.message;
    if (priced->rows.empty())
        fault = Tr::translate("it has no instructions");
    return trial;
}

Result<> checkAxes(const KernelEstimate& base, std::vector<SweepAxis>& axes) {
    const auto& known = base.unrolled.parameters;
    if (known.empty())
        return fail(Tr::translate(
            "the kernel has no parameters; add a row like PARAM tile = 4096, and use the name in its cells"));
    if (axes.empty() || axes.size() > 2)
        return fail(Tr::translate("a sweep varies one or two parameters"));
    std::size_t points = 1;
    for (SweepAxis& axis : axes) {
        const auto parameter = std::ranges::find(known, upperCased(axis.parameter),
                                                 [](const KernelParameter& each) { return upperCased(each.name); });
        if (parameter == known.end())
            return fail(
                Tr::translate("the kernel has no PARAM named \"{}\"; it has {}", axis.parameter,
                              std::string(std::from_range, known | std::views::transform(&KernelParameter::name) |
                                                               std::views::join_with(std::string_view(", ")))));
        axis.parameter = parameter->name;
        points *= axis.values.size();
    }
    if (axes.size() == 2 && axes[0].parameter == axes[1].parameter)
        return fail(Tr::translate("the two parameters of a sweep must differ"));
    return points > mostPoints ? tooManyPoints() : Result<>();
}

} // namespace

Result<std::vector<double>> parseSweepValues(std::string_view text) {
    std::string list = narrowed(text);
    std::ranges::replace(list, ';', ',');
    std::vector<double> values;
    for (const auto part : list | std::views::split(','))
        if (const std::string_view range = trimmed(std::string_view(part)); !range.empty())
            RETURN_IF_FAILED(appendRange(range, values));
    if (values.empty())
        return fail(Tr::translate("a parameter to sweep needs values, like 1024..16384*2"));
    std::ranges::sort(values);
    values.erase(std::ranges::unique(values).begin(), values.end());
    return values;
}

ParameterValues Sweep::valuesAt(std::size_t point) const {
    ParameterValues values;
    for (const auto& [axis, value] : std::views::zip(axes, points[point].values))
        values[axis.parameter] = value;
    return values;
}

std::string Sweep::verdict() const {
    if (!best)
        return Tr::translate("No point gives a sound kernel.");
    std::string text = Tr::translate("Best:");
    for (const auto& [axis, value] : std::views::zip(axes, points[*best].values))
        text += Tr::translate(" {} = {},", axis.parameter, formatValue(value));
    return Tr::translate("{} with an ideal cost of {}{}.", text, isAtLeast ? Tr::translate("at least ") : "",
                         Tr::translatePlural("{} cycle", *points[*best].cycles));
}

Result<Sweep> sweepKernel(const KernelEstimate& base, double l2HitRatio, std::vector<SweepAxis> axes,
                          const JobContext& job) {
    RETURN_IF_FAILED(checkAxes(base, axes));
    Sweep sweep{.axes = std::move(axes), .clock = {TimeKind::Modelled, base.model->hertz}};
    const std::vector<double>& inner = sweep.axes.front().values;
    std::vector<Trial> trials(inner.size() * (sweep.axes.size() == 2 ? sweep.axes.back().values.size() : 1));
    std::mutex progress;
    std::size_t done = 0;
    parallelFor(trials.size(), [&](std::size_t index) {
        if (job.isCancelled())
            return;
        ParameterValues values;
        for (const KernelParameter& parameter : base.unrolled.parameters)
            if (parameter.isOverridden)
                values[parameter.name] = parameter.value;
        std::vector<double> own;
        own.reserve(sweep.axes.size());
        for (const SweepAxis& axis : sweep.axes)
            own.push_back(values[axis.parameter] =
                              axis.values[own.empty() ? index % inner.size() : index / inner.size()]);
        trials[index] = tryValues(base, l2HitRatio, values);
        trials[index].point.values = std::move(own);
        const std::scoped_lock lock(progress);
        job.report(static_cast<double>(++done) / static_cast<double>(trials.size()));
    });
    if (job.isCancelled())
        return cancelled();

    // A row that loses its price at some points would make just those look fast.
    std::optional<std::size_t> fewestUnpriced;
    for (const Trial& trial : trials)
        if (trial.point.cycles)
            fewestUnpriced = std::min(fewestUnpriced.value_or(SIZE_MAX), trial.unpricedRows.size());
    sweep.isAtLeast = fewestUnpriced > 0U;
    for (Trial& trial : trials) {
        Sweep::Point& point = sweep.points.emplace_back(std::move(trial.point));
        if (point.cycles && trial.unpricedRows.size() > fewestUnpriced) {
            point.fault = trial.errorReason;
            point.cycles.reset();
        }
        if (point.fault.empty() && (!sweep.best || point.cycles < sweep.points[*sweep.best].cycles))
            sweep.best = sweep.points.size() - 1;
    }
    return sweep;
}

Table sweepTable(const std::shared_ptr<const Sweep>& sweep) {
    Table table{.rowCount = sweep->points.size()};
    for (const SweepAxis& axis : sweep->axes)
        table.columns.push_back({axis.parameter, axis.parameter, ColumnType::Count});
    table.columns.append_range(std::array<TableColumn, 3>{{{"cycles", Tr::translate("Cycles"), ColumnType::Count},
                                                           {"time_ns", Tr::translate("Time"), ColumnType::Duration},
                                                           {"status", Tr::translate("Status")}}});
    table.cell = [sweep](std::size_t row, std::size_t column) -> Cell {
        const Sweep::Point& point = sweep->points[row];
        if (column < point.values.size())
            return point.values[column];
        if (column == point.values.size())
            return cellOf(point.cycles);
        if (column == point.values.size() + 1)
            return point.cycles ? ticksCell(sweep->clock, *point.cycles) : Cell();
        if (!point.fault.empty())
            return point.fault;
        return row == sweep->best ? "best" : "ok";
    };
    return table;
}

} // namespace npuscope
