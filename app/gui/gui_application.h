#pragma once

#include <QApplication>

namespace npuscope {

/// The Qt application, for the window or for painting pictures.
class GuiApplication {
public:
    enum class Display { Needed, NotUsed };

    explicit GuiApplication(Display display);

    /// Whether a window could be shown.
    static bool hasDisplay();

private:
    int m_argc = 1;
    std::array<char, 9> m_name{"npuscope"};
    std::array<char*, 2> m_argv{m_name.data(), nullptr};
    std::optional<QApplication> m_application;
};

} // namespace npuscope
