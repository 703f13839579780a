#include "core/base/translation.h"
#include "core/importers/ge/graph_readers.h"
#include "core/importers/ge/wire/text_chunks.h"
#include "core/importers/ge/wire/wire_models.h"

#include <QtEndian>

#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/wire_format_lite.h>

namespace npuscope::ge {
namespace {

namespace protobuf = google::protobuf;

using protobuf::io::CodedInputStream;
using protobuf::io::CodedOutputStream;
using Wire = protobuf::internal::WireFormatLite;

/// A `ByteSource` as libprotobuf reads it. Cancelling, or an error, ends it.
class SourceStream : public protobuf::io::CopyingInputStream {
public:
    SourceStream(ByteSource& source, const JobContext& job) : m_source(source), m_job(job) {}

    int Read(void* buffer, int size) override {
        m_job.report(m_source.progress());
        m_last = m_job.isCancelled() ? cancelled()
                                     : m_source.read({static_cast<char*>(buffer), static_cast<std::size_t>(size)});
        return m_last ? static_cast<int>(*m_last) : -1;
    }
    /// This source's own error comes before what the reader made of it.
    Result<> explain(const Result<>& outcome) const {
        return m_last.and_then([&](std::size_t) { return outcome; });
    }

private:
    ByteSource& m_source;
    const JobContext& m_job;
    Result<std::size_t> m_last = 0;
};

/// Copies a message up to the stream's limit, less the long fields that our schema does not want: the weights.
bool copyWithoutWeights(CodedInputStream& input, const protobuf::Descriptor& type, std::string& copy, int depth) {
    protobuf::io::StringOutputStream stream(&copy);
    CodedOutputStream output(&stream);
    while (const std::uint32_t tag = input.ReadTag()) {
        if (Wire::GetTagWireType(tag) != Wire::WIRETYPE_LENGTH_DELIMITED) {
            if (!Wire::SkipField(&input, tag, &output))
                return false;
            continue;
        }
        int length = 0;
        if (!input.ReadVarintSizeAsInt(&length) || depth > deepestMessage ||
            (input.BytesUntilLimit() >= 0 && length > input.BytesUntilLimit()))
            return false;
        const auto* field = type.FindFieldByNumber(Wire::GetTagFieldNumber(tag));
        const bool isLong = std::cmp_greater(length, longestKeptString);
        std::string content;
        bool isRead = false;
        if (field && isLong && field->message_type()) {
            const auto limit = input.PushLimit(length);
            isRead =
                copyWithoutWeights(input, *field->message_type(), content, depth + 1) && input.BytesUntilLimit() == 0;
            input.PopLimit(limit);
        } else if (!field || (isLong && !field->is_packable())) {
            isRead = input.Skip(length);
            content = field ? skippedNote(length) : "";
        } else {
            isRead = input.ReadString(&content, length);
        }
        if (!isRead)
            return false;
        if (field)
            Wire::WriteBytes(field->number(), content, &output);
    }
    return input.ConsumedEntireMessage();
}

Result<> readModel(protobuf::io::ZeroCopyInputStream& stream, GraphBuilder& builder, std::uint64_t offset) {
    const protobuf::LogSilencer silencer;
    CodedInputStream input(&stream);
    std::string bytes;
    if (!copyWithoutWeights(input, *wire::Model::descriptor(), bytes, 0))
        return fail(Tr::translate("its graph is damaged or cut short"), {},
                    {.offset = offset + input.CurrentPosition()});
    protobuf::Arena arena;
    auto* model = protobuf::Arena::CreateMessage<wire::Model>(&arena);
    if (!model->ParseFromString(bytes))
        return fail(Tr::translate("its graph is damaged"), {}, {.offset = offset});
    addModel(*model, builder);
    return {};
}

/// The container of an .om: a header, and for each model a table and the partitions that it lists.
class OmReader {
public:
    OmReader(protobuf::io::ZeroCopyInputStream& stream, GraphBuilder& builder) : m_stream(stream), m_builder(builder) {}

    Result<> readFile(int depth) {
        constexpr std::size_t headerBytes = 256;
        constexpr std::uint32_t firstVersion = 0x10000000;
        constexpr std::array<std::string_view, 6> unsupportedTypes{"", "", "tiny", "", "lite", "bundle"};
        constexpr std::uint8_t flowType = 3;
        constexpr int deepestFlow = 8;

        const std::uint64_t start = position();
        const auto header = take(headerBytes);
        RETURN_IF_FAILED(header);
        if (!header->starts_with("IMOD") || numberAt<std::uint32_t>(*header, 4) != headerBytes || depth > deepestFlow)
            return fail(Tr::translate("it does not have the header of an .om"), {}, {.offset = start});
        if ((*header)[80] == 1)
            return fail(Tr::translate("it is encrypted; convert the model again without encryption"), {},
                        {.offset = start + 80});
        const std::uint8_t type = (*header)[82];
        if (type >= unsupportedTypes.size() || !unsupportedTypes[type].empty())
            return fail(Tr::translate("an .om of type {} is unsupported; a standard, IR or flow model opens",
                                      type < unsupportedTypes.size() ? std::string(unsupportedTypes[type])
                                                                     : std::to_string(type)),
                        {}, {.offset = start + 82});
        const bool isOld = numberAt<std::uint32_t>(*header, 8) == firstVersion;
        const auto wideLength = numberAt<std::uint64_t>(*header, 184);
        const std::uint64_t end =
            position() +
            std::min<std::uint64_t>(wideLength != 0 ? wideLength : numberAt<std::uint32_t>(*header, 76), INT64_MAX);
        m_builder.facts.isBuilt |= type != 0;
        for (std::uint32_t left = isOld ? 1 : std::max(1U, numberAt<std::uint32_t>(*header, 156)); left > 0; --left)
            RETURN_IF_FAILED(readPartitions(wideLength != 0 || type == flowType, end, depth));
        return skipTo(end);
    }

private:
    template <class Number>
    static Number numberAt(std::string_view bytes, std::size_t offset) {
        return qFromLittleEndian<Number>(&bytes[offset]);
    }

    std::uint64_t position() const { return m_stream.ByteCount(); }

    std::unexpected<Error> cutShort() const {
        return fail(Tr::translate("it is cut short: its header promises more bytes"), {}, {.offset = position()});
    }

    Result<std::string> take(std::size_t count) {
        if (std::string bytes; CodedInputStream(&m_stream).ReadString(&bytes, static_cast<int>(count)))
            return bytes;
        return cutShort();
    }

    Result<> skipTo(std::uint64_t end) {
        while (position() < end) {
            const void* data = nullptr;
            int size = 0;
            if (!m_stream.Next(&data, &size))
                return cutShort();
            if (position() > end)
                m_stream.BackUp(static_cast<int>(position() - end));
        }
        return {};
    }

    /// Partitions lie back to back; GE ignores the offsets in the table, and so do we.
    Result<> readPartitions(bool isWide, std::uint64_t end, int depth) {
        constexpr std::uint32_t mostPartitions = 1 << 16;
        constexpr std::uint32_t graphPartition = 0;
        constexpr std::uint32_t nestedPartition = 7;
        const auto overrun = [start = position()] {
            return fail(Tr::translate("its table of partitions does not fit the length in its header"), {},
                        {.offset = start});
        };
        const auto head = take(isWide ? 8 : 4);
        RETURN_IF_FAILED(head);
        const auto count = numberAt<std::uint32_t>(*head, 0);
        const std::size_t entryBytes = isWide ? 24 : 12;
        if (count > mostPartitions || position() + count * entryBytes > end)
            return overrun();
        const auto table = take(count * entryBytes);
        RETURN_IF_FAILED(table);
        for (std::size_t entry = 0; entry < table->size(); entry += entryBytes) {
            const auto type = numberAt<std::uint32_t>(*table, entry);
            const std::uint64_t size =
                isWide ? numberAt<std::uint64_t>(*table, entry + 16) : numberAt<std::uint32_t>(*table, entry + 8);
            const std::uint64_t start = position();
            if (start > end || size > end - start)
                return overrun();
            if (type == graphPartition) {
                protobuf::io::LimitingInputStream partition(&m_stream, static_cast<std::int64_t>(size));
                RETURN_IF_FAILED(readModel(partition, m_builder, start));
            } else if (type == nestedPartition) {
                RETURN_IF_FAILED(readFile(depth + 1));
            }
            RETURN_IF_FAILED(skipTo(start + size));
        }
        return {};
    }

    protobuf::io::ZeroCopyInputStream& m_stream;
    GraphBuilder& m_builder;
};

Result<> readStream(const InputFile& file, const JobContext& job,
                    const std::function<Result<>(protobuf::io::ZeroCopyInputStream&)>& read) {
    constexpr int blockBytes = 256 << 10;
    const auto source = file.open();
    RETURN_IF_FAILED(source);
    SourceStream bytes(**source, job);
    protobuf::io::CopyingInputStreamAdaptor stream(&bytes, blockBytes);
    return bytes.explain(read(stream));
}

/// Moves past this message's fields to the content of field `wanted`. Only the fields in `others` may come before it.
bool enterField(CodedInputStream& input, int wanted, std::initializer_list<int> others) {
    while (const std::uint32_t tag = input.ReadTag()) {
        if (std::uint32_t length = 0; tag == Wire::MakeTag(wanted, Wire::WIRETYPE_LENGTH_DELIMITED))
            return input.ReadVarint32(&length);
        if (!std::ranges::contains(others, Wire::GetTagFieldNumber(tag)) || !Wire::SkipField(&input, tag))
            break;
    }
    return false;
}

} // namespace

Result<> readOm(const InputFile& file, GraphBuilder& builder, const JobContext& job) {
    return readStream(file, job, [&](protobuf::io::ZeroCopyInputStream& stream) {
        return OmReader(stream, builder).readFile(0).transform([&] {
            const std::uint64_t end = stream.ByteCount();
            if (stream.Skip(1))
                builder.diagnostics().warn(
                    Tr::translate("it goes on past the length in its header; the rest was not read"), {.offset = end});
        });
    });
}

Result<> readAir(const InputFile& file, GraphBuilder& builder, const JobContext& job) {
    return readStream(file, job,
                      [&](protobuf::io::ZeroCopyInputStream& stream) { return readModel(stream, builder, 0); });
}

bool looksLikeAir(std::string_view head) {
    CodedInputStream input(reinterpret_cast<const std::uint8_t*>(head.data()), static_cast<int>(head.size()));
    return enterField(input, wire::Model::kGraphFieldNumber, {1, 2, 3, 11}) &&
           enterField(input, wire::Graph::kOpFieldNumber, {1, 4, 5, 11}) &&
           enterField(input, wire::Op::kTypeFieldNumber, {wire::Op::kNameFieldNumber});
}

} // namespace npuscope::ge
