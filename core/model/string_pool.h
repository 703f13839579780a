#pragma once

#include "core/base/pod_vector.h"
#include "core/base/text.h"
#include "core/model/ids.h"

#include <tsl/robin_set.h>

#include <optional>
#include <string_view>

namespace npuscope {

/// Each distinct string once, numbered in order of first sight. Views last until the next `intern`.
class StringPool {
public:
    StringPool() { clear(); }

    StringId intern(std::string_view text);
    std::optional<StringId> find(std::string_view text) const;
    void clear();

    std::size_t size() const { return m_offsets.size() - 1; }
    std::string_view operator[](StringId id) const {
        return {m_bytes.data() + m_offsets[indexOf(id)], m_bytes.data() + m_offsets[indexOf(id) + 1]};
    }

private:
    struct Slot {
        StringId id;
        std::uint32_t hash;
    };
    struct Probe {
        std::string_view text;
        std::uint32_t hash;
        const StringPool* pool;
    };
    struct StoredHash {
        std::size_t operator()(const auto& entry) const { return entry.hash; }
    };
    struct SameText {
        using is_transparent = void;
        bool operator()(Slot left, Slot right) const { return left.id == right.id; }
        bool operator()(Slot slot, const Probe& probe) const {
            return slot.hash == probe.hash && sameText((*probe.pool)[slot.id], probe.text);
        }
    };

    Probe probeFor(std::string_view text) const;

    PodVector<char> m_bytes;
    PodVector<std::size_t> m_offsets;
    tsl::robin_set<Slot, StoredHash, SameText> m_slots;
};

} // namespace npuscope
