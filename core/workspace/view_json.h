#pragma once

#include "core/io/json_document.h"
#include "core/workspace/workspace.h"

namespace npuscope {

/// A view in terms that outlast one reading of a trace.
Json toJson(const PersistentViewState& view, const Trace& trace);

/// Throws nlohmann's exceptions on a missing key or a wrong type.
PersistentViewState viewFromJson(const Json& json, const Trace& trace);

} // namespace npuscope
