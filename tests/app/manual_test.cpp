#include "tests/support/ascend_fixtures.h"
#include "tests/support/collective_logs.h"
#include "tests/support/files.h"
#include "tests/support/ge_fixtures.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"

#include <QDir>
#include <QProcess>
#include <QRegularExpression>

using namespace npuscope;
using namespace npuscope::test;

/// Holds the manual against the program.
class ManualTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachCommandRuns_data();
    void eachCommandRuns();
    void eachSynopsisHasRealOptions();
    void eachScriptAndLinkLeadsSomewhere();
};

#ifndef Q_MOC_RUN

namespace {

namespace fs = std::filesystem;

QStringList pages() {
    QStringList all = QDir().entryList({"README*.md", "CONTRIBUTING.md"});
    for (const QString& name : QDir("docs").entryList({"*.md"}))
        all << "docs/" + name;
    return all;
}

QString textOf(const QString& page) {
    return QString::fromStdString(readFile(page.toStdString()));
}

QStringList matchesIn(const QString& text, const QString& pattern) {
    QStringList found;
    for (const auto& match : QRegularExpression(pattern, QRegularExpression::MultilineOption).globalMatch(text))
        found << match.captured(1).simplified();
    return found;
}

/// Placeholders are in capitals or brackets, and a bare subcommand is just its name.
bool isSynopsis(const QString& command) {
    static const QRegularExpression placeholder(R"(\[|\b(PATH|FILE|DIR|LOG|KEY|NAME|A B)\b|^npuscope \w+$)");
    return command.contains(placeholder);
}

/// Lines of code blocks less their comments, and code within sentences.
QStringList commandsIn(const QString& page) {
    const QString text = textOf(page);
    QStringList commands = matchesIn(text, "`(npuscope [^`]+)`");
    for (const auto& block : QRegularExpression("```sh\n([^`]*)```").globalMatch(text))
        commands += matchesIn(block.captured(1), "^(npuscope [^#\n]+)");
    return commands;
}

/// The files that the examples name.
void writeExampleInputs(const TemporaryDirectory& folder) {
    fs::copy(sample(""), folder.path(), fs::copy_options::recursive);
    const std::map<std::string, fs::path> copies{
        {"my_ascend_pt", sample("synthetic_training/before/rank0_ascend_pt")},
        {"before", sample("synthetic_training/before")},
        {"after", sample("synthetic_training/after")},
        {"prof", sample("synthetic_training/before")},
        {"run", sample("synthetic_72_cores")},
        {"pypto_run", fixture("costs/pypto")},
        {"dump", sample("synthetic_graph")},
        {"tilefwk_prof_data.json", sample("synthetic_72_cores/tilefwk_prof_data.json")},
        {"_simulate.swim.json", sample("synthetic_72_cores/tilefwk_prof_data.json")},
        {"instructions.csv", sample("synthetic_vector_add/instructions.csv")},
        {"kernel.csv", sample("synthetic_vector_add/instructions.csv")},
    };
    for (const auto& [name, source] : copies)
        fs::copy(source, folder.path(name), fs::copy_options::recursive);
    for (const char* rank : {"0", "1"})
        folder.write(std::format("prof/rank{}_ascend_pt/ASCEND_PROFILER_OUTPUT/task_time.csv", rank),
                     "kernel_name,kernel_type,stream_id,task_time(us),task_start(us)\nAdd,AI_CORE,2,5,10\n");
    folder.write("ge_dump/ge_proto_Build.txt",
                 graphText({opText("conv", "Conv2D", 0), opText("bias", "BiasAdd", 0, {"conv:0"}),
                            opText("relu", "Relu", 0, {"bias:0"})}));
    const auto op = [](const std::string& name, const Lines& inputs) {
        std::string fields = wireBytes(1, name) + wireBytes(2, "Op");
        for (const std::string& input : inputs)
            fields += wireBytes(5, input + ":0");
        return wireBytes(6, fields);
    };
    const std::string graph = wireBytes(1, "g") + op("conv1", {}) + op("bias", {}) + op("add", {"conv1", "bias"}) +
                              op("mul", {"add", "conv1"}) + op("out", {"mul"});
    folder.write("model.om", omBytes({{{0, wireBytes(7, graph)}}}, true));
    folder.write("st.log", testCase("Hccl.ring_test", ListedCollective::ring("AllGather", 4, 1, 64).listing()));
}

/// As a forge makes them: lower case, with hyphens for spaces and no punctuation.
QStringList anchorsOf(const QString& page) {
    static const QRegularExpression punctuation(R"([^\w\- ])", QRegularExpression::UseUnicodePropertiesOption);
    QStringList anchors = matchesIn(textOf(page), "^#+ (.+)$");
    for (QString& anchor : anchors)
        anchor = anchor.toLower().remove(punctuation).replace(' ', '-');
    return anchors;
}

} // namespace

void ManualTest::eachCommandRuns_data() {
    QTest::addColumn<QString>("command");
    QSet<QString> seen;
    for (const QString& page : pages()) {
        for (const QString& command : commandsIn(page)) {
            if (!isSynopsis(command) && !seen.contains(command))
                QTest::newRow(qPrintable(page + ": " + command)) << command;
            seen << command;
        }
    }
    QVERIFY(seen.size() > 25);
}

void ManualTest::eachCommandRuns() {
    QFETCH(QString, command);
    const TemporaryDirectory folder;
    writeExampleInputs(folder);
    const QStringList words = QProcess::splitCommand(command);
    if (const fs::path opened = folder.path(words[1].toStdString()); fs::exists(opened)) {
        WindowDriver user;
        user.drop(opened);
        QVERIFY(user.window.state().isOpen() && user.trace().taskCount() > 0);
        return;
    }
    const ProgramRun run =
        runProgram("env", {"-C", folder.path(), "sh", "-c", std::format("PATH=\"$0:$PATH\"; {}", command.toStdString()),
                           QCoreApplication::applicationDirPath().toStdString()});
    QVERIFY2(run.status == 0, (run.out + run.err).c_str());
    const QStringList outputs = matchesIn(command, R"((?: -o| --preview| >) (\S+))");
    QVERIFY(!outputs.isEmpty() || !run.out.empty() || words[1] == "workflow");
    for (const QString& output : outputs)
        QVERIFY2(readFile(folder.path(output.toStdString())).contains('\n'), qPrintable(output));
}

void ManualTest::eachSynopsisHasRealOptions() {
    for (const QString& page : pages()) {
        for (const QString& command : commandsIn(page).filter(QRegularExpression("^npuscope [a-z]+( |$)"))) {
            if (!isSynopsis(command))
                continue;
            const std::string subcommand = command.section(' ', 1, 1).toStdString();
            const std::string help = runNpuscope({subcommand, "--help"}).out;
            CHECK_CONTAINS(help, "npuscope " + subcommand);
            for (const QString& option : matchesIn(command, R"([ \[](--?[a-z][a-z-]*))"))
                CHECK_CONTAINS(help, option.toStdString());
        }
    }
}

void ManualTest::eachScriptAndLinkLeadsSomewhere() {
    for (const QString& page : pages()) {
        const QString text = textOf(page);
        for (const QString& path : matchesIn(text, R"((?:^|`)((?:packaging|tests|core|widgets|app|\.ci)/[\w/.-]*\w))"))
            QVERIFY2(QFile::exists(path) || QFile::exists(path + ".h"), qPrintable(page + ": " + path));
        for (const QString& link : matchesIn(text, R"(\]\(([^):]+)\))")) {
            const QString file = link.startsWith('#') ? page : QFileInfo(page).dir().filePath(link.section('#', 0, 0));
            QVERIFY2(QFile::exists(file) && (!link.contains('#') || anchorsOf(file).contains(link.section('#', 1))),
                     qPrintable(page + ": " + link));
        }
    }
}

#endif

const bool isRegistered = registerSuite<ManualTest>();

#include "manual_test.moc"
