#include "app/gui/view_toolbar.h"

#include "widgets/state/task_text.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QLineEdit>

namespace npuscope {

ViewToolbar::ViewToolbar(ViewState& state, Session& session, QWidget* leading, QWidget* parent)
    : QToolBar(tr("Toolbar"), parent), m_state(state), m_session(session) {
    setObjectName("toolbar");
    setMovable(false);
    addWidget(leading);
    addSeparator();
    addRunChoice("run", tr("Show"), &Document::runs, &Settings::run);
    addRunChoice("variant", tr("Graph"), &Document::variants, &Settings::variant);
    QComboBox* unit = addChoice("unit", tr("Unit"));
    unit->addItems({tr("time"), tr("cycles"), tr("ticks")});
    unit->setToolTip(tr("Cycles are core cycles at the chip's clock. Ticks are the file's own count."));
    m_colourBy = addChoice("colourBy", tr("Colour"));
    m_colourBy->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_colourBy->setMinimumContentsLength(6);
    m_colourBy->view()->setMinimumWidth(30 * fontMetrics().averageCharWidth());
    QComboBox* labelBy = addChoice("labelBy", tr("Label"));
    labelBy->addItems({tr("name"), tr("task id"), tr("subgraph id")});
    const qsizetype timeless = actions().size();
    addClock();
    addHitRatio();
    // A graph or a listing has no use for these, and needs the room for its own choices.
    state.watch(this, Change::Document, [this, parts = actions().sliced(timeless)] {
        for (QAction* part : parts)
            part->setVisible(!m_state.isOpen() || m_state.view().trace().clock().kind != TimeKind::Order);
    });

    connect(unit, &QComboBox::activated, this, [this](int index) {
        m_state.editOptions([index](ViewOptions& options) { options.unit = TimeUnit{index}; });
    });
    connect(labelBy, &QComboBox::activated, this, [this](int index) {
        m_state.editOptions([index](ViewOptions& options) { options.labelBasis = LabelBasis{index}; });
    });
    connect(m_colourBy, &QComboBox::activated, this, [this] {
        m_state.editOptions([this](ViewOptions& options) {
            options.colourBasis = ColourBasis::parse(m_colourBy->currentData().toString().toStdString());
        });
    });
    state.watch(this, Change::Document, [this] { listColourings(); });
    state.watch(this, Change::Options, [this, unit, labelBy] {
        const ViewOptions& options = m_state.view().options;
        unit->setCurrentIndex(std::to_underlying(options.unit));
        labelBy->setCurrentIndex(std::to_underlying(options.labelBasis));
        m_colourBy->setCurrentIndex(m_colourBy->findData(qText(options.colourBasis.text())));
        for (QComboBox* choice : {unit, labelBy, m_colourBy})
            choice->setEnabled(m_state.isOpen());
        if (m_state.isOpen() && m_state.view().trace().clock().kind == TimeKind::Order)
            unit->setEnabled(false);
    });
}

QComboBox* ViewToolbar::addChoice(const char* name, const QString& label) {
    auto* choice = new QComboBox;
    choice->setObjectName(name);
    choice->setAccessibleName(label);
    addWidget(new QLabel("  " + label + ' '));
    addWidget(choice);
    return choice;
}

/// It is there only while the document has such a choice.
void ViewToolbar::addRunChoice(const char* name, const QString& label, Choice Document::* choice,
                               std::string Settings::* setting) {
    QComboBox* box = addChoice(name, label);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMaxVisibleItems(30);
    connect(box, &QComboBox::activated, this, [this, box, setting] {
        m_session.changeSettings(
            [setting, text = box->currentText().toStdString()](Settings& settings) { settings.*setting = text; });
    });
    const auto showCurrent = [this, box, choice, parts = actions().last(2)] {
        constexpr qsizetype mostLetters = 22;
        const Choice shown = m_state.isOpen() ? *m_state.view().document.*choice : Choice();
        box->clear();
        for (const std::string& each : shown.names)
            box->addItem(qText(each));
        box->setCurrentIndex(static_cast<int>(shown.chosen));
        box->setMinimumContentsLength(std::min(box->currentText().size(), mostLetters));
        box->setToolTip(escaped(box->currentText().toStdString()).prepend("<nobr>"));
        box->view()->setMinimumWidth(box->view()->sizeHintForColumn(0) + 3 * fontMetrics().averageCharWidth());
        for (QAction* part : parts)
            part->setVisible(shown.names.size() > 1);
    };
    m_state.watch(this, Change::Document, showCurrent);
    connect(&m_session, &Session::failed, this, showCurrent);
}

void ViewToolbar::addClock() {
    QComboBox* clock = addChoice("clock", tr("Clock"));
    clock->setEditable(true);
    clock->setCompleter(nullptr);
    clock->setInsertPolicy(QComboBox::NoInsert);
    clock->setMinimumContentsLength(15);
    const auto showCurrent = [this, clock] {
        const Clock source = m_state.isOpen() ? m_state.view().document->sourceClock : Clock();
        const bool isGuess = source.source == RateSource::Assumed;
        clock->clear();
        clock->setEnabled(isGuess);
        clock->setToolTip(isGuess ? tr("The file does not state how fast it counts. Choose a rate, or type one.")
                                  : tr("This input has a known unit of time."));
        if (!isGuess)
            return clock->addItem(m_state.isOpen() && source.hertz != nanosecondsPerSecond
                                      ? qText(formatFrequency(source.hertz))
                                      : tr("from the file"));
        clock->addItems({tr("%1 (assumed)").arg(qText(formatFrequency(source.hertz))), tr("50 MHz (910B)"),
                         tr("1 GHz (950)"), tr("1.8 GHz (simulator)")});
        if (const auto hertz = m_state.settings().clockHertz)
            clock->setEditText(qText(formatFrequency(*hertz)));
    };
    const auto apply = [this, clock, showCurrent] {
        const auto hertz = parseFrequency(clock->currentText().section('(', 0, 0).toStdString());
        if (!hertz) {
            Q_EMIT m_session.failed(qText(hertz.error().message));
            return showCurrent();
        }
        const auto requested = clock->currentText() == clock->itemText(0) ? std::nullopt : std::optional(*hertz);
        m_session.changeSettings([requested](Settings& settings) { settings.clockHertz = requested; });
    };
    connect(clock, &QComboBox::activated, this, apply);
    connect(clock->lineEdit(), &QLineEdit::returnPressed, this, apply);
    m_state.watch(this, Change::Document, showCurrent);
}

void ViewToolbar::addHitRatio() {
    auto* ratio = new QDoubleSpinBox;
    ratio->setObjectName("l2HitRatio");
    ratio->setAccessibleName(tr("L2 hit ratio"));
    ratio->setToolTip(tr("The share of GM→L1 loads and of stores to GM that hit the L2 cache. The curves were measured "
                         "at 1.\nA kernel row's own cache_hit_ratio comes first."));
    ratio->setRange(0, 1);
    ratio->setSingleStep(0.1);
    ratio->setKeyboardTracking(false);
    addWidget(new QLabel("  " + tr("L2 hit ratio") + ' '));
    addWidget(ratio);
    connect(ratio, &QDoubleSpinBox::valueChanged, this, [this](double value) {
        m_session.changeSettings([value](Settings& settings) { settings.l2HitRatio = value; });
    });
    m_state.watch(this, Change::Settings, [this, ratio] {
        const QSignalBlocker blocker(ratio);
        ratio->setValue(m_state.settings().l2HitRatio);
    });
}

void ViewToolbar::listColourings() {
    using Kind = ColourBasis::Kind;
    const auto add = [this](const QString& title, const ColourBasis& basis) {
        m_colourBy->addItem(title, qText(basis.text()));
    };
    m_colourBy->clear();
    add(tr("name"), {Kind::Name});
    add(tr("core type"), {Kind::LaneKind});
    add(tr("batch"), {Kind::Batch});
    add(tr("duration"), {Kind::Duration});
    if (!m_state.isOpen())
        return;
    const auto listKeys = [trace = m_state.view().document->trace](const JobContext&) {
        constexpr std::size_t mostKeys = 500;
        std::vector<std::string> keys;
        for (const StringId key : trace->attributes().keys() | std::views::take(mostKeys))
            keys.emplace_back(trace->text(key));
        std::ranges::sort(keys, naturalLess, upperCased);
        return keys;
    };
    m_keysJob.start(listKeys, [this, add](const std::vector<std::string>& keys) {
        m_colourBy->insertSeparator(m_colourBy->count());
        for (const std::string& key : keys)
            add(qText(key), {Kind::Attribute, key});
        m_colourBy->setCurrentIndex(m_colourBy->findData(qText(m_state.view().options.colourBasis.text())));
    });
}

} // namespace npuscope
