#pragma once

#include "core/analysis/costs/cost_tables.h"
#include "widgets/tables/table_pane.h"

class QTabBar;

namespace npuscope {

/// A tab of the cost pane.
class CostTab : public Pane {
    Q_OBJECT

public:
    using Pane::Pane;

    /// Whether it has anything to show for this document, which may be null.
    virtual bool appliesTo(const Document*) const { return true; }
    /// The price whose curve belongs beside the tab.
    virtual std::optional<Price> currentPrice() const { return std::nullopt; }
    /// With `plot` beneath, unless that is null.
    virtual Picture pictureWith(const QImage&) { return picture(); }

Q_SIGNALS:
    void priceChanged();
};

/// Hides the other tabs.
void showOnly(QTabBar& bar, std::span<const int> tabs);

/// A `CostView` under its caption, whose current row follows the selection.
class CostViewTab : public CostTab {
    Q_OBJECT

public:
    CostViewTab(ViewState& state, const QString& title, QWidget* parent = nullptr);

    TableView& tableView() const { return m_pane->tableView(); }
    const CostView& costs() const { return m_costs; }

    std::optional<Price> currentPrice() const override;
    Picture pictureWith(const QImage& plot) override;
    std::vector<NamedTable> tables() const override { return m_pane->tables(); }

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

    ViewState& state() const { return m_state; }
    /// `source` is the document whose clock the table counts in; null for the open one.
    void showCosts(CostView costs, DocumentPtr source = {});
    void showCaption(const QString& caption) { showCosts({.caption = caption.toStdString()}); }

private:
    TimeFormat format() const;
    void followSelection();
    void setSpotlit(bool isOn);

    ViewState& m_state;
    TablePane* m_pane;
    CostView m_costs;
    DocumentPtr m_source;
    bool m_isSpotlit = false;
};

/// Some of the `costReports`, one at a time. It works one out only when it is seen, unless it is eager.
class ReportTab : public CostViewTab {
    Q_OBJECT

public:
    struct Entry {
        std::string_view report;
        QString title;
    };
    enum class Timing { Eager, WhenShown };

    ReportTab(ViewState& state, const QString& title, std::vector<Entry> entries, Timing timing,
              QWidget* parent = nullptr);

    bool appliesTo(const Document* document) const override;

protected:
    void showEvent(QShowEvent* event) override;

private:
    void listReports();
    void refresh();

    std::vector<Entry> m_entries;
    Timing m_timing;
    QTabBar* m_choice;
    bool m_isStale = false;
    LatestJob m_job;
};

} // namespace npuscope
