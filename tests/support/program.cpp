#include "tests/support/program.h"

#include <QCoreApplication>
#include <QProcess>

namespace npuscope::test {

ProgramRun runProgram(const std::string& program, const std::vector<std::string>& arguments) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* variable : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
        environment.remove(variable);
    QStringList words;
    for (const std::string& argument : arguments)
        words << QString::fromStdString(argument);
    QProcess process;
    process.setProcessEnvironment(environment);
    process.start(QString::fromStdString(program), words);
    const bool exited = process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit;
    return {exited ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

ProgramRun runNpuscope(const std::vector<std::string>& arguments) {
    return runProgram(QCoreApplication::applicationDirPath().toStdString() + "/npuscope", arguments);
}

} // namespace npuscope::test
