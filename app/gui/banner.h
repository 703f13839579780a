#pragma once

#include <QToolBar>

#include <functional>

class QLabel;
class QPushButton;

namespace npuscope {

/// A message across the top of the window, which stays until it is closed or replaced.
class Banner : public QToolBar {
    Q_OBJECT

public:
    enum class Tone { Error, Attention };

    explicit Banner(QWidget* parent = nullptr);

    void showMessage(Tone tone, const QString& message, const QString& offer = {}, std::function<void()> onOffer = {});
    QString message() const;

private:
    QWidget* m_body;
    QLabel* m_text;
    QPushButton* m_offer;
    std::function<void()> m_onOffer;
};

} // namespace npuscope
