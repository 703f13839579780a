#pragma once

#include "core/model/annexes.h"
#include "core/model/diagnostics.h"
#include "core/model/trace.h"

#include <filesystem>
#include <map>

namespace npuscope {

struct ChipModel;
struct KernelEstimate;

/// What the user may set about how inputs are read and priced.
struct Settings {
    /// The rate of a clock that the input does not state.
    std::optional<std::int64_t> clockHertz;
    /// A chip model file, in place of the built-in 910B1.
    std::filesystem::path modelFile;
    /// A chip to price for, if not the model's own.
    std::string chip;
    /// For instructions that give none.
    double l2HitRatio = 1;
    /// Of tables with no byte order mark; UTF-8 if empty.
    std::string encoding;
    /// By a part's name: which of its alternatives to read. A change needs a reload.
    std::map<std::string, std::string> chosenFiles;
    /// By a part's name: what to add to its times, in place of the automatic offset.
    std::map<std::string, std::int64_t> offsetsNs;
    /// Whether to read a database's per-task metrics however many there are. A change needs a reload.
    bool readsAllMetrics = false;
    /// By name: values in place of those that a kernel file gives its parameters.
    std::map<std::string, double> kernelParameters;
    /// Which of the document's `runs` to show; if empty, the one that its format puts forward.
    std::string run;
    /// Which of the document's `variants` to show; the first if empty.
    std::string variant;
    /// What a collective is meant to compute, in place of what is inferred.
    std::string collective;

    bool operator==(const Settings&) const = default;
};

/// Tells whether a file has changed since it was read.
struct FileStamp {
    std::uint64_t size = 0;
    std::int64_t modifiedMs = 0;

    /// Empty if there is no such file.
    static std::optional<FileStamp> of(const std::filesystem::path& path);
    bool operator==(const FileStamp&) const = default;
};

/// A file that the load read.
struct Source {
    /// How messages name it.
    std::string name;
    /// The file on disk that holds it.
    std::filesystem::path path;
    std::string format;
    FileStamp stamp;
};

/// One rank, or one timeline that was opened beside others.
struct Part {
    /// Unique, and the same each time these inputs are opened: "Rank 0", or a file name.
    std::string name;
    /// Named from the folder or archive that was opened, as the alternatives are, so that moving it changes nothing.
    std::string chosenFile;
    /// Why that file, in words.
    std::string reason;
    /// The other files that could be read in its place, best first.
    std::vector<std::string> alternatives;
    /// The trace's group that holds its lanes. Empty for an only part, which holds them all.
    std::optional<GroupId> group;
    /// What was added to its times.
    std::int64_t offsetNs = 0;
    /// How the offset was found, in words.
    std::string alignment;

    /// The offset in ticks, exactly as the trace holds it.
    Ticks shift = 0;
    /// What holds while the user sets no offset.
    Ticks automaticShift = 0;
    std::string automaticAlignment;

    /// The rank within its job, where a file or its name states one.
    std::optional<std::int64_t> rank;
    /// Where the capture states it.
    std::string hostName;
    /// Parts with the same value were aligned to each other by evidence or by the user. Between different values the
    /// offset is assumed, and no result may rest on it.
    std::uint32_t clockDomain = 0;
    std::uint32_t automaticClockDomain = 0;
};

/// Several named things, of which one is shown.
struct Choice {
    std::vector<std::string> names;
    std::size_t chosen = 0;
};

/// All that is open. Immutable: a change of settings derives another, which shares the bulk data.
struct Document {
    /// What the user asked for; loading these again gives the same document.
    std::vector<std::filesystem::path> paths;
    std::vector<Source> sources;
    Settings settings;
    std::shared_ptr<const ChipModel> chip;

    std::shared_ptr<const Trace> trace;
    /// In display order.
    std::vector<Part> parts;
    /// The clock as read, before the user's setting.
    Clock sourceClock;
    /// Set where parts were brought to one clock from a rate that the user's setting decides.
    bool hasClockBuiltIn = false;
    /// Set where the trace is a kernel's schedule. Record n of the trace is row n of the kernel.
    std::shared_ptr<const KernelEstimate> kernel;
    /// For a core list, the number of records in each of its entries, in file order.
    std::vector<std::uint32_t> coreEntrySizes;
    Annexes annexes;
    /// Where the input holds several runs, such as a log's cases or a dump's stages: their names, and the one shown.
    Choice runs;
    /// The same for rewrites of the run.
    Choice variants;

    /// From reading alone.
    Diagnostics readDiagnostics;
    /// Those, and the ones that depend on the settings.
    Diagnostics diagnostics;
    /// Ranks that the job has and the capture lacks, in ascending order.
    std::vector<std::int64_t> missingRanks;

    /// Every file that was read, which no export may replace.
    std::vector<std::filesystem::path> filesRead() const;
};

using DocumentPtr = std::shared_ptr<const Document>;

} // namespace npuscope
