#include "core/importers/kernel_importer.h"

#include "core/base/translation.h"
#include "core/importers/instructions/board_importer.h"
#include "core/importers/instructions/mskpp_importer.h"
#include "core/importers/instructions/simulator_importer.h"
#include "core/importers/loader.h"
#include "core/io/csv_splitter.h"
#include "core/kernel/kernel.h"

#include <QStringDecoder>

namespace npuscope {
namespace {

/// Measurements and msKPP's statistics also have an instruction column.
bool isKernelHeader(const CsvHeader& header) {
    return Kernel::isHeader(header) && !header.findAny({"rate_bytes_per_cycle", "rate_ops_per_cycle", "Duration(us)"});
}

bool recognises(const FileHead& head) {
    return head.hasCsvHeader(isKernelHeader);
}

KernelFileForm formOf(const InputFile& file, const CsvHeader& header, const std::string& encoding) {
    const std::string head = file.head(64 << 10).value_or("");
    KernelFileForm form;
    if (const auto marked = QStringConverter::encodingForData(head)) {
        form.encoding = QStringConverter::nameForEncoding(*marked);
        form.hasByteOrderMark = true;
    } else if (!encoding.empty()) {
        form.encoding = encoding;
    }
    const std::string text = QString(QStringDecoder(form.encoding.c_str()).decode(head)).toStdString();
    form.endsLinesWithReturn = text.contains("\r\n");
    CsvSplitter splitter(header.separator());
    splitter.split(text, true);
    for (const CsvRow& row : splitter.rows()) {
        if (isKernelHeader({row.cells, header.separator()}))
            break;
        form.titleRows.emplace_back(row.cells.begin(), row.cells.end());
    }
    return form;
}

Result<> read(const InputFile& file, ImportContext& import, Diagnostics& diagnostics) {
    constexpr std::size_t mostRows = 10'000'000;
    constexpr std::size_t mostCells = 300'000'000;
    const auto kernel = std::make_shared<Kernel>();
    const CsvHandler handler{
        isKernelHeader,
        [&](const CsvHeader& header) -> Result<> {
            if (const auto name = header.repeatedName())
                return fail(Tr::translate("two columns are named \"{}\"", *name));
            kernel->header = header;
            kernel->form = formOf(file, header, import.settings.encoding);
            return {};
        },
        [&](const CsvRow& row) -> Result<> {
            if (kernel->rowCount() == mostRows || kernel->cells.size() >= mostCells)
                return fail(Tr::translate("it has more than the limit of {} or {}",
                                          Tr::translatePlural("{} instruction", mostRows),
                                          Tr::translatePlural("{} cell", mostCells)));
            return kernel->add(row);
        },
    };
    RETURN_IF_FAILED(readCsv(file, handler, diagnostics, import.settings.encoding, import.job));
    if (kernel->rowCount() == 0)
        return fail(Tr::translate("it has a header and no instructions"));
    import.kernel = kernel;
    return {};
}

} // namespace

std::vector<Importer> instructionImporters() {
    std::vector<Importer> list = instructions::simulatorImporters();
    list.push_back(instructions::mskppImporter());
    list.append_range(instructions::boardImporters());
    return list;
}

Result<Document> withKernel(Document document, const std::shared_ptr<const Kernel>& kernel) {
    const KernelEstimate& before = *document.kernel;
    const auto column = kernel->find(KernelColumn::Name);
    for (const KernelParameter& parameter : before.unrolled.parameters) {
        const std::string_view written = before.kernel->cell(parameter.row, before.kernel->find(KernelColumn::Name));
        if (parameter.isOverridden &&
            !std::ranges::contains(std::views::iota(std::size_t{0}, kernel->rowCount()), written,
                                   [&](std::size_t row) { return kernel->cell(row, column); }))
            std::erase_if(document.settings.kernelParameters,
                          [&](const auto& setting) { return upperCased(setting.first) == upperCased(parameter.name); });
    }
    document.kernel = std::make_shared<KernelEstimate>(kernel);
    return withSettings(document, document.settings);
}

std::vector<Importer> costImporters() {
    return {{"kernel-csv", Tr::markForTranslation("kernel descriptions (a CSV with an \"instruction\" column)"),
             recognises, read, SourcePriority::Standalone}};
}

} // namespace npuscope
