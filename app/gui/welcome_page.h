#pragma once

#include <QWidget>

#include <filesystem>

class QGridLayout;

namespace npuscope {

struct Openable;

/// What the timeline's place shows with nothing open: a drop zone, the samples and the recent files.
class WelcomePage : public QWidget {
    Q_OBJECT

public:
    explicit WelcomePage(QWidget* parent = nullptr);

Q_SIGNALS:
    void openRequested(const std::vector<std::filesystem::path>& paths);
    void browseRequested();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void addList(QGridLayout& grid, int column, const QString& heading, const std::vector<Openable>& entries);
};

} // namespace npuscope
