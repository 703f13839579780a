#pragma once

#include "core/model/document.h"

namespace npuscope {

/// What limits every result on `document`, as whole sentences: lost data first, then assumptions. A message that
/// several files share is one sentence. No sentence names a directory above the opened paths.
std::vector<std::string> describeLimitations(const Document& document);

/// The sentences of `describeLimitations` that make the document incomplete.
std::vector<std::string> describeDataLoss(const Document& document);

/// `file` relative to the opened directory or archive that contains it; otherwise its last component.
std::string getRelativeName(const Document& document, const std::filesystem::path& file);

/// "0, 2-5, 9" for ascending `ranks`. Ranges past the first few are counted.
std::string formatRankRanges(std::span<const std::int64_t> ranks);

} // namespace npuscope
