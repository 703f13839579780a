#include "core/kernel/kernel_source.h"

#include "core/base/translation.h"
#include "core/cost_model/short_name.h"
#include "core/io/csv_cell.h"

#include <QStringEncoder>

namespace npuscope {
namespace {

/// Most cells are a few short words, which are found here faster than in the pool. A guess is always verified, so one
/// that is left from another pool does no harm.
StringId internQuickly(std::string_view text, StringPool& strings) {
    constexpr int slotBits = 10;
    thread_local std::array<StringId, 1 << slotBits> guesses{};
    const ShortName name(text);
    StringId& guess = guesses[name.hash() >> (64 - slotBits)];
    if (text.size() > 8 || indexOf(guess) >= strings.size() || ShortName(strings[guess]) != name)
        guess = strings.intern(text);
    return guess;
}

} // namespace

Kernel Kernel::emptyCopy() const {
    Kernel copy{header, form};
    for (const StringId id : idsBelow<StringId>(strings.size()))
        copy.strings.intern(strings[id]);
    return copy;
}

std::optional<KernelColumn> Kernel::meaningOf(std::size_t column) const {
    for (int known = 0; known < std::ssize(kernelColumnNames); ++known)
        if (find(KernelColumn{known}) == column)
            return KernelColumn{known};
    return std::nullopt;
}

Result<> Kernel::add(const CsvRow& row) {
    const std::size_t width = columnCount();
    if (!std::ranges::all_of(row.cells | std::views::drop(width), &std::string_view::empty))
        return fail(Tr::translate("the row has {} under a header of {}; quote any cell that holds the separator",
                                  Tr::translatePlural("{} cell", row.cells.size()), width));
    cells.resize(cells.size() + width);
    StringId* const added = cells.end() - width;
    for (std::size_t column = 0; column < width; ++column) {
        const std::string_view cell = row[column];
        added[column] = cell.empty() ? StringId{} : internQuickly(cell, strings);
    }
    lines.push_back(static_cast<std::uint32_t>(row.line));
    return {};
}

Kernel makeKernel(std::span<const std::string_view> columns, const TextRows& rows) {
    Kernel kernel{CsvHeader(columns, ',')};
    for (const auto& row : rows) {
        const std::vector<std::string_view> cells(std::from_range, row | std::views::take(columns.size()));
        std::ignore = kernel.add({cells, kernel.rowCount() + 2});
    }
    return kernel;
}

Result<std::string> formatKernel(const Kernel& kernel) {
    const KernelFileForm& form = kernel.form;
    std::string text;
    const auto appendLine = [&](const auto& cells) {
        for (bool isFirst = true; const std::string_view cell : cells) {
            if (!std::exchange(isFirst, false))
                text += kernel.header.separator();
            appendCsvCell(text, cell, kernel.header.separator());
        }
        text += form.endsLinesWithReturn ? "\r\n" : "\n";
    };
    std::ranges::for_each(form.titleRows, appendLine);
    appendLine(kernel.header.names());
    for (std::size_t row = 0; row < kernel.rowCount(); ++row)
        appendLine(kernel.cellsOf(row) | std::views::transform([&](StringId id) { return kernel.strings[id]; }));

    QStringEncoder encoder(form.encoding.c_str(),
                           form.hasByteOrderMark ? QStringEncoder::Flag::WriteBom : QStringEncoder::Flag::Default);
    const QByteArray bytes =
        encoder.isValid() ? QByteArray(encoder.encode(QString::fromStdString(text))) : QByteArray();
    if (!encoder.isValid() || encoder.hasError())
        return fail(
            Tr::translate("the kernel has a character that its file's encoding, {}, cannot hold", form.encoding));
    return bytes.toStdString();
}

} // namespace npuscope
