#include "core/collective/checked_log.h"
#include "core/collective/communication.h"
#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"

#include <set>

using namespace npuscope;
using namespace npuscope::test;

namespace {

Lines split(const std::string& text) {
    return text | std::views::split(';') | std::ranges::to<Lines>();
}

std::size_t countErrors(const Json& run, std::string_view kind) {
    return std::ranges::count_if(run["findings"], [&](const Json& finding) {
        return finding["severity"] == "error" && finding["kind"] == kind;
    });
}

std::shared_ptr<const hccl::CheckedLog> logOf(const std::string& name, const std::string& rewrite = {}) {
    return load({{corpus("collective/" + name)}, {.variant = rewrite}})->annexes.find<hccl::CheckedLog>();
}

/// Each node with its lane and each arc, by the checker's ids. A log gives none for the start and end of a CCU task.
std::set<std::string> describeGraph(const hccl::TaskGraph& graph) {
    const auto nameOf = [&](hccl::NodeId id) {
        const hccl::Node& node = graph.nodes[id];
        const bool isBoundary = node.role == hccl::Role::CcuStart || node.role == hccl::Role::CcuEnd;
        return std::format("{}:{}@{}.{}", std::to_underlying(node.role), isBoundary ? 0 : node.number, graph.rankOf(id),
                           graph.queues[node.queue].ccuQueue);
    };
    std::set<std::string> lines;
    for (const auto [from, to] : graph.allArcs())
        lines.insert(nameOf(from) + " " + nameOf(to));
    return lines;
}

} // namespace

class CollectiveCorpusTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { SKIP_WITHOUT_CORPUS(); }

    void everyListingHasItsCountsAndVerdict() {
        const std::map<std::string, std::string> kinds{
            {"deadlock", "deadlock"}, {"memory", "memory_conflict"}, {"unmatched", "unmatched_post"}};
        std::size_t checked = 0;
        for (const std::string folder : {"collective/", "collective/written/"}) {
            for (TableRow row : readTable(corpus(folder + "MANIFEST.tsv"))) {
                if (row["format"].starts_with('G') || row["file"].ends_with("decoded.json"))
                    continue;
                const Json runs = runNpuscope({"check", corpus(folder + row["file"]), "--json"}).json()["runs"];
                CHECK_EQ(runs.size(), split(row["verdict"]).size());
                for (std::size_t index = 0; index < runs.size(); ++index, ++checked) {
                    const Json& run = runs[index];
                    for (const char* key : {"ranks", "queues", "tasks", "pairs"})
                        if (row[key] != "not listed")
                            CHECK_EQ(row["file"] + key + run[key].dump(), row["file"] + key + split(row[key])[index]);
                    const std::string verdict = split(row["verdict"])[index];
                    const bool isPartial =
                        row["format"].contains('C') || row["format"][0] == 'D' || row["format"] == "E";
                    const std::string passing = isPartial ? "incomplete" : "pass";
                    CHECK_EQ(run["verdict"].get<std::string>(), verdict == "pass" ? passing : "fail");
                    QVERIFY(verdict == "pass" || countErrors(run, kinds.at(verdict.substr(0, verdict.find(' ')))) > 0);
                    if (row["notes"].contains("data flow = ") && verdict != "deadlock")
                        CHECK_CONTAINS(row["notes"], "data flow = " + run["collective"].get<std::string>() + "(");
                }
            }
        }
        CHECK_EQ(checked, 17);
    }

    void everyLeftoverPostIsNamed() {
        const Json run =
            runNpuscope({"check", corpus("collective/st_log/reducescatter_16rank_unmatched_post.log"), "--json"})
                .json()["runs"][0];
        CHECK_EQ(countErrors(run, "unmatched_post"), 16);
        CHECK_EQ(run["findings"][0]["tasks"][0].get<std::string>(), "LocalPostTo (rank 0, queue 5, index 15)");
        CHECK_EQ(run["findings"][16]["severity"].get<std::string>(), "notice");
    }

    void theSuiteHasTheCheckersVerdictForEachCase() {
        std::map<std::string, int> counts;
        const auto log = logOf("st_log/suite_first_part.log");
        for (const hccl::Case& entry : log->output.cases) {
            ++counts[entry.testResult];
            ++counts[entry.checker.reason.substr(0, 15)];
            counts["pass"] += entry.checker.passed == true ? 1 : 0;
        }
        CHECK_EQ(std::tuple(counts["OK"], counts["FAILED"], counts["pass"], counts["memory conflict"],
                            counts["unmatched local"]),
                 std::tuple(444, 8, 415, 5, 8));
        CHECK_EQ(loadPath(corpus("collective/st_log/reducescatter_16rank_ok.log"))->trace->span().length(), 164);
    }

    void eachRankHasItsMicrocode() {
        const auto log = logOf("hccl_vm/ccu_allreduce_2rank.log");
        CHECK_EQ(log->output.microcode.size(), 2);
        for (const auto& [rank, program] : std::views::enumerate(log->output.microcode))
            CHECK_EQ(std::pair(program.rank, program.instructions.size()), rank, 169);
        CHECK_EQ(log->output.listings[1].launches.at(1).back().instructionCount, 142);
    }

    void theRewritesGiveWhatTheManifestSays() {
        const auto dump = logOf("written/ccu_allgather_insight");
        CHECK_EQ(describeGraph(dump->shownGraph()).size(), 114);
        QVERIFY(describeGraph(logOf("written/ccu_allgather_hccl_vm.log", "parallel")->shownGraph()) ==
                describeGraph(dump->shownGraph()));
        QVERIFY(describeGraph(logOf("written/ccu_allgather_TaskGraph.dot")->shownGraph()) ==
                describeGraph(dump->shownGraph()));
        CHECK_EQ(logOf("written/ccu_allgather_loopgroup.log", "parallel")->shownGraph().queues.size(), 3 * (1 + 8));
        CHECK_EQ(logOf("written/ccu_allgather_loopgroup.log", "bilateral")->shownGraph().queues.size(),
                 3 * (1 + 8 + 2));
        for (const char* name : {"st_log/alltoallv_4rank_ok.log", "st_log/reducescatter_16rank_ok.log"}) {
            const auto log = logOf(name, "bilateral");
            const hccl::TaskGraph& graph = log->shownGraph();
            QVERIFY(findDepths(graph.nodes.size(), graph.allArcs()).cycle.empty());
            const hccl::VerificationResult outcome = judge(replay(graph).value(), {}).value();
            QVERIFY(std::ranges::all_of(outcome.ranges, &hccl::VerificationResult::Range::isRight));
        }
    }

    void everyCommunicationFileHasItsEntries() {
        for (TableRow row : readTable(corpus("collective/MANIFEST.tsv"))) {
            if (!row["format"].starts_with("G (comm"))
                continue;
            const TemporaryDirectory scratch;
            const DocumentPtr document =
                loadPath(scratch.write("alone.json", readFile(corpus("collective/" + row["file"]))));
            const hccl::CommunicationFile& file = *document->annexes.find<hccl::CommunicationFiles>()->files.at(0);
            CHECK_CONTAINS(row["notes"], std::format(": {} collective and {} p2p entries", file.collectiveEntries,
                                                     file.pointToPointEntries));
        }
    }

    void twoRanksHaveTheirTasksPairsAndLinks() {
        const DocumentPtr document =
            load({{corpus("collective/msprof/level1_rank0"), corpus("collective/msprof/level1_rank1")}});
        const Trace& trace = *document->trace;
        std::size_t planes = 0;
        std::size_t tasks = 0;
        for (const LaneId lane : trace.laneIds()) {
            planes += trace.lane(lane).kind == LaneKind::Plane ? 1 : 0;
            tasks += trace.lane(lane).kind == LaneKind::Plane ? trace.content(lane).tasks.size() : 0;
        }
        const auto joinsRanks = [&](const Edge& edge) {
            return edge.kind == EdgeKind::Sync &&
                   trace.lane(*trace.laneOf(edge.from)).group != trace.lane(*trace.laneOf(edge.to)).group;
        };
        CHECK_EQ(std::tuple(planes, tasks, std::ranges::count_if(trace.edges().all(), joinsRanks)), 2 * 8, 2 * 296,
                 2 * 16);
        const hccl::Communication communication = hccl::Communication::of(*document).value();
        CHECK_EQ(communication.links.size(), 2 * 8);
        CHECK_CONTAINS(communication.remarks[1], "Slowest rank: 1");
        for (const auto& operation : communication.operations)
            QVERIFY(trace.pathOf(*trace.laneOf(operation.task.value()))
                        .starts_with(std::format("Rank {}", operation.rank)));
    }

    void subGroupsAreMappedToTheirRanks() {
        LoadRequest request;
        for (int rank = 0; rank < 4; ++rank)
            request.paths.push_back(corpus(std::format("collective/msprof/job4_rank{}", rank)));
        std::map<std::pair<std::int64_t, std::int64_t>, std::int64_t> megabytes;
        for (const auto& link : hccl::Communication::of(*load(request)).value().links)
            megabytes[{link.source, link.target.value()}] = std::llround(link.bytes / 1e6);
        CHECK_EQ((std::vector{megabytes[{2, 3}], megabytes[{2, 0}], megabytes[{2, 1}]}),
                 std::vector<std::int64_t>{1127, 639, 0});
    }
};

const bool isRegistered = registerSuite<CollectiveCorpusTest>();

#include "collective_corpus_test.moc"
