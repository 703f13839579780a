#include "core/base/parallel.h"
#include "core/base/translation.h"
#include "core/importers/ge/graph_readers.h"
#include "core/importers/ge/wire/text_chunks.h"
#include "core/importers/ge/wire/wire_models.h"

#include <google/protobuf/io/tokenizer.h>
#include <google/protobuf/text_format.h>

namespace npuscope::ge {
namespace {

namespace protobuf = google::protobuf;

constexpr std::size_t chunkBytes = 256 << 10;

class FirstError : public protobuf::io::ErrorCollector {
public:
    explicit FirstError(std::uint64_t firstLine) : m_firstLine(firstLine) {}

    void AddError(int line, int, const std::string& message) override {
        if (!m_error)
            m_error = fail(Tr::translate("it is not valid protobuf text: ") + message, {},
                           {.line = m_firstLine + std::max(line, 0)})
                          .error();
    }
    Result<> result() const { return m_error ? Result<>(std::unexpect, *m_error) : Result<>(); }

private:
    std::uint64_t m_firstLine;
    std::optional<Error> m_error;
};

template <class Model>
struct Piece {
    TextChunk chunk;
    protobuf::Arena arena;
    Model* model = protobuf::Arena::CreateMessage<Model>(&arena);
    Result<> outcome;

    explicit Piece(TextChunk text) : chunk(std::move(text)) {}

    void parse() {
        FirstError errors(chunk.firstLine);
        protobuf::TextFormat::Parser parser;
        parser.AllowUnknownField(true);
        parser.SetRecursionLimit(deepestMessage);
        parser.RecordErrorsTo(&errors);
        parser.MergeFromString(chunk.text, model);
        outcome = errors.result();
    }
};

/// A stray bracket also leaves a node open, but only a cut is valid up to its last line.
template <class Model>
Result<> refuseUnlessCut(const TextChunk& remainder) {
    Piece<Model> piece(remainder);
    piece.parse();
    const std::string_view text = remainder.text;
    const std::uint64_t lastLine =
        remainder.firstLine + std::ranges::count(text.substr(0, text.find_last_not_of(" \t\r\n")), '\n');
    return !piece.outcome && piece.outcome.error().position.line < lastLine ? piece.outcome : Result<>();
}

template <class Model>
Result<> readText(const InputFile& file, GraphBuilder& builder, const JobContext& job) {
    auto source = file.open();
    RETURN_IF_FAILED(source);
    TextChunker chunker(**source, chunkBytes);
    builder.startModel();
    std::uint32_t graph = 0;
    using Batch = std::vector<std::unique_ptr<Piece<Model>>>;
    // While one batch is parsed, the one before is added and the one after is cut.
    Batch parsed;
    Batch cut;
    Result<> outcome;
    const auto addAndCut = [&](Batch& next) -> Result<> {
        for (const auto& piece : std::exchange(parsed, {})) {
            RETURN_IF_FAILED(piece->outcome);
            addGraphs(*piece->model, piece->chunk.continuesGraph, graph, builder);
        }
        while (next.size() < 4 * std::size_t{coreCount()}) {
            auto chunk = chunker.next();
            RETURN_IF_FAILED(chunk);
            if (!*chunk)
                break;
            next.push_back(std::make_unique<Piece<Model>>(std::move(**chunk)));
        }
        return {};
    };
    do {
        Batch next;
        parallelFor(cut.size() + 1, [&](std::size_t index) {
            if (index == 0)
                outcome = addAndCut(next);
            else
                cut[index - 1]->parse();
        });
        RETURN_IF_FAILED(outcome);
        if (job.isCancelled())
            return cancelled();
        job.report((*source)->progress());
        parsed = std::exchange(cut, std::move(next));
    } while (!parsed.empty() || !cut.empty());

    builder.facts.isCut = chunker.remainder() || (*source)->wasCutShort();
    if (chunker.remainder())
        RETURN_IF_FAILED(refuseUnlessCut<Model>(*chunker.remainder()));
    if (builder.facts.isCut)
        builder.diagnostics().reportDataLoss(
            Tr::translate("the file is cut short; every whole node was kept"),
            {.line = chunker.remainder().transform([](const TextChunk& rest) { return rest.firstLine; })});
    return {};
}

} // namespace

Result<> readProtoText(const InputFile& file, GraphBuilder& builder, const JobContext& job) {
    return readText<wire::Model>(file, builder, job);
}

Result<> readOnnxText(const InputFile& file, GraphBuilder& builder, const JobContext& job) {
    builder.facts.hasStreamIds = false;
    builder.facts.namesOwners = false;
    return readText<wire::OnnxModel>(file, builder, job);
}

} // namespace npuscope::ge
