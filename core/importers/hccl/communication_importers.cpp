#include "core/base/translation.h"
#include "core/collective/communication.h"
#include "core/importers/candidate.h"
#include "core/importers/hccl/hccl_importers.h"
#include "core/importers/hccl/log_lines.h"
#include "core/importers/msprof/capture_layout.h"
#include "core/io/json_values.h"

#include <format>

namespace npuscope::hccl {
namespace {

constexpr int millisecondDigits = 6;

bool isObject(ondemand::value& value) {
    return firstByteOf(value) == '{';
}

/// Calls `visit` for the fields that are objects.
void forEachObject(ondemand::value& object, const std::function<void(std::string_view, ondemand::value&)>& visit) {
    forEachField(object, [&](std::string_view key, ondemand::value& value) {
        if (isObject(value))
            visit(key, value);
    });
}

/// "reduce-bottom2" is a sample, and "hcom_reduce__586_0_1" an operation.
MeasuredLink::Scope scopeOf(std::string_view name) {
    const std::string_view suffix = name.substr(name.rfind('-') + 1);
    if (suffix == "total")
        return MeasuredLink::Scope::Total;
    const bool isSample = suffix.starts_with("top") || suffix == "middle" || suffix.starts_with("bottom");
    return isSample ? MeasuredLink::Scope::Sample : MeasuredLink::Scope::Operation;
}

/// Both files are {step: {"collective" or "p2p": {"name@group": entry}}}, and only their entries differ.
class CommunicationParser {
public:
    CommunicationParser(CommunicationFile& file, Diagnostics& diagnostics) : m_file(file), m_diagnostics(diagnostics) {}

    void readRoot(ondemand::value& root) {
        forEachObject(root, [&](std::string_view step, ondemand::value& kinds) {
            forEachObject(kinds, [&](std::string_view kind, ondemand::value& entries) {
                forEachObject(entries, [&](std::string_view key, ondemand::value& entry) {
                    const std::size_t at = std::min(key.find('@'), key.size());
                    if (!key.starts_with("Total"))
                        readEntry({std::string(key.substr(0, at)),
                                   std::string(key.substr(std::min(at + 1, key.size()))), std::string(step),
                                   kind == "p2p"},
                                  entry);
                });
            });
        });
    }

private:
    /// A time or a size, times 10^`shift`.
    std::optional<std::int64_t> amountOf(ondemand::value& value, int shift) {
        const auto amount = parseScaledDecimal(scalarText(value), shift);
        if (amount >= 0)
            return amount;
        m_diagnostics.notice(Tr::translate("a time or size that is negative or no number was left out"));
        return std::nullopt;
    }

    void readEntry(MeasuredOperation operation, ondemand::value& entry) {
        ++(operation.isPointToPoint ? m_file.pointToPointEntries : m_file.collectiveEntries);
        bool hasTimes = false;
        forEachObject(entry, [&](std::string_view key, ondemand::value& value) {
            if (key == "Communication Time Info") {
                readTimes(operation, value);
                hasTimes = true;
            } else if (key == "Communication Bandwidth Info") {
                readBytes(operation, value);
            } else {
                readLink(operation, key, value);
            }
        });
        if (hasTimes)
            m_file.operations.push_back(std::move(operation));
    }

    void readTimes(MeasuredOperation& operation, ondemand::value& times) {
        forEachField(times, [&](std::string_view key, ondemand::value& value) {
            if (key == "Start Timestamp(us)")
                operation.startNs = amountOf(value, 3);
            else if (key == "Elapse Time(ms)")
                operation.elapsedNs = amountOf(value, millisecondDigits);
            else if (key == "Transit Time(ms)")
                operation.transitNs = amountOf(value, millisecondDigits);
            else if (key == "Wait Time(ms)")
                operation.waitNs = amountOf(value, millisecondDigits);
            else if (key == "Idle Time(ms)")
                operation.idleNs = amountOf(value, millisecondDigits);
        });
    }

    /// SDMA repeats the bytes of HCCS, PCIE and SIO.
    void readBytes(MeasuredOperation& operation, ondemand::value& transports) {
        forEachObject(transports, [&](std::string_view transport, ondemand::value& fields) {
            forEachField(fields, [&](std::string_view key, ondemand::value& value) {
                if (transport != "SDMA" && key == "Transit Size(MB)")
                    operation.bytes = operation.bytes.value_or(0) + static_cast<double>(amountOf(value, 6).value_or(0));
            });
        });
    }

    void readLink(const MeasuredOperation& entry, std::string_view ends, ondemand::value& fields) {
        const std::size_t dash = std::min(ends.find('-'), ends.size());
        const auto source = parseNumber<std::uint32_t>(ends.substr(0, dash));
        const auto target = parseNumber<std::uint32_t>(ends.substr(std::min(dash + 1, ends.size())));
        if (!source || !target)
            return m_diagnostics.warn(Tr::translate("a link that is not named by two ranks was left out"));
        // The profiler writes all ones for a task that has no other end.
        MeasuredLink link{scopeOf(entry.name), entry.step, entry.group,
                          entry.name,          *source,    *target == UINT32_MAX ? *source : *target};
        forEachField(fields, [&](std::string_view key, ondemand::value& value) {
            if (key == "Transport Type")
                link.transport = scalarText(value);
            else if (key == "Op Name" && link.scope == MeasuredLink::Scope::Sample)
                link.operation = scalarText(value);
            else if (key == "Transit Size(MB)")
                link.bytes = static_cast<double>(amountOf(value, 6).value_or(0));
            else if (key == "Transit Time(ms)")
                link.transitNs = amountOf(value, millisecondDigits).value_or(0);
        });
        m_file.links.push_back(std::move(link));
    }

    CommunicationFile& m_file;
    Diagnostics& m_diagnostics;
};

Result<> parse(std::string text, CommunicationFile& file, Diagnostics& diagnostics) {
    text.reserve(text.size() + simdjson::SIMDJSON_PADDING);
    ondemand::parser parser;
    ondemand::document document;
    if (const auto error = parser.iterate(text.data(), text.size(), text.capacity()).get(document))
        return fail(Tr::translate("it is not valid JSON: {}", simdjson::error_message(error)));
    try {
        // Or a file that is cut after a colon would have a value of no bytes.
        if (!text.ends_with('}'))
            throw simdjson::simdjson_error(simdjson::INCOMPLETE_ARRAY_OR_OBJECT);
        ondemand::value root = document.get_value();
        CommunicationParser(file, diagnostics).readRoot(root);
        if (document.current_location().error() != simdjson::OUT_OF_BOUNDS)
            throw simdjson::simdjson_error(simdjson::TRAILING_CONTENT);
        return {};
    } catch (const simdjson::simdjson_error& error) {
        const char* place = nullptr;
        const bool isPlaced = document.current_location().get(place) == simdjson::SUCCESS;
        return fail(Tr::translate("it is not valid JSON, or is cut short: {}", error.what()), {},
                    {isPlaced && text.ends_with('}') ? static_cast<std::size_t>(place - text.data()) : text.size()});
    }
}

std::optional<std::int64_t> rankOf(const InputFile& file, const std::filesystem::path& folder) {
    const auto capture = msprof::captureOf(folder, {});
    return capture.and_then([&](const auto& path) { return msprof::readCaptureRankInfo(file, path).rank; })
        .or_else([&] { return msprof::rankInName(file.fileName()); })
        .or_else([&] { return msprof::rankInName(capture.value_or(folder).filename()); });
}

/// A group for the rank, and a lane for each communication group. They are not device lanes, or the unknown kernels
/// would be taken for idle time.
void drawOperations(const CommunicationFile& file, TraceBuilder& builder, Diagnostics& diagnostics) {
    if (file.operations.empty())
        return;
    const std::filesystem::path capture = msprof::captureOf(file.folder, {}).value_or(file.folder);
    const GroupId rank =
        builder.addGroup({.name = file.rank ? std::format("Rank {}", *file.rank) : capture.filename().string(),
                          .sortKey = file.rank.value_or(INT64_MAX)});
    std::map<std::string_view, LaneId> lanes;
    RecordBatch records;
    for (const MeasuredOperation& operation : file.operations) {
        if (!operation.startNs || !operation.elapsedNs ||
            *operation.startNs + *operation.elapsedNs > largestScaledDecimal) {
            diagnostics.reportDataLoss(Tr::translate("an operation with no start or length is not on the timeline"));
            continue;
        }
        if (!lanes.contains(operation.group))
            lanes[operation.group] = builder.addLane({"Group " + operation.group, LaneKind::Other, rank});
        records.setText("step", operation.step);
        for (const auto& [key, time] : {std::pair("wait_ns", operation.waitNs), {"transit_ns", operation.transitNs}})
            if (time)
                records.setInteger(key, *time);
        const auto record = idAt<RecordId>(builder.recordCount() + indexOf(records.finishRecord()));
        builder.tasks(lanes[operation.group])
            .push_back(Task{*operation.startNs, *operation.startNs + *operation.elapsedNs,
                            builder.intern(operation.name), TaskKind::Work, record});
    }
    builder.addRecords(records);
    builder.conventions.edgeAdvice =
        Tr::translate("Open the ranks' trace_view.json files too, for the notifies between them.");
}

Result<> read(const InputFile& file, ImportContext& import, Diagnostics& diagnostics) {
    const auto bytes = file.readAll();
    RETURN_IF_FAILED(bytes);
    const auto own = std::make_shared<CommunicationFile>(absoluteOf(file.location()).parent_path());
    own->rank = rankOf(file, own->folder);
    RETURN_IF_FAILED(parse(std::string(trimmed(decodedText(*bytes))), *own, diagnostics));

    if (own->operations.empty() && own->links.empty())
        diagnostics.notice(Tr::translate("it lists no operation and no link"));
    else if (own->operations.empty() && !std::ranges::any_of(own->links, [](const MeasuredLink& link) {
                 return link.scope != MeasuredLink::Scope::Sample;
             }))
        diagnostics.warn(Tr::translate(
            "its {} are samples with no total, and are not added up",
            Tr::translatePlural("{} entry", own->collectiveEntries + own->pointToPointEntries, "{} entries")));

    const auto earlier = import.annexes.find<CommunicationFiles>();
    const auto all = std::make_shared<CommunicationFiles>(
        earlier ? *earlier : CommunicationFiles{.drawsOperations = import.builder.recordCount() == 0});
    all->files.push_back(own);
    if (all->drawsOperations)
        drawOperations(*own, import.builder, diagnostics);
    import.annexes.put(all);
    return {};
}

bool hasEntries(const FileHead& head) {
    return head.json.has("{{", "collective") || head.json.has("{{", "p2p");
}

bool isMatrix(const FileHead& head) {
    return hasEntries(head) && head.bytes.contains("\"Transport Type\"");
}

} // namespace

std::vector<Importer> communicationImporters() {
    return {{"communication-matrix", "communication_matrix.json", isMatrix, read, SourcePriority::Report},
            {"communication", "communication.json", hasEntries, read, SourcePriority::Report}};
}

} // namespace npuscope::hccl
