#include "core/importers/importer.h"

#include "core/base/shown_name.h"
#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/importers/chrome/chrome_importer.h"
#include "core/importers/common/own_output.h"
#include "core/importers/ge/fusion_importers.h"
#include "core/importers/ge/graph_importers.h"
#include "core/importers/hccl/hccl_importers.h"
#include "core/importers/kernel_importer.h"
#include "core/importers/msprof/database_importer.h"
#include "core/importers/msprof/table_importer.h"
#include "core/importers/pypto/pypto_importers.h"
#include "core/io/intact_input.h"
#include "core/io/lfs_pointer.h"

#include <format>

namespace npuscope {
namespace {

Result<FileHead> readHead(const InputFile& file, std::size_t size) {
    return file.head(size).transform([](std::string bytes) { return FileHead(std::move(bytes)); });
}

constexpr std::size_t usualHeadBytes = 16 << 10;
/// Some writers put megabytes of metadata before the records.
constexpr std::size_t longestHeadBytes = 64 << 20;
constexpr std::size_t longestGlanceBytes = 1 << 20;

/// Null for a file of no known kind.
Result<const Importer*> recognise(const InputFile& file, std::size_t mostBytes) {
    for (std::size_t size = usualHeadBytes; size <= mostBytes; size *= 64) {
        const auto head = readHead(file, size);
        RETURN_IF_FAILED(head);
        if (trimmed(head->bytes).empty() && head->bytes.size() < size)
            return file.makeError(file.readAll().error_or(Error{Tr::translate("the file is empty")}));
        if (const Result<> content = refuseLfsPointer(head->bytes); !content)
            return file.makeError(content.error());
        if (startsWorkspace(head->bytes))
            return file.makeError({Tr::translate("a workspace cannot be combined with other inputs; open it alone")});
        if (startsInfoOutput(head->bytes))
            break;
        for (const Importer& importer : importers())
            if (importer.recognises(*head))
                return &importer;
        // A log may begin with a whole build's output.
        const bool mayBeLog = mostBytes > longestGlanceBytes && size == usualHeadBytes && !head->bytes.contains('\0');
        if ((head->json.root() == 0 && !mayBeLog) || head->bytes.size() < size)
            break;
    }
    return nullptr;
}

} // namespace

std::span<const Importer> importers() {
    static const std::vector all = [] {
        std::vector<Importer> list = pyptoImporters();
        list.append_range(instructionImporters());
        list.append_range(ge::graphImporters());
        list.append_range(ge::fusionImporters());
        list.append_range(std::array{chromeImporter(), msprof::databaseImporter()});
        list.append_range(hccl::communicationImporters());
        list.append_range(msprof::tableImporters());
        list.append_range(hccl::checkerImporters());
        list.append_range(costImporters());
        return list;
    }();
    return all;
}

Result<FileHead> FileHead::of(const InputFile& file) {
    return readHead(file, usualHeadBytes);
}

bool FileHead::hasCsvHeader(const std::function<bool(const CsvHeader&)>& isHeader) const {
    // A title above a table may begin with a bracket.
    if (json.root() != 0 && bytes.contains("\":"))
        return false;
    if (!m_csv)
        m_csv.emplace(bytes);
    return m_csv->findHeader(isHeader).has_value();
}

Result<> ImportContext::readSource(const InputFile& file, std::string_view format,
                                   const std::function<Result<>(Diagnostics&)>& read) {
    sources.push_back({file.displayName(), file.path(), std::string(format), FileStamp::of(file.path()).value_or({})});
    Diagnostics own;
    const auto readWithinLimits = [&] { return read(own).and_then([this] { return builder.checkLimits(); }); };
    if (const Result<> outcome = readWhileIntact(file.path(), readWithinLimits); !outcome)
        return file.makeError(outcome.error());
    diagnostics.merge(own, file.displayName());
    return {};
}

JobContext stepOf(const JobContext& whole, std::size_t step, std::size_t count) {
    return {whole.stop, [&whole, step, count](double share) {
                whole.report((static_cast<double>(step) + share) / static_cast<double>(count));
            }};
}

std::unexpected<Error> nothingToShow(std::string_view message, const Diagnostics& diagnostics) {
    if (diagnostics.entries().empty())
        return fail(std::string(message));
    const Diagnostic& worst = *std::ranges::max_element(diagnostics.entries(), {}, &Diagnostic::severity);
    return fail(Tr::translate("{}: {}", message, worst.message), {}, worst.position);
}

std::string describeFormats() {
    auto kinds = importers() | std::views::transform(&Importer::description) | std::views::transform(translated) |
                 std::views::join_with(std::string_view(Tr::translate("; ")));
    return std::string(std::from_range, kinds) + Tr::translate("; and folders, zip and tar archives of these");
}

const Importer* detectFormat(const InputFile& file) {
    return recognise(file, longestGlanceBytes).value_or(nullptr);
}

Result<const Importer*> importerFor(const InputFile& file) {
    if (auto importer = recognise(file, longestHeadBytes); !importer || *importer)
        return importer;
    return file.makeError(
        {Tr::translate("this is not a kind of file that npuscope opens. It opens: ") + describeFormats()});
}

} // namespace npuscope
