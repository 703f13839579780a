#include "widgets/panes/analysis/summary_pane.h"

#include "core/model/limitations.h"
#include "widgets/panes/analysis/charts.h"
#include "widgets/render/text_picture.h"
#include "widgets/state/task_text.h"

#include <QBoxLayout>
#include <QEvent>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBrowser>

namespace npuscope {
namespace {

constexpr qsizetype longestSentence = 1000;
constexpr int margin = 2;

/// A number stays on one line with its unit.
QString sentence(const std::string& text) {
    static const QRegularExpression unit("(?<=\\d) (?=([nµm]?s|cycles|ticks)\\b)");
    return escaped(qText(text).replace(unit, QChar(QChar::Nbsp)).toStdString(), longestSentence);
}

QString paragraph(const QString& html, const char* style = "") {
    return QStringLiteral("<p style='margin:7px 6px 0 6px; %1'>%2</p>").arg(style, html);
}

} // namespace

SummaryPane::SummaryPane(AnalysisState& state, QWidget* parent)
    : Pane(parent), m_state(state), m_text(new QTextBrowser(this)) {
    m_text->setObjectName("summaryText");
    m_text->setAccessibleName(tr("Summary"));
    m_text->setOpenLinks(false);
    m_text->setFrameShape(QFrame::NoFrame);
    m_text->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_text->setWordWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    m_text->document()->setDocumentMargin(margin);
    m_text->installEventFilter(this);
    QWidget* scope = makeScopeBox(state);
    scope->setObjectName("summaryScope");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(scope);
    column->addWidget(m_text);

    connect(m_text, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
        if (const auto* results = m_state.results())
            m_state.showEvidence(results->summary.advice.at(link.toString().toUInt()));
    });
    connect(&state, &AnalysisState::resultsChanged, this, &SummaryPane::refresh);
    connect(&state, &AnalysisState::statusChanged, this, &SummaryPane::refresh);
    refresh();
}

Picture SummaryPane::picture() {
    return makeTextPicture(*m_text);
}

std::vector<Pane::NamedTable> SummaryPane::tables() const {
    const auto* results = m_state.results();
    if (!results || results->summary.advice.empty())
        return {};
    return {{tr("Summary"), analysis::adviceTable(results->run, m_state.viewState().view().format())}};
}

/// The chart is an image in the text, so that the two scroll together.
bool SummaryPane::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Resize || event->type() == QEvent::PaletteChange)
        QMetaObject::invokeMethod(this, &SummaryPane::refresh, Qt::QueuedConnection);
    return Pane::eventFilter(watched, event);
}

void SummaryPane::refresh() {
    const auto* results = m_state.results();
    if (!results)
        return m_text->setHtml(paragraph(m_state.status(), "color:#858585"));
    const analysis::Summary& summary = results->summary;
    const Document& document = *results->run->scope.document();
    const std::vector<std::string> limitations = describeLimitations(document);
    // Lost data comes before the figures that it spoils, and assumptions after them.
    const std::size_t lossCount = describeDataLoss(document).size();
    QString html;
    for (const std::string& loss : limitations | std::views::take(lossCount))
        html += paragraph(sentence(loss), "background-color:#fdf0d5; color:#1c1f24");
    html += paragraph(sentence(summary.headline));
    const PictureOptions options{
        .width = std::max(100, m_text->width() - 2 * margin - m_text->verticalScrollBar()->sizeHint().width()),
        .scale = devicePixelRatioF(),
        .theme = Theme::of(palette(), font())};
    const auto chart = renderPicture(breakdownChart(summary.chart, m_state.viewState().view().format()), options);
    if (chart)
        html += QStringLiteral("<p style='margin:0'><img src='chart' width='%1'></p>").arg(*options.width);
    for (const auto& [index, advice] : std::views::enumerate(summary.advice))
        html += paragraph(
            QStringLiteral("<a href='%1' style='text-decoration:none'><b>%2. %3</b></a><br>%4")
                .arg(QString::number(index), QString::number(index + 1), escaped(advice.title), sentence(advice.text)));
    for (const std::string& assumption : limitations | std::views::drop(lossCount))
        html += paragraph(sentence(assumption));
    if (!summary.caveat.empty())
        html += paragraph(sentence(summary.caveat), "color:#858585");
    const int scroll = m_text->verticalScrollBar()->value();
    if (chart)
        m_text->document()->addResource(QTextDocument::ImageResource, QUrl("chart"), *chart);
    m_text->setHtml(html);
    m_text->verticalScrollBar()->setValue(scroll);
}

} // namespace npuscope
