#include "app/cli/input_options.h"

#include "core/base/text.h"
#include "core/importers/loader.h"
#include "core/model/time_format.h"
#include "core/workspace/workspace.h"

#include <unistd.h>

#include <chrono>
#include <print>

namespace npuscope {
namespace {

/// A percentage that appears once the work has taken a moment, and is wiped at the end.
class ProgressLine {
public:
    ProgressLine() = default;
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine() {
        if (m_isShown)
            std::fputs("\r\x1b[K", stderr);
    }

    void show(double share) {
        if (!m_isTerminal || std::chrono::steady_clock::now() < m_next)
            return;
        m_next = std::chrono::steady_clock::now() + interval;
        m_isShown = true;
        std::print(stderr, "\rreading: {:.0f}%", 100 * share);
    }

private:
    static constexpr std::chrono::milliseconds interval{300};

    bool m_isTerminal = isatty(STDERR_FILENO) != 0;
    bool m_isShown = false;
    std::chrono::steady_clock::time_point m_next = std::chrono::steady_clock::now() + interval;
};

/// With no sign of equality, all is the value.
std::pair<std::string, std::string> splitAssignment(std::string_view text, std::size_t sign) {
    if (sign == std::string_view::npos)
        return {{}, std::string(text)};
    return {std::string(trimmed(text.substr(0, sign))), std::string(trimmed(text.substr(sign + 1)))};
}

/// Cycles and ticks are refused, since their rates are not known before the load.
Result<std::int64_t> parseOffset(const std::string& text) {
    const auto nanoseconds = TimeFormat(Clock{}, 0, nanosecondsPerSecond, TimeUnit::Time).parse(text);
    if (!nanoseconds || upperCased(text).find_first_of("CT") != std::string::npos)
        return fail(std::format("\"{}\" is not an offset; write it like 1.5ms, -80us or 200ns", text));
    return *nanoseconds;
}

} // namespace

Option InputOptions::pathsOption(bool isRequired) {
    return {"PATH", &paths, "Files, folders or archives", isRequired};
}

Option InputOptions::clockOption() {
    return {"--clock", &clock,
            "Tick rate of a file that does not state one, such as 50MHz or 1GHz (default: inferred)"};
}

std::vector<Option> InputOptions::pricingOptions() {
    return {
        {"--model", &model, "Chip model file made by calibrate (default: the built-in 910B1)"},
        {"--chip", &chip, "Another chip, such as 910B3: its clock, and its own curves where it has any"},
        {"--set", &parameters, "Give a kernel's PARAM another value, as in tile=4096"},
        {"--l2-hit-ratio", &l2HitRatio, "From 0 to 1, for moves that give none (default: 1, as measured)"},
        {"--encoding", &encoding,
         "Of a CSV with no byte order mark and of the names in an archive, such as GBK (default: UTF-8)"},
    };
}

std::vector<Option> InputOptions::partOptions() {
    return {
        {"--choose", &chosenFiles,
         "Read another of a part's files, as in \"Rank 1=task_time.csv\"; with no part, for all"},
        {"--offset", &offsets, "Add this to a part's times in place of the automatic offset, as in \"Rank 1=-80us\""},
        {"--all-metrics", &readsAllMetrics, "Read a database's per-task metrics however many there are"},
    };
}

std::vector<Option> InputOptions::runOptions() {
    return {
        {"--run,--stage,--case", &run, "Which stage of a graph dump or case of a checker log to read; info lists them"},
        {"--rewrite",
         &variant,
         "Of a collective's graph (default: original)",
         false,
         {"original", "parallel", "bilateral"}},
        {"--collective", &collective, "What a collective is meant to compute, such as AllReduce (default: inferred)"},
    };
}

std::vector<Option> InputOptions::graphOptions() {
    return {pathsOption(), {"--stage", &run, "Which stage of a dump to read (default: Build); info lists them"}};
}

std::vector<Option> InputOptions::allOptions(bool needsPaths) {
    std::vector options{pathsOption(needsPaths), clockOption()};
    options.append_range(pricingOptions());
    options.append_range(partOptions());
    options.append_range(runOptions());
    return options;
}

Result<Settings> InputOptions::settings(Settings base) const {
    if (!clock.empty()) {
        const auto hertz = parseFrequency(clock);
        RETURN_IF_FAILED(hertz);
        base.clockHertz = *hertz;
    }
    base.l2HitRatio = l2HitRatio.value_or(base.l2HitRatio);
    if (std::isnan(base.l2HitRatio) || base.l2HitRatio < 0 || base.l2HitRatio > 1)
        return fail("--l2-hit-ratio must be from 0 to 1");
    if (!model.empty())
        base.modelFile = model;
    for (const auto& [given, setting] : {std::pair(&chip, &base.chip),
                                         {&encoding, &base.encoding},
                                         {&run, &base.run},
                                         {&variant, &base.variant},
                                         {&collective, &base.collective}})
        if (!given->empty())
            *setting = *given;
    base.readsAllMetrics |= readsAllMetrics;
    for (const std::string& parameter : parameters) {
        const auto [name, text] = splitAssignment(parameter, parameter.find('='));
        const auto value = parseNumber<double>(text);
        if (name.empty() || !value || !std::isfinite(*value))
            return fail("--set needs a name and a number, as in tile=4096");
        base.kernelParameters[name] = *value;
    }
    for (const std::string& choice : chosenFiles) {
        const auto [part, file] = splitAssignment(choice, choice.find('='));
        base.chosenFiles[part] = file;
    }
    for (const std::string& offset : offsets) {
        const auto [part, time] = splitAssignment(offset, offset.rfind('='));
        if (part.empty())
            return fail("--offset needs a part and a time, as in \"Rank 1=-80us\"; info lists the parts");
        const auto nanoseconds = parseOffset(time);
        RETURN_IF_FAILED(nanoseconds);
        base.offsetsNs[part] = *nanoseconds;
    }
    return base;
}

Result<DocumentPtr> InputOptions::load(const std::vector<std::filesystem::path>& inputs) const {
    return loadWithProgress(inputs, [this](Settings base) { return settings(std::move(base)); });
}

Result<DocumentPtr> loadWithProgress(const std::vector<std::filesystem::path>& paths,
                                     const SettingsOverride& applyOptions) {
    ProgressLine progress;
    const JobContext job{.onProgress = [&](double share) { progress.show(share); }};
    auto document =
        paths.size() == 1 && isWorkspace(paths.front())
            ? openWorkspace(paths.front(), job, applyOptions).transform([](OpenedWorkspace opened) {
                  return std::move(opened.document);
              })
            : applyOptions({}).and_then([&](const Settings& settings) { return loadDocument({paths, settings}, job); });
    RETURN_IF_FAILED(document);
    return std::make_shared<const Document>(std::move(*document));
}

} // namespace npuscope
