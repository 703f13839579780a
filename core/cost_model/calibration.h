#pragma once

#include "core/cost_model/chip_model.h"
#include "core/model/diagnostics.h"

#include <filesystem>

namespace npuscope {

struct CalibrationRequest {
    /// Holds any of mov.csv, mov_repeat.csv, mmad.csv and vec.csv, and perhaps chips.csv.
    std::filesystem::path folder;
    /// May be empty if the measurements are of one chip, or include the 910B1.
    std::string chip;
    std::string credit;
    double tolerance = 0.005;
};

struct Calibration {
    ChipModel model;
    /// Measured points that were kept.
    std::size_t points = 0;
    std::size_t knots = 0;
    /// The largest relative distance of a kept point from its curve.
    double worstError = 0;
    std::vector<std::filesystem::path> filesRead;
    Diagnostics diagnostics;
};

/// Fits a chip model to measurements. Properties that chips.csv does not give are those of `defaults`.
Result<Calibration> calibrate(const CalibrationRequest& request, const ChipModel& defaults);

/// Fits with the built-in model's defaults, and writes the model to `output`, which must not be one of the tables.
Result<Calibration> calibrateInto(const CalibrationRequest& request, const std::filesystem::path& output);

} // namespace npuscope
