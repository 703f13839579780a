#pragma once

#include "core/io/json_repair.h"

#include <simdjson.h>

#include <algorithm>

namespace npuscope {

namespace ondemand = simdjson::ondemand;

/// A piece of a JSON file that reads as a whole document of the file's shape. In all but the first, the outer
/// containers continue those of the window before, and the record array that goes on has the empty key.
class JsonWindow {
public:
    /// `cut` is where the text's stand-in record lies, or null in the last window.
    JsonWindow(ondemand::document& document, const char* text, const char* cut, std::span<const OffsetAnchor> anchors,
               bool continues, Diagnostics& diagnostics)
        : m_document(document),
          m_text(text),
          m_cut(cut),
          m_anchors(anchors),
          m_continues(continues),
          m_diagnostics(diagnostics) {}

    ondemand::document& root() { return m_document; }
    bool continues() const { return m_continues; }
    /// Kept only if the window is.
    Diagnostics& diagnostics() { return m_diagnostics; }

    /// Record arrays must be walked with this, which is what proves that the window was cut between records.
    void forEachRecord(ondemand::array records, auto visit) {
        for (ondemand::value record : records) {
            if (record.raw_json_token().data() == m_cut)
                m_reachedCut = true;
            else
                visit(record);
        }
    }
    bool isBeforeCut(const char* byte) const { return !m_cut || byte < m_cut; }
    bool isProven() const { return m_reachedCut || !m_cut; }

    /// Where a byte of this window lies in the file.
    std::uint64_t offsetOf(const char* byte) const {
        const auto position = static_cast<std::size_t>(byte - m_text);
        const auto after = std::ranges::upper_bound(m_anchors, position, {}, &OffsetAnchor::position);
        if (after == m_anchors.begin())
            return m_anchors.front().fileOffset;
        return std::prev(after)->fileOffset + (position - std::prev(after)->position);
    }

private:
    ondemand::document& m_document;
    const char* m_text;
    const char* m_cut;
    std::span<const OffsetAnchor> m_anchors;
    bool m_continues;
    Diagnostics& m_diagnostics;
    bool m_reachedCut = false;
};

} // namespace npuscope
