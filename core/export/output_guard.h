#pragma once

#include "core/model/document.h"

namespace npuscope {

/// Refuses an `output` that would replace an input of `document`, or a file of any capture, whether or not it was
/// read. An earlier export may be replaced.
Result<> refuseUnsafeOutput(const std::filesystem::path& output, const Document& document);

} // namespace npuscope
