#pragma once

#include <string_view>

namespace npuscope {

/// Whether `head`, a file's first bytes, starts a workspace.
bool startsWorkspace(std::string_view head);

/// Whether `head` starts a Chrome trace that npuscope exported.
bool startsExportedTrace(std::string_view head);

/// The second event of an exported trace whose input had lost data.
constexpr std::string_view incompleteTraceEvent =
    R"({"ph":"M","name":"npuscope_incomplete","pid":0,"tid":0,"args":{}})";

/// Whether `head` starts the output of `info --json`, whose "tasks" key other formats have too.
bool startsInfoOutput(std::string_view head);

/// Whether `head` starts a workspace, a chip model or any export of npuscope. Tables carry no marker, so they are told
/// by their layout, which another program's file could share.
bool startsOwnOutput(std::string_view head);

} // namespace npuscope
