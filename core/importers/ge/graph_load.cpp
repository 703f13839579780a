#include "core/importers/ge/graph_load.h"

#include "core/base/translation.h"
#include "core/importers/ge/graph_importers.h"
#include "core/importers/ge/graph_tasks.h"

#include <format>
#include <set>

namespace npuscope::ge {
namespace {

struct StageFile {
    Candidate candidate;
    StageName parts;
    std::string name;

    /// A dump's Build stage, then a finished model, then the latest stage.
    auto merit() const {
        const bool isBuild = parts.stage == "Build";
        const bool isFinal = isBuild || parts.stage.empty();
        return std::tuple(isBuild, isFinal, isFinal ? 0 : parts.sequence, -(candidate.importer - importers().data()),
                          candidate.size);
    }
};

/// In the order of compilation, each with the shortest name that is its own.
std::vector<StageFile> listStages(std::vector<Candidate> files) {
    std::vector<StageFile> stages;
    stages.reserve(files.size());
    for (Candidate& file : files) {
        StageName parts = StageName::parse(file.file.fileName()).value_or({});
        stages.push_back({std::move(file), std::move(parts)});
    }
    std::ranges::stable_sort(stages, {}, [](const StageFile& stage) {
        return std::tie(stage.candidate.folder, stage.parts.sequence, stage.candidate.importer);
    });
    const auto namesOf = [](const StageFile& stage) {
        const auto& [sequence, graph, name] = stage.parts;
        const std::string plain = name.empty() ? stage.candidate.name : name;
        const std::string placed = graph.empty() ? plain : std::format("{} (graph {})", plain, graph);
        return std::array{plain, placed, stage.candidate.name, stage.candidate.file.displayName()};
    };
    std::map<std::pair<std::size_t, std::string>, int> uses;
    for (const StageFile& stage : stages)
        for (const auto& [level, name] : std::views::enumerate(namesOf(stage)))
            ++uses[{level, name}];
    for (StageFile& stage : stages)
        for (const auto& [level, name] : std::views::enumerate(namesOf(stage)))
            if (stage.name.empty() && uses[{level, name}] == 1)
                stage.name = name;
    return stages;
}

/// A dump writes each stage in two forms. The ge_onnx one adds nothing.
void dropTwins(std::vector<Candidate>& files) {
    const auto keyOf = [](const Candidate& file) {
        const StageName name = StageName::parse(file.file.fileName()).value_or({.stage = file.name});
        return std::tuple(file.folder, name.sequence, name.stage);
    };
    std::set<std::invoke_result_t<decltype(keyOf), Candidate>> protos;
    for (const Candidate& file : files)
        if (file.importer->format == "ge-proto")
            protos.insert(keyOf(file));
    std::erase_if(files, [&](const Candidate& file) {
        return file.importer->format == "ge-onnx" && !file.isNamedByUser && protos.contains(keyOf(file));
    });
}

GraphStage stageOf(const StageFile& file) {
    const auto read = [source = file.candidate.file, format = file.candidate.importer->format](const JobContext& job) {
        TraceBuilder records;
        Diagnostics diagnostics;
        return readGraph(source, format, records, diagnostics, job).transform_error([&](Error error) {
            return source.makeError(std::move(error)).error();
        });
    };
    return {file.name,
            {file.parts.stage, file.candidate.file.fileName()},
            file.candidate.isNamedByUser,
            read,
            file.candidate.file.path()};
}

} // namespace

Result<> loadGraphs(std::vector<Candidate> files, bool hasTimelines, ImportContext& import) {
    if (files.empty())
        return {};
    dropTwins(files);
    const std::vector listed = listStages(std::move(files));
    std::vector stages(std::from_range, listed | std::views::transform(stageOf));
    const Result<std::size_t> chosen = import.settings.run.empty()
                                           ? std::ranges::max_element(listed, {}, &StageFile::merit) - listed.begin()
                                           : findStage(stages, import.settings.run);
    RETURN_IF_FAILED(chosen);
    const Candidate& file = listed[*chosen].candidate;
    const Result<> outcome = import.readSource(file.file, file.importer->format, [&](Diagnostics& diagnostics) {
        return readGraph(file.file, file.importer->format, import.builder, diagnostics, import.job)
            .transform([&](CompiledGraph graph) {
                const auto open = std::make_shared<OpenGraph>(std::move(graph));
                if (const std::string_view advice = open->graph.stageAdvice(); !advice.empty())
                    diagnostics.notice(advice);
                hasTimelines ? joinProfile(*open, import.builder, diagnostics) : layOutInSteps(*open, import.builder);
                if (stages.size() > 1)
                    import.runs = {{std::from_range, stages | std::views::transform(&GraphStage::name)}, *chosen};
                open->stages = std::move(stages);
                open->shownStage = *chosen;
                import.annexes.put(open);
            });
    });
    if (outcome || outcome.error().cancelled || file.isNamedByUser || !hasTimelines)
        return outcome;
    import.diagnostics.add({Severity::Warning, Tr::translate("it was passed over: ") + outcome.error().message, 1,
                            file.file.displayName(), outcome.error().position});
    return {};
}

} // namespace npuscope::ge
