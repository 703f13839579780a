#include "core/io/gzip_source.h"

#include "core/base/translation.h"

#include <isa-l/igzip_lib.h>

#include <array>

namespace npuscope {
namespace {

// ISA-L rather than libarchive, whose gzip filter is slower, skips the checksum, and drops the last block of a cut
// file.
class GzipSource final : public ByteSource {
public:
    explicit GzipSource(std::unique_ptr<ByteSource> compressed) : m_compressed(std::move(compressed)) {
        isal_inflate_init(&m_state);
        m_state.crc_flag = ISAL_GZIP;
    }

    Result<std::size_t> read(std::span<char> buffer) override {
        const auto wanted = static_cast<std::uint32_t>(buffer.size());
        m_state.next_out = reinterpret_cast<std::uint8_t*>(buffer.data());
        m_state.avail_out = wanted;
        while (m_state.avail_out > 0 && !m_ended) {
            if (m_state.avail_in == 0)
                RETURN_IF_FAILED(refill());
            const bool starved = m_state.avail_in == 0;
            if (m_state.block_state == ISAL_BLOCK_FINISH) {
                m_ended = starved || static_cast<char>(*m_state.next_in) != gzipMagic.front();
                if (m_ended)
                    break;
                isal_inflate_reset(&m_state);
                m_state.crc_flag = ISAL_GZIP;
            }
            const std::uint32_t roomBefore = m_state.avail_out;
            if (const int status = isal_inflate(&m_state); status != ISAL_DECOMP_OK)
                return fail(status == ISAL_INCORRECT_CHECKSUM
                                ? Tr::translate("the gzip data is damaged: its checksum is wrong")
                                : Tr::translate("the gzip data is damaged"),
                            {}, {m_compressedBytes - m_state.avail_in});
            if (starved && m_state.avail_out == roomBefore && m_state.block_state != ISAL_BLOCK_FINISH)
                m_ended = m_cutShort = true;
        }
        return wanted - m_state.avail_out;
    }

    double progress() const override { return m_compressed->progress(); }
    bool wasCutShort() const override { return m_cutShort; }

private:
    Result<> refill() {
        return m_compressed->read(m_input).transform([this](std::size_t size) {
            m_state.next_in = reinterpret_cast<std::uint8_t*>(m_input.data());
            m_state.avail_in = static_cast<std::uint32_t>(size);
            m_compressedBytes += size;
        });
    }

    std::unique_ptr<ByteSource> m_compressed;
    inflate_state m_state{};
    std::array<char, 64 << 10> m_input{};
    std::uint64_t m_compressedBytes = 0;
    bool m_ended = false;
    bool m_cutShort = false;
};

} // namespace

std::unique_ptr<ByteSource> inflating(std::unique_ptr<ByteSource> compressed) {
    return std::make_unique<GzipSource>(std::move(compressed));
}

} // namespace npuscope
