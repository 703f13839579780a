#include "tests/support/suite.h"

#ifdef QT_WIDGETS_LIB
#include <QApplication>
#endif
#include <QTemporaryDir>

#include <filesystem>
#include <map>
#include <print>

namespace npuscope::test {
namespace {

auto& suites() {
    static std::map<std::string, std::function<std::unique_ptr<QObject>()>> byName;
    return byName;
}

} // namespace

bool addSuite(std::string_view file, std::function<std::unique_ptr<QObject>()> make) {
    return suites().emplace(std::filesystem::path(file).stem(), std::move(make)).second;
}

} // namespace npuscope::test

int main(int argc, char** argv) { // NOLINT(bugprone-exception-escape)
    const auto& suites = npuscope::test::suites();
    if (argc < 2 || !suites.contains(argv[1])) {
        std::println(stderr, "Usage, from the project's root: {} SUITE [QT-TEST-OPTION...]\nSuites:", argv[0]);
        for (const auto& [name, make] : suites)
            std::println(stderr, "  {}", name);
        return 2;
    }
    // Tests see no display and none of the user's settings or locale, and properties get the same cases each time.
    const QTemporaryDir home;
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
        qputenv(variable, home.path().toLocal8Bit());
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("LC_ALL", "C.UTF-8");
    qunsetenv("LANGUAGE");
    if (!qEnvironmentVariableIsSet("RC_PARAMS"))
        qputenv("RC_PARAMS", "seed=1");

#ifdef QT_WIDGETS_LIB
    const QApplication application(argc, argv);
#else
    const QCoreApplication application(argc, argv);
#endif
    QCoreApplication::setOrganizationName("npuscope");
    return QTest::qExec(suites.at(argv[1])().get(), argc - 1, argv + 1);
}
