#pragma once

#include "core/io/json_tree.h"
#include "core/model/document.h"

namespace npuscope {

/// A stored view refers to lanes by path and to the selection by record. Rewrites those references of `view` that an
/// earlier release wrote and that `document` knows by another name or number. All others stay as they are.
Json migrateViewReferences(Json view, const Document& document);

} // namespace npuscope
