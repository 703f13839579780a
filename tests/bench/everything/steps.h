#pragma once

#include "core/model/document.h"

#include <filesystem>
#include <string>
#include <vector>

namespace npuscope::bench {

/// One thing that a user can ask for, and what it cost.
struct Step {
    std::string name;
    double milliseconds = 0;
    /// Of all threads. Other work on the machine hardly moves it, so growth is judged by this.
    double cpuMilliseconds = 0;
    /// The longest time for which the window did not answer.
    double stallMilliseconds = 0;
};

/// Each of these leaves out what does not apply to the input. `scratch` is a folder for what they write.
std::vector<Step> timeSubcommands(const std::filesystem::path& input, const std::filesystem::path& scratch);
std::vector<Step> timeTables(const std::shared_ptr<const Document>& document, const std::filesystem::path& scratch);
/// Needs a `GuiApplication`.
std::vector<Step> timeWindow(const std::filesystem::path& input);

} // namespace npuscope::bench
