#include "tests/support/analyze_json.h"
#include "tests/support/ascend_fixtures.h"
#include "tests/support/suite.h"

#include <QRegularExpression>

using namespace npuscope;
using namespace npuscope::test;

namespace {

namespace fs = std::filesystem;

/// Every file that may be a capture, and every directory of a job, a rank or a case, relative to the corpus.
std::vector<std::string> listInputs() {
    std::vector<std::string> inputs;
    for (const char* family :
         {"cluster", "cost", "faults", "memory", "msprof", "pypto", "serving", "stacks", "swimlane"}) {
        for (auto entry = fs::recursive_directory_iterator(corpus(family)); entry != fs::recursive_directory_iterator();
             ++entry) {
            const std::string name = entry->path().filename();
            if (entry->is_directory() ? entry.depth() == 0 || name.ends_with("_ascend_pt") : !name.ends_with(".tsv"))
                inputs.push_back(entry->path().lexically_relative(corpus()));
        }
    }
    std::ranges::sort(inputs);
    return inputs;
}

std::int64_t sumKeys(const Json& object, std::initializer_list<const char*> keys) {
    std::int64_t sum = 0;
    for (const char* key : keys)
        sum += object[key].is_null() ? 0 : object[key].get<std::int64_t>();
    return sum;
}

void checkShares(const Json& result, Lines& violations) {
    const Json tables = result.value("tables", Json::object());
    for (const auto& [name, rows] : tables.items())
        for (const Json& row : rows)
            for (const auto& [key, value] : row.items())
                if ((key.ends_with("share") || key == "utilisation") && value.is_number() && (value < 0 || value > 1))
                    violations.push_back(std::format("{}.{} is {}", name, key, value.dump()));
    static const QRegularExpression percentage(R"((-?[\d.]+)%)");
    for (const auto& match : percentage.globalMatch(QString::fromStdString(result["summary"].dump())))
        if (const double percent = match.captured(1).toDouble(); percent < 0 || percent > 100)
            violations.push_back(std::format("the summary says {}%", percent));
}

void checkSums(const Json& result, Lines& violations) {
    const auto expectEqual = [&](std::string_view what, std::int64_t actual, std::int64_t expected) {
        if (std::abs(actual - expected) > 2)
            violations.push_back(std::format("{} sum to {}, not {}", what, actual, expected));
    };
    const std::int64_t span = result["span_ns"];
    const Json& path = result["critical_path"];
    expectEqual("the parts of the path", sumKeys(path, {"compute_ns", "data_wait_ns", "core_wait_ns", "front_gap_ns"}),
                span);
    expectEqual("device and host time", sumKeys(path, {"device_ns", "host_ns"}),
                sumKeys(path, {"compute_ns", "untraced_ns"}));
    if (const Json& idle = result["idle"]; !idle["schedule_ns"].is_null())
        expectEqual("the idle causes", sumKeys(idle, {"schedule_ns", "predecessor_ns", "unknown_ns"}),
                    idle["total_ns"]);
    for (const Json& device : result["overlap"])
        expectEqual("the parts of a window", sumKeys(device, {"computing_ns", "exposed_ns", "free_ns"}),
                    device["window_ns"]);
    for (const Json& finding : result["summary"]["findings"])
        if (finding["at_stake_ns"] > span)
            violations.push_back(std::format("the impact of {} exceeds the span", finding["title"].dump()));
}

/// By name, and so independently of the importers' categories.
void checkBlockedCalls(const Json& result, Lines& violations) {
    static const QRegularExpression notWork(
        R"(^(\w+@)?(aclrt|cuda|hip|cu)?(Device|Stream|Event)?Synchronize|^(EVENT|NOTIFY|CAPTURE|Notify)[ _](WAIT|Wait)|^ProfilerStep#|^WAIT_FLAG)");
    for (const char* table : {"path-names", "kernels", "gains"})
        for (const Json& row : result["tables"].value(table, Json::array()))
            if (row["name"].is_string() && notWork.match(QString::fromStdString(row["name"])).hasMatch())
                violations.push_back(std::format("{} lists {} as work", table, row["name"].dump()));
}

std::int64_t sumDerivedLane(const Trace& trace, std::string_view name) {
    std::int64_t sum = 0;
    for (const LaneId lane : trace.laneIds())
        if (trace.lane(lane).kind == LaneKind::Derived && trace.lane(lane).name == name)
            sum += trace.content(lane).totals.total;
    return sum;
}

} // namespace

class InvariantsCorpusTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { SKIP_WITHOUT_CORPUS(); }

    void everyCaptureIsConsistent() {
        Lines failures;
        int captureCount = 0;
        int vendorOverlapCount = 0;
        for (const std::string& input : listInputs()) {
            const ProgramRun run = runNpuscope({"analyze", "--json", "--top", "0", corpus(input)});
            Lines violations;
            if (run.status < 0 || run.status > 2)
                violations.push_back(std::format("the exit status is {}", run.status));
            if (const Json result = run.out.empty() ? Json::object() : run.json(); result.contains("critical_path")) {
                ++captureCount;
                checkShares(result, violations);
                checkSums(result, violations);
                checkBlockedCalls(result, violations);
                if (result["overlap"].size() == 1 && fs::is_regular_file(corpus(input)))
                    vendorOverlapCount += checkVendorOverlap(input, result["overlap"][0], violations) ? 1 : 0;
            }
            for (const std::string& violation : violations)
                failures.push_back(std::format("{}: {}", input, violation));
        }
        QVERIFY2(failures.empty(), std::format("{}", failures).c_str());
        QVERIFY2(captureCount >= 150 && vendorOverlapCount >= 10,
                 std::format("{} {}", captureCount, vendorOverlapCount).c_str());
    }

    void databaseAgreesWithItsJson_data() {
        QTest::addColumn<QString>("directory");
        QTest::newRow("rank 0") << "cluster/qwen3_pp2_dp2/rank_0_ascend_pt";
        QTest::newRow("rank 2") << "cluster/qwen3_pp2_dp2/rank_2_ascend_pt";
        QTest::newRow("events") << "msprof/events_910b_2026";
    }

    void databaseAgreesWithItsJson() {
        QFETCH(QString, directory);
        const auto entries = fs::recursive_directory_iterator(corpus(directory.toStdString()));
        const auto isTimelineDatabase = [](const std::string& name) {
            return name.contains(".db") && name != "analysis.db";
        };
        const std::string databaseName =
            std::ranges::find_if(entries, isTimelineDatabase,
                                 [](const fs::path& path) { return path.filename().string(); })
                ->path()
                .filename();
        const Json json = analyzeAsJson(corpus(directory.toStdString()));
        const Json database = analyzeAsJson(corpus(directory.toStdString()), {"--choose", databaseName});
        const double tolerance = 0.001 * json["span_ns"].get<double>();
        for (const char* pointer :
             {"/span_ns", "/overlap/0/computing_ns", "/overlap/0/exposed_ns", "/overlap/0/free_ns",
              "/critical_path/device_ns", "/critical_path/host_ns", "/tables/gains/0/predicted_saving_ns"}) {
            const Json::json_pointer key(pointer);
            QVERIFY2(std::abs(json[key].get<double>() - database[key].get<double>()) <= tolerance, pointer);
        }
        CHECK_EQ(listFindingTitles(database), listFindingTitles(json));
    }

    void overlapAgreesWithStepTraceTime() {
        const Json overlap = analyzeAsJson(corpus("cluster/qwen3_pp2_dp2"))["overlap"];
        for (int rank = 0; rank < 4; ++rank) {
            TableRow row =
                readTable(
                    corpus(std::format(
                        "cluster/qwen3_pp2_dp2/rank_{}_ascend_pt/ASCEND_PROFILER_OUTPUT/step_trace_time.csv", rank)))
                    .front();
            for (const auto& [key, column] :
                 {std::pair("computing_ns", "Computing"), {"exposed_ns", "Communication(Not Overlapped)"}})
                QVERIFY2(std::abs(overlap[rank][key].get<double>() - 1000 * std::stod(row[column])) < 10'000, column);
        }
    }

private:
    /// False if the file has no overlap lanes of the profiler's.
    static bool checkVendorOverlap(const std::string& input, const Json& overlap, Lines& violations) {
        constexpr std::int64_t roundingNs = 1'000;
        const auto trace = loadPath(corpus(input))->trace;
        if (sumDerivedLane(*trace, "Computing") == 0)
            return false;
        for (const auto& [key, lane] : {std::pair("computing_ns", "Computing"), {"communication_ns", "Communication"}})
            if (const std::int64_t vendor = sumDerivedLane(*trace, lane);
                std::abs(overlap[key].get<std::int64_t>() - vendor) > roundingNs)
                violations.push_back(
                    std::format("{} is {}, and the profiler's is {}", key, overlap[key].dump(), vendor));
        return true;
    }
};

const bool isRegistered = registerSuite<InvariantsCorpusTest>();

#include "invariants_corpus_test.moc"
