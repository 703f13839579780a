#include "core/importers/msprof/metric_keys.h"

#include "core/base/text.h"
#include "core/io/csv_numbers.h"

#include <QString>

#include <algorithm>
#include <array>

namespace npuscope::msprof {
namespace {

constexpr auto metricPrefixes =
    std::to_array<std::string_view>({"aic_", "aiv_", "aicore_", "total_cycles", "total_time", "mac_", "vec_", "scalar_",
                                     "mte1_", "mte2_", "mte3_", "fixpipe_", "icache_", "cube_", "memory_bound"});

} // namespace

std::optional<std::string> toMetricKey(std::string_view name) {
    const std::string text = narrowed(name);
    const std::size_t unitStart = std::min(text.find('('), text.size());
    std::string key = QString::fromStdString(text.substr(0, unitStart))
                          .simplified()
                          .toLower()
                          .replace(' ', '_')
                          .replace('-', '_')
                          .toStdString();
    if (std::ranges::none_of(metricPrefixes, [&](std::string_view prefix) { return key.starts_with(prefix); }))
        return std::nullopt;
    const std::string unit = text.substr(unitStart);
    for (const std::string_view known : {"(us)", "(GB/s)", "(KB)"})
        if (upperCased(unit) == upperCased(known))
            return key.append(known);
    return key + unit;
}

DatabaseMetric describeDatabaseMetric(std::string_view name) {
    constexpr double nanosecondsPerMicrosecond = 1000;
    if (name == "aic_total_time" || name == "total_time")
        return {"aicore_time(us)", nanosecondsPerMicrosecond};
    if (name == "aiv_total_time")
        return {"aiv_time(us)", nanosecondsPerMicrosecond};
    if (name.ends_with("_time"))
        return {std::string(name) + "(us)", nanosecondsPerMicrosecond};
    return {std::string(name)};
}

} // namespace npuscope::msprof
