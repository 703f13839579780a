#pragma once

#include "core/base/result.h"
#include "core/base/translation.h"

namespace npuscope {

/// Fails if `head`, a file's first bytes, is the placeholder that a clone without Git LFS leaves.
inline Result<> refuseLfsPointer(std::string_view head) {
    if (head.starts_with("version https://git-lfs.github.com/spec/"))
        return fail(Tr::translate("the file is a Git LFS pointer, not the data; run \"git lfs pull\" to fetch it"));
    return {};
}

} // namespace npuscope
