#include "core/base/translation.h"
#include "core/collective/graph_trace.h"
#include "core/collective/rewrites.h"
#include "core/importers/hccl/dumps.h"
#include "core/importers/hccl/hccl_importers.h"
#include "core/importers/hccl/log_lines.h"
#include "core/importers/hccl/test_log.h"
#include "core/importers/hccl/vm_log.h"

#include <format>

namespace npuscope::hccl {
namespace {

Result<CheckerOutput> readLog(const InputFile& file, ImportContext& import, Diagnostics& diagnostics) {
    CheckerOutput output;
    TestLogReader tests(output, diagnostics);
    VmLogReader vm(output, diagnostics);
    const auto readLine = [&](std::string_view line, std::uint32_t number) {
        return VmLogReader::recognises(line) ? vm.read(line, number) : tests.read(line, number);
    };
    RETURN_IF_FAILED(readLogLines(file, readLine, diagnostics, import.job));
    tests.finish();
    vm.finish();
    return output;
}

void makeNamesUnique(CheckerOutput& output) {
    std::map<std::string, int> uses;
    for (Case& entry : output.cases) {
        if (!entry.listing)
            continue;
        if (const int use = ++uses[entry.name]; use > 1)
            entry.name += std::format(" #{}", use);
        output.listings[*entry.listing].name = entry.name;
    }
}

/// "450 cases (36 with an error from HCCL's checker)", or nothing if all have a listing.
std::string describeUnlisted(const CheckerOutput& output) {
    std::size_t count = 0;
    std::size_t failed = 0;
    for (const Case& entry : output.cases) {
        count += entry.listing ? 0 : 1;
        failed += !entry.listing && entry.checker.passed == false ? 1 : 0;
    }
    return count == 0 ? ""
                      : Tr::translate("{} ({} with an error from HCCL's checker)",
                                      Tr::translatePlural("{} case", count), failed);
}

/// By its whole name, by a part that only one name has, or by its number from 1.
Result<std::size_t> findListing(const CheckerOutput& output, const std::string& wanted) {
    constexpr std::size_t mostNamed = 10;
    std::vector<std::size_t> matches;
    std::string names;
    for (std::size_t index = 0; index < output.listings.size(); ++index) {
        const std::string& name = output.listings[index].name;
        if (name == wanted || parseNumber<std::size_t>(wanted) == index + 1)
            return index;
        if (name.contains(wanted))
            matches.push_back(index);
        if (index < mostNamed)
            names += std::format("{}{}", index > 0 ? ", " : "", name);
    }
    if (std::ranges::contains(output.cases, wanted, &Case::name))
        return fail(Tr::translate("the case \"{}\" lists no tasks; these do: {}", wanted, names));
    if (matches.size() == 1)
        return matches.front();
    return fail(Tr::translate("{} is named \"{}\"; there are: {}{}",
                              matches.empty() ? Tr::translate("no listing") : Tr::translate("more than one listing"),
                              wanted, names, output.listings.size() > mostNamed ? Tr::translate(", and more") : ""));
}

/// The first that fails, since that is what the user came for; but not one with nothing to draw.
std::size_t firstToShow(std::span<const CheckResult> reviews) {
    return std::ranges::min_element(reviews, {},
                                    [](const CheckResult& review) {
                                        return std::pair(review.run.tasks == 0, review.run.verdict() != Verdict::Fail);
                                    }) -
           reviews.begin();
}

bool readsOverRdma(const TaskGraph& graph) {
    return std::ranges::any_of(graph.nodes, [&](const Node& node) {
        return node.moveCount > 0 && graph.texts[node.protocol] == "RDMA" &&
               graph.movesOf(node).front().source.rank != graph.queues[node.queue].rank;
    });
}

void applyRewrite(CheckedLog& log, ImportContext& import, Diagnostics& diagnostics) {
    const Listing& listing = log.listing();
    Choice& variants = import.variants;
    variants.names = {"original", "parallel", "bilateral"};
    if (listing.isDump)
        std::erase(variants.names, "original");
    const std::string& wanted = import.settings.variant;
    if (const auto found = std::ranges::find(variants.names, wanted); found != variants.names.end())
        variants.chosen = found - variants.names.begin();
    else if (!wanted.empty())
        diagnostics.warn(
            Tr::translate("there is no {} graph in this file, so the {} one is shown", wanted, variants.names.front()));

    if (variants.chosen > 0 && !listing.isDump)
        log.rewritten = parallelise(listing.graph);
    if (variants.names[variants.chosen] != "bilateral")
        return;
    log.rewritten = makeBilateral(log.shownGraph());
    if (readsOverRdma(listing.graph))
        diagnostics.warn(
            Tr::translate("HCCL's bilateral rewrite rejects a Read over RDMA; it is mirrored here like any other"));
}

Result<> show(CheckerOutput output, ImportContext& import, Diagnostics& diagnostics) {
    const auto wanted = Collective::parse(import.settings.collective);
    RETURN_IF_FAILED(wanted);
    const std::string unlisted = describeUnlisted(output);
    if (output.listings.empty())
        return fail(Tr::translate("it lists no tasks{}. A system test prints them after checker.EnableTaskPrint(), and "
                                  "hccl_vm once its checker has run",
                                  unlisted.empty() ? "" : Tr::translate(" for any of its ") + unlisted));
    if (!unlisted.empty())
        diagnostics.notice(
            Tr::translate("there is no listing to check for {}; the table \"cases\" has their verdicts", unlisted));
    // A check takes time and memory for each rank, however few of them have tasks.
    constexpr std::size_t mostRanksInAll = 2'000'000;
    const auto rankCountOf = [](const Listing& listing) { return std::size_t{listing.graph.rankCount}; };
    if (std::ranges::fold_left(output.listings | std::views::transform(rankCountOf), 0, std::plus()) > mostRanksInAll)
        return fail(Tr::translate("its listings together have more than the limit of {}",
                                  Tr::translatePlural("{} rank", mostRanksInAll)));
    makeNamesUnique(output);
    const auto log = std::make_shared<CheckedLog>(std::move(output));
    for (Listing& listing : log->output.listings) {
        log->reviews.push_back(reviewListing(listing, *wanted, import.job));
        import.runs.names.push_back(listing.name);
        if (import.job.isCancelled())
            return cancelled();
    }
    const auto shown =
        import.settings.run.empty() ? firstToShow(log->reviews) : findListing(log->output, import.settings.run);
    RETURN_IF_FAILED(shown);
    import.runs.chosen = log->shown = *shown;
    applyRewrite(*log, import, diagnostics);
    buildTrace(*log, import.builder);
    import.annexes.put(log);
    return {};
}

template <Result<CheckerOutput> (*Read)(const InputFile&, ImportContext&, Diagnostics&)>
Result<> readAndShow(const InputFile& file, ImportContext& import, Diagnostics& diagnostics) {
    return Read(file, import, diagnostics).and_then([&](CheckerOutput output) {
        return show(std::move(output), import, diagnostics);
    });
}

bool isLog(const FileHead& head) {
    const std::string text = decodedText(head.bytes);
    return TestLogReader::recognises(text) || VmLogReader::recognises(text);
}

bool isDotDump(const FileHead& head) {
    return decodedText(head.bytes).contains("digraph v3_task_graph");
}

/// A MessagePack map, whose keys are each behind a byte that gives their length.
bool isInsightDump(const FileHead& head) {
    const std::string& bytes = head.bytes;
    const bool isMap = !bytes.empty() && ((bytes.front() & 0xf0) == 0x80 || bytes.front() == '\xde');
    return isMap && (bytes.contains("\247data_id") || bytes.contains("\253graph_model")) &&
           (bytes.contains("\245edges") || bytes.contains("\245nodes") || bytes.contains("\245lanes"));
}

} // namespace

std::vector<Importer> checkerImporters() {
    return {
        {"hccl-insight", Tr::markForTranslation("insight dumps of HCCL's checker"), isInsightDump,
         readAndShow<readInsightDump>, SourcePriority::Standalone},
        {"hccl-dot", Tr::markForTranslation("its TaskGraph .dot files"), isDotDump, readAndShow<readDotDump>,
         SourcePriority::Standalone},
        {"hccl-log", Tr::markForTranslation("its test logs and hccl_vm logs"), isLog, readAndShow<readLog>,
         SourcePriority::Standalone},
    };
}

} // namespace npuscope::hccl
