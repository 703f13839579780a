#include "app/gui/main_window.h"
#include "app/gui/menus.h"
#include "core/base/translation.h"
#include "widgets/state/task_text.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLabel>
#include <QTableWidget>

namespace npuscope {
namespace {

enum PartColumn { Name, File, Reason, Offset, Alignment, ColumnCount };

/// Offsets are times, whatever the view counts in.
TimeFormat offsetFormat() {
    return {};
}

void fillRow(QTableWidget& table, int row, const Part& part, bool mayShift) {
    for (const auto& [column, text] : {std::pair(Name, part.name),
                                       {Reason, part.reason},
                                       {Offset, offsetFormat().exact(part.offsetNs)},
                                       {Alignment, part.alignment}}) {
        auto* item = new QTableWidgetItem(qText(text));
        item->setFlags(Qt::ItemIsEnabled |
                       (column == Offset && mayShift ? Qt::ItemIsEditable | Qt::ItemIsSelectable : Qt::NoItemFlags));
        table.setItem(row, column, item);
    }
    auto* files = new QComboBox;
    files->addItem(qText(part.chosenFile));
    for (const std::string& alternative : part.alternatives)
        files->addItem(qText(alternative));
    table.setCellWidget(row, File, files);
}

/// Only the cells that the user changed, so that the edit leaves other pending changes in place.
Result<Session::SettingsEdit> makeSettingsEdit(const QTableWidget& table, const Document& document) {
    std::map<std::string, std::string> files;
    std::map<std::string, std::optional<std::int64_t>> offsets;
    for (int row = 0; row < table.rowCount(); ++row) {
        const Part& part = document.parts[row];
        if (const int choice = static_cast<const QComboBox*>(table.cellWidget(row, File))->currentIndex(); choice > 0)
            files[part.name] = part.alternatives[choice - 1];
        const std::string text = table.item(row, Offset)->text().trimmed().toStdString();
        if (text.empty()) {
            offsets[part.name] = std::nullopt;
            continue;
        }
        const auto offset = offsetFormat().parse(text);
        RETURN_IF_FAILED(offset);
        if (*offset != part.offsetNs)
            offsets[part.name] = *offset;
    }
    return [files, offsets](Settings& settings) {
        for (const auto& [part, file] : files)
            settings.chosenFiles[part] = file;
        for (const auto& [part, offset] : offsets) {
            if (offset)
                settings.offsetsNs[part] = *offset;
            else
                settings.offsetsNs.erase(part);
        }
    };
}

} // namespace

void showPartsDialog(MainWindow& window) {
    const DocumentPtr document = window.state().view().document;
    const bool mayShift = document->parts.size() > 1;
    QDialog dialog(&window);
    dialog.setWindowTitle(Tr::tr("Ranks and Sources"));
    auto* table = new QTableWidget(static_cast<int>(document->parts.size()), ColumnCount);
    table->setHorizontalHeaderLabels({Tr::tr("Part"), Tr::tr("Read from"), Tr::tr("Why this file"),
                                      Tr::tr("Clock offset"), Tr::tr("How it was found")});
    table->verticalHeader()->hide();
    table->verticalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table->setEditTriggers(QAbstractItemView::AllEditTriggers);
    for (const auto [row, part] : std::views::enumerate(document->parts))
        fillRow(*table, static_cast<int>(row), part, mayShift);
    table->resizeColumnsToContents();
    table->setColumnWidth(File, std::min(table->columnWidth(File), 480));
    for (const int column : {Reason, Alignment})
        table->horizontalHeader()->setSectionResizeMode(column, QHeaderView::Stretch);

    auto* hint = new QLabel(mayShift ? Tr::tr("Type an offset such as -78 us, or empty the cell for the automatic one.")
                                     : QString());
    hint->setTextFormat(Qt::PlainText);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    auto* column = new QVBoxLayout(&dialog);
    for (QWidget* widget : std::initializer_list<QWidget*>{table, hint, buttons})
        column->addWidget(widget);
    dialog.resize(std::min(1150, window.width()), 400);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, [&] {
        buttons->setFocus();
        const auto edit = makeSettingsEdit(*table, *document);
        if (!edit)
            return hint->setText(qText(edit.error().message));
        window.session().changeSettings(*edit);
        dialog.accept();
    });
    dialog.exec();
}

} // namespace npuscope
