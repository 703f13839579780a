#pragma once

#include <optional>
#include <string>

namespace npuscope::msprof {

/// The attribute key of a hardware counter column, however `name` is cased or spaced: "aic_mte2_time(us)" for
/// "AIC MTE2 TIME (US)". Empty if `name` is not a counter.
std::optional<std::string> toMetricKey(std::string_view name);

/// How a row of TASK_PMU_INFO becomes the attribute that the CSV files have.
struct DatabaseMetric {
    std::string key;
    double divisor = 1;
};

/// A database has times in nanoseconds, and names them with no unit.
DatabaseMetric describeDatabaseMetric(std::string_view name);

} // namespace npuscope::msprof
