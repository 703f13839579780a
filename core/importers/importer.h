#pragma once

#include "core/io/csv_reader.h"
#include "core/io/json_outline.h"
#include "core/io/json_reader.h"
#include "core/model/document.h"
#include "core/model/trace_builder.h"

namespace npuscope {

struct Kernel;

/// A file's first bytes, by which its format is told.
class FileHead {
public:
    explicit FileHead(std::string start) : bytes(std::move(start)), json(bytes) {}
    static Result<FileHead> of(const InputFile& file);

    /// Whether it is a table, and not JSON, with a header that `isHeader` accepts.
    bool hasCsvHeader(const std::function<bool(const CsvHeader&)>& isHeader) const;

    std::string bytes;
    JsonOutline json;

private:
    mutable std::optional<CsvOutline> m_csv;
};

/// One load in progress: what importers read from and write to.
struct ImportContext {
    const Settings& settings;
    JobContext job;
    JsonReadOptions jsonOptions;
    /// Files that the user named and that only describe a timeline. They are preferred to files that lie beside it.
    std::vector<InputFile> namedCompanions;
    /// The group that the current file's lanes go under, where several timelines are open.
    std::optional<GroupId> parentGroup;

    TraceBuilder builder;
    std::shared_ptr<const Kernel> kernel;
    std::vector<std::uint32_t> coreEntrySizes;
    Annexes annexes;
    Choice runs;
    Choice variants;
    std::vector<Source> sources;
    Diagnostics diagnostics;
    /// The further pieces of the current file, where an export was split.
    std::vector<InputFile> continuations;

    /// Lists `file` among the sources, and runs `read` with diagnostics that then get the file's name.
    Result<> readSource(const InputFile& file, std::string_view format,
                        const std::function<Result<>(Diagnostics&)>& read);
};

/// What a file is worth as the timeline of its run, best first.
enum class SourcePriority {
    /// PyPTO's own, among which the order of registration decides.
    RawRecords,
    TorchTimeline,
    TorchDatabase,
    MsprofTimeline,
    OtherTrace,
    MsprofDatabase,
    Table,
    /// Steps or user marks, with no device task.
    SideTimeline,
    /// A kernel or a checker's listing: its time is not measured, so it cannot share a timeline.
    Standalone,
    /// A compiled graph: it describes the timelines' tasks, and alone is drawn in steps.
    Graph,
    /// Tables with no timeline. All that are found are read, after the timelines if there are any.
    Report,
    /// It only describes a timeline, and alone opens as a graph.
    Companion,
};

struct Importer {
    /// Its name in `info`.
    std::string_view format;
    /// Its name for people.
    std::string_view description;
    bool (*recognises)(const FileHead& head);
    /// Null for a format that only describes another file's tasks.
    Result<> (*read)(const InputFile& file, ImportContext& import, Diagnostics& diagnostics);
    /// Where the format alone decides it.
    SourcePriority priority = SourcePriority::RawRecords;
};

/// The job of one of `count` equal steps of `whole`, which must outlive it.
JobContext stepOf(const JobContext& whole, std::size_t step, std::size_t count);

/// The error for a file in which nothing was usable, with the gravest thing that was wrong in it.
std::unexpected<Error> nothingToShow(std::string_view message, const Diagnostics& diagnostics);

/// Every format, in the order in which they are tried.
std::span<const Importer> importers();

/// The formats in words, for a message.
std::string describeFormats();

/// The format of a file, by its content. The error names the kinds that do open.
Result<const Importer*> importerFor(const InputFile& file);
/// The same for one file of a folder's many: it gives up sooner on JSON of no known kind. Null if there is none.
const Importer* detectFormat(const InputFile& file);

} // namespace npuscope
