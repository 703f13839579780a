#include "core/io/json_reader.h"

#include "core/base/translation.h"
#include "core/io/json_chunker.h"
#include "core/io/json_window.h"
#include "core/model/limits.h"

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>

namespace npuscope {
namespace {

using End = JsonStretch::End;

/// A piece on its way from the file to the trace.
struct Slot {
    JsonPiece piece;
    std::unique_ptr<WindowParser> parser;
    Diagnostics diagnostics;
    bool isParsed = false;
    bool isReady = false;
};

// Cuts are guesses. A piece that starts at a true boundary and parses proves that its own end is one, so pieces are
// parsed in any order but committed in file order. Where one fails, the mender takes over from the last proven place.
class WindowReader {
public:
    WindowReader(ByteSource& source, const JsonShape& shape, const WindowParserFactory& makeParser,
                 Diagnostics& diagnostics, const JobContext& job, const JsonReadOptions& options)
        : m_source(source),
          m_shape(shape),
          m_makeParser(makeParser),
          m_diagnostics(diagnostics),
          m_job(job),
          m_threads(options.threads),
          m_cutter(source, shape, options.windowBytes) {}

    Result<> run() {
        parallelFor(m_threads, [this](std::size_t) { work(); }, m_threads);
        return m_outcome;
    }

private:
    void work() {
        try {
            ondemand::parser json;
            while (Slot* slot = cutNext()) {
                slot->isParsed = slot->piece.stretch.end != End::Anywhere && parsePiece(json, *slot);
                commitReadySlots(json, *slot);
            }
        } catch (const std::bad_alloc&) {
            stop(fail(Tr::translate("there is not enough memory to open it")));
        }
    }

    Slot* cutNext() {
        const std::scoped_lock reading(m_readMutex);
        Slot* slot = m_isReadToEnd ? nullptr : enqueueSlot();
        if (!slot)
            return nullptr;
        const Result<> cut = m_job.isCancelled() ? cancelled() : m_cutter.cutNext(slot->piece, m_provenPlace);
        if (!cut) {
            stop(cut);
            return nullptr;
        }
        m_isReadToEnd = slot->piece.stretch.end == End::OfFile;
        m_job.report(m_source.progress());
        return slot;
    }

    Slot* enqueueSlot() {
        std::unique_lock lock(m_queueMutex);
        m_queueChanged.wait(lock, [this] { return m_queue.size() < 4 * std::size_t{m_threads} || !m_outcome; });
        if (!m_outcome)
            return nullptr;
        if (m_spare.empty())
            m_spare.push_back(std::make_unique<Slot>(JsonPiece{}, m_makeParser()));
        m_queue.push_back(std::move(m_spare.back()));
        m_spare.pop_back();
        m_queue.back()->isReady = false;
        return m_queue.back().get();
    }

    /// Whoever finds the oldest slot ready commits it, so that no thread waits for its turn.
    void commitReadySlots(ondemand::parser& json, Slot& parsed) {
        std::unique_lock lock(m_queueMutex);
        parsed.isReady = true;
        if (std::exchange(m_isCommitting, true))
            return;
        while (m_outcome && !m_queue.empty() && m_queue.front()->isReady) {
            Slot& oldest = *m_queue.front();
            lock.unlock();
            if (const Result<> committed = commit(json, oldest); !committed)
                stop(committed);
            lock.lock();
            m_spare.push_back(std::move(m_queue.front()));
            m_queue.pop_front();
            m_queueChanged.notify_all();
        }
        m_isCommitting = false;
    }

    Result<> commit(ondemand::parser& json, Slot& slot) {
        const JsonStretch& stretch = slot.piece.stretch;
        if (m_unproven.empty() && slot.isParsed && stretch.place == m_provenPlace)
            return accept(slot);

        if (m_unproven.empty())
            m_unprovenStart = stretch;
        m_unproven += stretch.bytes;
        if (m_unproven.size() > limits::jsonRecordBytes)
            return fail(Tr::translate("one record is larger than the limit of {} MiB", limits::jsonRecordBytes >> 20),
                        {}, {m_unprovenStart.fileOffset});
        if (m_unproven.size() < m_retrySize && stretch.end != End::OfFile)
            return {};
        return mendAndAccept(json, slot);
    }

    Result<> mendAndAccept(ondemand::parser& json, Slot& slot) {
        const JsonStretch stretch{m_unproven, m_unprovenStart.fileOffset, m_unprovenStart.startsFile,
                                  slot.piece.stretch.end, m_provenPlace};
        auto mended = mendJson(stretch, m_shape);
        RETURN_IF_FAILED(mended);
        const bool isLast = stretch.end == End::OfFile;
        // Doubling keeps a record of many windows from being scanned once for each.
        m_retrySize = 2 * (m_unproven.size() - mended->consumed);
        if (mended->consumed == 0 && !isLast)
            return {};

        const std::size_t size = mended->text.size();
        mended->text.append(simdjson::SIMDJSON_PADDING, ' ');
        m_provenPlace = mended->nextPlace;
        if (!parse(json, slot, std::string_view(mended->text).substr(0, size), mended->anchors, stretch,
                   mended->nextPlace))
            return fail(Tr::translate("the JSON from here on does not have the layout of this format"), {},
                        {stretch.fileOffset});
        m_diagnostics.merge(mended->repairs);
        m_unproven.erase(0, mended->consumed);
        m_unprovenStart = {.fileOffset = stretch.fileOffset + mended->consumed};
        return accept(slot);
    }

    bool parsePiece(ondemand::parser& json, Slot& slot) const {
        const JsonPiece& piece = slot.piece;
        const OffsetAnchor anchor{static_cast<std::size_t>(piece.stretch.bytes.data() - piece.text.data()),
                                  piece.stretch.fileOffset};
        return parse(json, slot, std::string_view(piece.text), {&anchor, 1}, piece.stretch, piece.stretch.place);
    }

    /// `text` must be followed by padding.
    bool parse(ondemand::parser& json, Slot& slot, std::string_view text, std::span<const OffsetAnchor> anchors,
               const JsonStretch& stretch, const JsonPlace* endPlace) const {
        slot.diagnostics.clear();
        try {
            // Growing in steps spares a new allocation for each slightly larger window.
            if (text.size() > json.capacity() && json.allocate(text.size() + text.size() / 4) == simdjson::MEMALLOC)
                throw std::bad_alloc();
            ondemand::document document = json.iterate(text, text.size() + simdjson::SIMDJSON_PADDING);
            const char* cut =
                stretch.end == End::OfFile ? nullptr : &text[text.size() - m_shape.closing(endPlace).size()];
            JsonWindow window(document, &text.front(), cut, anchors, !stretch.startsFile, slot.diagnostics);
            slot.parser->parse(window);
            return window.isProven() && document.current_location().error() == simdjson::OUT_OF_BOUNDS;
        } catch (const simdjson::simdjson_error&) {
            return false;
        }
    }

    Result<> accept(Slot& slot) {
        m_diagnostics.merge(slot.diagnostics);
        return slot.parser->commit();
    }

    void stop(const Result<>& failure) {
        const std::scoped_lock lock(m_queueMutex);
        if (m_outcome)
            m_outcome = failure;
        m_queueChanged.notify_all();
    }

    ByteSource& m_source;
    const JsonShape& m_shape;
    const WindowParserFactory& m_makeParser;
    Diagnostics& m_diagnostics;
    const JobContext& m_job;
    unsigned m_threads;

    std::mutex m_readMutex;
    JsonChunker m_cutter;
    bool m_isReadToEnd = false;

    std::mutex m_queueMutex;
    std::condition_variable m_queueChanged;
    std::deque<std::unique_ptr<Slot>> m_queue;
    std::vector<std::unique_ptr<Slot>> m_spare;
    bool m_isCommitting = false;
    Result<> m_outcome;

    /// Of the last proven boundary. The cutter guesses that its pieces lie there too.
    std::atomic<const JsonPlace*> m_provenPlace = nullptr;

    // These belong to the committing thread: the bytes since the last proven boundary.
    std::string m_unproven;
    JsonStretch m_unprovenStart;
    std::size_t m_retrySize = 0;
};

} // namespace

Result<> readJsonWindows(const InputFile& file, const JsonShape& shape, const WindowParserFactory& makeParser,
                         Diagnostics& diagnostics, const JobContext& job, const JsonReadOptions& options) {
    const auto source = file.open();
    RETURN_IF_FAILED(source);
    if (const Result<> read = WindowReader(**source, shape, makeParser, diagnostics, job, options).run(); !read)
        return file.makeError(read.error());
    if ((*source)->wasCutShort())
        diagnostics.reportDataLoss(Tr::translate("the compressed data ends early; what came before was read"));
    return {};
}

} // namespace npuscope
