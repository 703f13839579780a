#include "core/io/json_tree.h"
#include "core/workspace/workspace.h"
#include "tests/support/ascend_fixtures.h"
#include "tests/support/suite.h"

using namespace npuscope;
using namespace npuscope::test;

class MigrationTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void lanesAndSelectionOfTheFirstReleaseAreFound() {
        const TemporaryDirectory scratch;
        for (const auto& [file, rank] : {std::pair("a.json", 1), {"b.json", 0}})
            scratch.write(std::string("job/") + file, std::format(R"({{"distributedInfo":{{"rank":{0}}},"traceEvents":[
                {{"ph":"X","cat":"kernel","name":"gemm{0}","pid":2,"tid":7,"ts":0,"dur":5}},
                {{"ph":"X","cat":"cpu_op","name":"mm","pid":9,"tid":9,"ts":0,"dur":5}}]}})",
                                                                  rank));
        const DocumentPtr document = loadPath(scratch.path("job"));
        QVERIFY(
            saveWorkspace(scratch.path("w.npuscope"), *document, PersistentViewState::initialFor(*document->trace)));
        Json stored = Json::parse(readFile(scratch.path("w.npuscope")));
        stored["view"]["lanes"]["pinned"] = {"a.json / Process 2 / Thread 7", "gone.json / Process 2 / Thread 7"};
        stored["view"]["lanes"]["hidden"] = {"b.json / Process 9 / Thread 9"};
        stored["view"]["lanes"]["collapsed"] = {"b.json"};
        stored["view"]["selection"] = {{"record", 0}, {"name", "gemm1"}};

        const OpenedWorkspace opened = openWorkspace(scratch.write("w.npuscope", stored.dump())).value();
        const Trace& trace = *opened.document.trace;
        CHECK_EQ(opened.view.lanes.pinned.size(), 1);
        CHECK_EQ(trace.pathOf(opened.view.lanes.pinned.front()), "Rank 1 / Process 2 / Stream 7");
        CHECK_EQ(trace.pathOf(*opened.view.lanes.hidden.begin()), "Rank 0 / Process 9 / Thread 9");
        CHECK_EQ(trace.pathOf(*opened.view.lanes.collapsed.begin()), "Rank 0");
        CHECK_EQ(trace.nameOf(opened.view.selection.value()), "gemm1");
    }
};

const bool isRegistered = registerSuite<MigrationTest>();

#include "migration_test.moc"
