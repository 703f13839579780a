#include "tests/support/shell.h"

#include <QCoreApplication>

namespace npuscope::test {

ProgramRun runNpuscopeIn(const TemporaryDirectory& scratch, const std::vector<std::string>& arguments,
                         const std::string& setup) {
    std::vector<std::string> words{"-c", R"(cd "$0" && )" + setup + R"( && exec "$@")", scratch.path(),
                                   QCoreApplication::applicationDirPath().toStdString() + "/npuscope"};
    words.append_range(arguments);
    return runProgram("sh", words);
}

} // namespace npuscope::test
