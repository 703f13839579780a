#pragma once

#include "app/cli/command.h"
#include "app/cli/diagnostic_output.h"
#include "core/analysis/statistics/trace_tables.h"

namespace npuscope {

/// The inputs and settings that subcommands share.
struct InputOptions {
    std::vector<std::filesystem::path> paths;
    std::string clock;
    std::filesystem::path model;
    std::string chip;
    std::optional<double> l2HitRatio;
    std::string encoding;
    /// Each is "PART=FILE", or a file alone.
    std::vector<std::string> chosenFiles;
    /// Each is "PART=TIME".
    std::vector<std::string> offsets;
    /// Each is "NAME=VALUE".
    std::vector<std::string> parameters;
    bool readsAllMetrics = false;
    std::string run;
    std::string variant;
    std::string collective;

    Option pathsOption(bool isRequired = true);
    Option clockOption();
    /// The chip model, the L2 hit ratio, a kernel's parameters and the text encoding.
    std::vector<Option> pricingOptions();
    /// Each part's file and offset, and a database's metrics.
    std::vector<Option> partOptions();
    /// Which run and rewrite to read, and what a collective is meant to compute.
    std::vector<Option> runOptions();
    /// The paths and the stage: all that a compiled graph needs.
    std::vector<Option> graphOptions();
    std::vector<Option> allOptions(bool needsPaths = true);

    /// `base`, with what the options say.
    Result<Settings> settings(Settings base = {}) const;
    /// Shows progress if standard error is a terminal.
    Result<DocumentPtr> load() const { return load(paths); }
    Result<DocumentPtr> load(const std::vector<std::filesystem::path>& inputs) const;
};

/// Gives the settings to load with, from the defaults or from those that a workspace saved.
using SettingsOverride = std::function<Result<Settings>(Settings)>;

/// `paths` may be one workspace, which stands for its inputs and settings.
Result<DocumentPtr> loadWithProgress(const std::vector<std::filesystem::path>& paths,
                                     const SettingsOverride& applyOptions);

} // namespace npuscope
