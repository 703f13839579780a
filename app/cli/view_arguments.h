#pragma once

#include "app/cli/input_options.h"
#include "core/workspace/workspace.h"

namespace npuscope {

/// The options that say which part of a trace to show, and how.
struct ViewArguments {
    std::string from;
    std::string to;
    std::vector<std::string> lanes;
    std::string search;
    std::string unit;
    std::string colourBy;
    std::string labelBy;
    std::string arrows;
    std::string grouping;
    std::string graphStyle;
    std::string around;
    std::optional<std::int64_t> depth;
    std::vector<std::string> unfolded;
    bool showsSyncNodes = false;
    bool foldsQuietRuns = false;
    bool showsGaps = false;
    bool hidesEmpty = false;

    std::vector<Option> options();
    /// Changes the view by what was given. A range or lanes become its area.
    Result<> applyTo(PersistentViewState& view, const Document& document) const;
};

} // namespace npuscope
