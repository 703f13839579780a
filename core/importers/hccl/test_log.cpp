#include "core/importers/hccl/test_log.h"

#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/collective/fields.h"
#include "core/importers/hccl/stub_task.h"

#include <cctype>

namespace npuscope::hccl {
namespace {

constexpr std::string_view runMarker = "[ RUN      ]";
constexpr std::string_view errorMarker = "[ERROR]";

/// The words of the checker's own findings. Any other error may be the test's, or a call that a finding failed.
constexpr auto findingPhrases = std::to_array<std::string_view>(
    {"deadLocking occurs", "unmatched task locates", "unmatched local_post", "unmatched inter-rank post",
     "memory conflict between", "[SlaveStreamCheck]", "Failed to check slice", "Slice is conflict",
     "Missing buffer semantics", "Process node semantics failed", "Check memory semantics failed"});

constexpr int otherErrorWeight = 2;
constexpr int findingWeight = 3;

/// An error's text, without the file and thread before it.
std::string_view messageOf(std::string_view afterLevel) {
    for (int tag = 0; tag < 2 && afterLevel.starts_with('['); ++tag)
        afterLevel = trimmed(restAfter(afterLevel, "]").value_or(""));
    return afterLevel;
}

} // namespace

bool TestLogReader::recognises(std::string_view head) {
    return head.contains(runMarker) || head.contains(", queueId:") || head.contains(", threadIdx:") ||
           head.contains("stream/queue id is");
}

void TestLogReader::Heard::hear(const Heard& other) {
    if (other.weight > weight)
        *this = other;
}

Result<> TestLogReader::read(std::string_view line, std::uint32_t number) {
    m_line = number;
    if (line.contains(errorMarker) || line.contains("Cost time: checkSem")) {
        readVerdict(line);
        return {};
    }
    if (const std::size_t at = line.find("[rankId:"); at != std::string_view::npos) {
        const std::string_view place = line.substr(at, line.find(']', at) - at);
        const std::string_view rest = line.substr(at + place.size());
        // Other messages name a place too, and go on with punctuation or plain words.
        const std::string_view task = trimmed(rest.substr(rest.empty() ? 0 : 1));
        if (place.contains("queueId:") && (task.empty() || task.front() == '[' || std::isupper(task.front() & 0x7f)))
            return readStreamTask(place, task, true);
    } else if (const std::size_t start = line.find("rankIdx:"); start != std::string_view::npos) {
        const std::string_view rest = line.substr(start);
        const std::size_t task = std::min(rest.find('['), rest.size());
        if (rest.contains("threadIdx:"))
            return readStreamTask(rest.substr(0, task), rest.substr(task), false);
    } else if (const auto head = restAfter(line, "ccu single queue head[")) {
        return readCcuTask(restAfter(*head, "]").value_or(""), true);
    } else if (const auto pointer = restAfter(line, "[0x"); pointer && m_isInBlock && !line.contains("children[")) {
        if (const std::string_view task = restAfter(*pointer, "]").value_or("");
            task.substr(leadingWord(task).size()).starts_with('['))
            return readCcuTask(task, false);
    } else if (!readHeader(line)) {
        readTestLine(line);
    }
    return {};
}

void TestLogReader::finish() {
    if (m_case && m_draft && !m_heardOfDraft.verdict.passed.has_value())
        m_draft->addGap(Tr::translate("the log ends inside this case, so its listing may be cut short"), m_line);
    closeCase("");
}

Result<> TestLogReader::readStreamTask(std::string_view place, std::string_view task, bool hasIndex) {
    const std::uint32_t rank = idField(place, hasIndex ? "rankId" : "rankIdx");
    const std::uint32_t stream = idField(place, hasIndex ? "queueId" : "threadIdx");
    const std::uint32_t index = hasIndex ? idField(place, "index") : 0;
    if (rank == none || stream == none || index == none) {
        draft().addGap(Tr::translate("a task's place could not be read, and the task was left out"), m_line);
        return {};
    }
    const bool isRankRepeated = m_draft && std::ranges::any_of(m_pending.ranks, [this](std::uint32_t announced) {
                                    return m_draft->hasTasksOf(announced);
                                });
    // Where the headers were filtered out, only the first place's return tells that a graph has ended.
    const bool isPlaceRepeated =
        m_draft && hasIndex && rank == 0 && stream == 0 && index == 0 && m_draft->hasTasksOf(1);
    QueueBuilder& graph = draft(isRankRepeated || isPlaceRepeated);
    announcePending();
    m_isInBlock = false;
    m_heardOfDraft = {};

    std::vector<Node>& tasks = graph.tasksOf(rank, stream);
    const std::uint32_t expected = tasks.empty() ? 0 : tasks.back().index + 1;
    if (hasIndex && index != expected)
        graph.addGap(index > expected ? Tr::translate("the indices of a queue skip a task")
                                      : Tr::translate("the indices of a queue go back"),
                     m_line);
    tasks.push_back(readStubTask(task, rank, false, m_line, graph));
    tasks.back().index = hasIndex ? index : expected;
    return graph.countTask();
}

Result<> TestLogReader::readCcuTask(std::string_view task, bool isHead) {
    QueueBuilder& graph = draft();
    if (m_rank == none) {
        graph.addGap(Tr::translate("a CCU listing has no rank header, and was left out"), m_line);
        return {};
    }
    if (isHead && (!m_pending.ranks.empty() || graph.blocks.empty() || graph.blocks.back().queues.contains(m_queue))) {
        announcePending();
        graph.noteRank(m_rank);
        graph.blocks.push_back({m_rank});
    }
    m_isInBlock = true;
    graph.blocks.back().queues[m_queue].push_back(readStubTask(task, m_rank, true, m_line, graph));
    return graph.countTask();
}

bool TestLogReader::readHeader(std::string_view line) {
    const auto numberAfter = [line](std::string_view marker) {
        const auto number = restAfter(line, marker).transform(trimmed).and_then(leadingNumber);
        return static_cast<std::uint32_t>(std::min<std::uint64_t>(number.value_or(none), none));
    };
    if (const std::uint32_t rank = std::min(numberAfter("rank id is"), numberAfter("rankId is :")); rank != none) {
        // Ranks rise within a listing, so those with no tasks that came before are the open listing's last.
        if (m_draft && !m_pending.ranks.empty() && rank <= m_pending.ranks.back())
            announcePending();
        m_pending.ranks.push_back(m_rank = rank);
    } else if (const std::uint32_t queue = numberAfter("stream/queue id is"); queue != none) {
        m_queue = queue;
    } else if (line.contains("taskNum :") && m_rank != none) {
        m_pending.counts.push_back({m_rank, idField(line, "threadIdx"), idField(line, "taskNum")});
    } else {
        return false;
    }
    m_isInBlock = false;
    return true;
}

void TestLogReader::readTestLine(std::string_view line) {
    if (const auto name = restAfter(line, runMarker)) {
        finish();
        m_case = {.name = std::string(trimmed(*name)), .line = m_line};
    } else if (m_case && line.contains("[       OK ]")) {
        closeCase("OK");
    } else if (m_case && line.contains("[  FAILED  ]")) {
        closeCase("FAILED");
    } else if (m_case && line.contains("[  SKIPPED ]")) {
        closeCase("SKIPPED");
    }
}

void TestLogReader::readVerdict(std::string_view line) {
    constexpr std::size_t longestReason = 300;
    Heard heard{{.passed = true}, 1};
    if (const auto error = restAfter(line, errorMarker)) {
        const auto* const phrase =
            std::ranges::find_if(findingPhrases, [&](std::string_view words) { return error->contains(words); });
        const bool isFinding = phrase != findingPhrases.end();
        const std::string_view reason = isFinding ? error->substr(error->find(*phrase)) : messageOf(*error);
        heard = {{false, std::string(reason.substr(0, longestReason))}, isFinding ? findingWeight : otherErrorWeight};
    }
    m_heardInCase.hear(heard);
    if (!m_draft)
        return;
    // The last check's time is printed only when the graph has passed them all.
    if (heard.verdict.passed == true && m_heardOfDraft.weight < findingWeight) {
        m_heardOfDraft = heard;
        closeListing();
    } else {
        m_heardOfDraft.hear(heard);
    }
}

QueueBuilder& TestLogReader::draft(bool isNew) {
    if (isNew && m_draft) {
        Headers ofNext = std::exchange(m_pending, {});
        closeListing();
        m_pending = std::move(ofNext);
    }
    if (!m_draft) {
        m_draft.emplace(Dialect::Legacy, m_diagnostics);
        m_draftLine = m_line;
    }
    return *m_draft;
}

void TestLogReader::announcePending() {
    const Headers headers = std::exchange(m_pending, {});
    if (!m_draft)
        return;
    for (const std::uint32_t rank : headers.ranks)
        m_draft->announce(rank);
    for (const auto [rank, stream, count] : headers.counts)
        m_draft->announce(rank, stream, count);
}

void TestLogReader::closeListing() {
    announcePending();
    m_isInBlock = false;
    if (!m_draft)
        return;
    Listing& listing = m_output.listings.emplace_back(std::move(*m_draft).finish());
    m_draft.reset();
    listing.checker = std::exchange(m_heardOfDraft, {}).verdict;
    listing.name = m_case ? m_case->name : "listing";
    m_output.cases.push_back({listing.name, m_draftLine, {}, listing.checker, m_output.listings.size() - 1});
    m_ownEntries.push_back(m_output.cases.size() - 1);
}

void TestLogReader::closeCase(std::string_view result) {
    closeListing();
    if (m_case && m_ownEntries.empty()) {
        m_case->checker = m_heardInCase.verdict;
        m_output.cases.push_back(*m_case);
        m_ownEntries.push_back(m_output.cases.size() - 1);
    }
    for (const std::size_t entry : std::exchange(m_ownEntries, {}))
        m_output.cases[entry].testResult = result;
    m_case.reset();
    m_heardInCase = {};
    m_rank = none;
}

} // namespace npuscope::hccl
