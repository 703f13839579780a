#include "core/model/string_pool.h"

namespace npuscope {

[[gnu::flatten]] StringId StringPool::intern(std::string_view text) {
    const Probe probe = probeFor(text);
    if (const auto slot = m_slots.find(probe); slot != m_slots.end())
        return slot->id;
    const auto id = idAt<StringId>(size());
    m_bytes.append(text);
    m_offsets.push_back(m_bytes.size());
    m_slots.insert({id, probe.hash});
    return id;
}

std::optional<StringId> StringPool::find(std::string_view text) const {
    const auto slot = m_slots.find(probeFor(text));
    return slot == m_slots.end() ? std::nullopt : std::optional(slot->id);
}

void StringPool::clear() {
    m_bytes.clear();
    m_offsets.clear();
    m_offsets.push_back(0);
    m_slots.clear();
    intern("");
}

StringPool::Probe StringPool::probeFor(std::string_view text) const {
    return {text, static_cast<std::uint32_t>(hashText(text)), this};
}

} // namespace npuscope
