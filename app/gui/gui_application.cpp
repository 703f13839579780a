#include "app/gui/gui_application.h"

#include <QIcon>

#include <print>

namespace npuscope {

GuiApplication::GuiApplication(Display display) {
    if (display == Display::NotUsed) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        qunsetenv("QT_QPA_PLATFORMTHEME");
        qunsetenv("DISPLAY");
        // The offscreen platform warns of a missing desktop, which on a server is no news.
        qInstallMessageHandler([](QtMsgType type, const QMessageLogContext&, const QString& message) {
            if (type == QtCriticalMsg || type == QtFatalMsg)
                std::println(stderr, "{}", message.toStdString());
        });
    }
    m_application.emplace(m_argc, m_argv.data());
    QApplication::setOrganizationName("npuscope");
    QApplication::setApplicationName("npuscope");
    QApplication::setApplicationVersion(NPUSCOPE_VERSION);
    QApplication::setDesktopFileName("org.npuscope.npuscope");
    if (display == Display::Needed)
        QApplication::setWindowIcon(QIcon(":/icons/npuscope.svg"));
}

bool GuiApplication::hasDisplay() {
    return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                               [](const char* name) { return !qEnvironmentVariableIsEmpty(name); });
}

} // namespace npuscope
