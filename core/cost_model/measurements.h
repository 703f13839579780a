#pragma once

#include "core/cost_model/curve.h"
#include "core/io/input_file.h"
#include "core/model/diagnostics.h"

#include <map>

namespace npuscope {

/// A row of chips.csv.
struct ChipProperty {
    std::string chip;
    std::string property;
    std::string key;
    double value;
    std::string source;
};

/// A curve's measured points, with the corrections that their notes ask for. Moves are still in GiB/s.
struct MeasuredCurve {
    /// Without knots.
    Curve curve;
    /// Rates by x; more than one where a size was measured again.
    std::map<double, std::vector<double>> rates;
    /// The clock of the benchmark run, where its time and cycles were both recorded.
    std::optional<double> benchmarkHertz;
};

struct Measurements {
    /// By chip, and then by a key of no other meaning.
    std::map<std::string, std::map<std::string, MeasuredCurve>> curves;
    std::vector<ChipProperty> properties;
};

/// Adds a table of measurements or properties, told by its columns. False if the file is neither.
Result<bool> readMeasurements(const InputFile& file, Measurements& measurements, Diagnostics& diagnostics);

} // namespace npuscope
