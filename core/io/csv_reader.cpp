#include "core/io/csv_reader.h"

#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/io/csv_numbers.h"
#include "core/io/csv_splitter.h"
#include "core/model/limits.h"

#include <QStringDecoder>

#include <algorithm>
#include <ranges>
#include <set>

namespace npuscope {
namespace {

constexpr std::size_t headBytes = 64 << 10;
constexpr std::size_t chunkBytes = 1 << 20;
constexpr std::size_t mostRowsAboveHeader = 100;

std::string keyOf(std::string_view name) {
    std::string key = upperCased(narrowed(name));
    std::erase_if(key, [](char c) { return isSpace(c) || c == '_' || c == '-'; });
    return key;
}

/// Turns a file's bytes into UTF-8, in buffers that are kept from chunk to chunk.
class Transcoder {
public:
    Transcoder(std::string_view head, const std::string& encoding)
        : m_decoder(encoding.empty() ? "UTF-8" : encoding.c_str()) {
        if (const auto marked = QStringConverter::encodingForData(head))
            m_decoder = QStringDecoder(*marked);
    }

    const QStringDecoder& decoder() const { return m_decoder; }
    std::string_view text() const { return std::string_view(m_text); }

    void append(std::string_view bytes) {
        m_wide.resize(m_decoder.requiredSpace(std::ssize(bytes)) + 1);
        const QStringView wide(m_wide.data(), m_decoder.appendToBuffer(m_wide.data(), bytes));
        const std::size_t before = m_text.size();
        m_text.resize(before + m_encoder.requiredSpace(wide.size() + 1));
        m_text.resize(m_encoder.appendToBuffer(&m_text[before], wide) - m_text.data());
    }
    void consume(std::size_t size) {
        std::shift_left(m_text.begin(), m_text.end(), static_cast<std::ptrdiff_t>(size));
        m_text.resize(m_text.size() - size);
    }

private:
    QStringDecoder m_decoder;
    QStringEncoder m_encoder{QStringConverter::Utf8};
    PodVector<QChar> m_wide;
    PodVector<char> m_text;
};

/// Tells the header from the rows around it, and hands both over.
class RowRouter {
public:
    RowRouter(const CsvHandler& handler, char separator, Diagnostics& diagnostics)
        : m_handler(handler), m_separator(separator), m_diagnostics(diagnostics) {}

    Result<> route(std::span<const CsvRow> rows) {
        m_body.clear();
        for (const CsvRow& row : rows) {
            if (const Result<> outcome = routeRow(row); !outcome) {
                Error error = outcome.error();
                error.position.line = error.position.line.value_or(row.line);
                return std::unexpected(error);
            }
        }
        return m_body.empty() ? Result<>() : m_handler.onRows(m_body);
    }

    bool lacksCells(const CsvRow& row) const { return m_header && row.cells.size() < m_header->names().size(); }

private:
    Result<> routeRow(const CsvRow& row) {
        if (!m_header) {
            if (row.cells.size() > limits::csvColumns)
                return fail(Tr::translate("it has more than the limit of {}",
                                          Tr::translatePlural("{} column", limits::csvColumns)));
            if (CsvHeader candidate(row.cells, m_separator); m_handler.isHeader(candidate))
                return m_handler.onHeader(m_header.emplace(std::move(candidate)));
            m_diagnostics.notice(Tr::translate("a line above the header was skipped"), {.line = row.line});
        } else if (std::ranges::equal(row.cells, m_header->names())) {
            m_diagnostics.notice(Tr::translate("a repeat of the header was skipped"), {.line = row.line});
        } else if (m_handler.onRows) {
            m_body.push_back(row);
        } else {
            return m_handler.onRow(row);
        }
        return {};
    }

    const CsvHandler& m_handler;
    char m_separator;
    Diagnostics& m_diagnostics;
    std::optional<CsvHeader> m_header;
    std::vector<CsvRow> m_body;
};

Result<> streamRows(ByteSource& source, Transcoder& transcoder, char separator, const CsvHandler& handler,
                    Diagnostics& diagnostics, const JobContext& job) {
    CsvSplitter splitter(separator);
    RowRouter router(handler, separator, diagnostics);
    // A small first chunk serves a reader that only wants a look.
    PodVector<char> chunk(headBytes);
    for (bool isLast = false; !isLast && !(handler.hasEnough && handler.hasEnough()); chunk.resize(chunkBytes)) {
        const auto size = job.isCancelled() ? cancelled() : source.read(chunk);
        RETURN_IF_FAILED(size);
        isLast = *size < chunk.size();
        transcoder.append({chunk.data(), *size});
        if (transcoder.decoder().hasError()) {
            const std::string_view sound = transcoder.text().substr(0, transcoder.text().find("\uFFFD"));
            return fail(Tr::translate("the text is not valid {}; name its encoding (Chinese Excel writes GBK) with "
                                      "--encoding, or under File > Text Encoding",
                                      transcoder.decoder().name()),
                        {}, {.line = splitter.line() + std::ranges::count(sound, '\n')});
        }
        const std::size_t used = splitter.split(transcoder.text(), isLast);
        RETURN_IF_FAILED(router.route(splitter.rows()));
        if (isLast && handler.toleratesCut && !splitter.rows().empty() && router.lacksCells(splitter.rows().back()) &&
            !transcoder.text().ends_with('\n') && !transcoder.text().ends_with('\r'))
            diagnostics.reportDataLoss(Tr::translate("the file is truncated: it ends inside its last row"),
                                       {.line = splitter.rows().back().line});
        transcoder.consume(used);
        if (transcoder.text().size() > limits::csvRowBytes)
            return fail(Tr::translate("one row is longer than the limit of {} MiB; a quote may never close",
                                      limits::csvRowBytes >> 20),
                        {}, {.line = splitter.line()});
        if (isLast && !transcoder.text().empty() && !handler.toleratesCut)
            return fail(Tr::translate("a quote opens here and never closes"), {}, {.line = splitter.line()});
        if (isLast && !transcoder.text().empty())
            diagnostics.reportDataLoss(
                Tr::translate("a quote opens here and never closes; the rest of the file was dropped"),
                {.line = splitter.line()});
        job.report(source.progress());
    }
    return {};
}

} // namespace

CsvHeader::CsvHeader(std::span<const std::string_view> names, char separator)
    : m_names(names.begin(), names.end()),
      m_keys(std::from_range, names | std::views::transform(keyOf)),
      m_separator(separator) {}

std::optional<std::size_t> CsvHeader::find(std::string_view name) const {
    const auto found = std::ranges::find(m_keys, keyOf(name));
    return found == m_keys.end() ? std::nullopt : std::optional<std::size_t>(found - m_keys.begin());
}

std::optional<std::size_t> CsvHeader::findAny(std::initializer_list<std::string_view> names) const {
    for (const std::string_view name : names)
        if (const auto column = find(name))
            return column;
    return std::nullopt;
}

std::optional<std::string> CsvHeader::repeatedName() const {
    std::set<std::string_view> seen;
    for (const auto& [name, key] : std::views::zip(m_names, m_keys))
        if (!key.empty() && !seen.insert(key).second)
            return name;
    return std::nullopt;
}

CsvOutline::CsvOutline(std::string_view head) {
    Transcoder transcoder(head, {});
    transcoder.append(head.substr(0, headBytes));
    for (const char separator : {',', ';', '\t', '|'}) {
        if (separator != ',' && !transcoder.text().contains(separator))
            continue;
        CsvSplitter splitter(separator);
        splitter.split(transcoder.text(), true);
        std::vector<CsvHeader>& rows = m_rowsBySeparator.emplace_back();
        for (const CsvRow& row : splitter.rows() | std::views::take(mostRowsAboveHeader))
            rows.emplace_back(row.cells, separator);
    }
}

std::optional<CsvHeader> CsvOutline::findHeader(const std::function<bool(const CsvHeader&)>& isHeader) const {
    std::optional<CsvHeader> best;
    for (const std::vector<CsvHeader>& rows : m_rowsBySeparator)
        if (const auto header = std::ranges::find_if(rows, isHeader);
            header != rows.end() && (!best || header->names().size() > best->names().size()))
            best = *header;
    return best;
}

Result<> readCsv(const InputFile& file, const CsvHandler& handler, Diagnostics& diagnostics,
                 const std::string& encoding, const JobContext& job) {
    const auto head = file.head(headBytes);
    RETURN_IF_FAILED(head);
    const auto header = CsvOutline(*head).findHeader(handler.isHeader);
    if (!header)
        return file.makeError(
            {Tr::translate("no row near its top has the column names that this kind of table needs")});
    Transcoder transcoder(*head, encoding);
    if (!transcoder.decoder().isValid())
        return fail(Tr::translate("there is no text encoding named \"{}\"", encoding));
    const auto source = file.open();
    RETURN_IF_FAILED(source);

    const Result<> outcome = streamRows(**source, transcoder, header->separator(), handler, diagnostics, job);
    if ((*source)->wasCutShort())
        diagnostics.reportDataLoss(Tr::translate("the compressed data ends early; what came before was read"));
    return outcome ? outcome : file.makeError(outcome.error());
}

} // namespace npuscope
