#pragma once

#include "core/base/job_context.h"
#include "core/base/parallel.h"
#include "core/io/input_file.h"
#include "core/io/json_shape.h"
#include "core/model/diagnostics.h"

namespace npuscope {

class JsonWindow;

/// One importer's work on a window. Several exist at once, and each is used for many windows.
class WindowParser {
public:
    virtual ~WindowParser() = default;

    /// Reads a window into the parser's own buffers, in place of what they held. It runs beside other parsers, and its
    /// result may be thrown away, so it must change nothing else. simdjson's exceptions mean "not valid JSON".
    virtual void parse(JsonWindow& window) = 0;
    /// Hands over what `parse` read. Called in file order, one at a time.
    virtual Result<> commit() = 0;
};

struct JsonReadOptions {
    /// Small enough to stay in a core's cache together with its index.
    std::size_t windowBytes = 128 << 10;
    unsigned threads = coreCount();
};

using WindowParserFactory = std::function<std::unique_ptr<WindowParser>()>;

/// Reads a JSON file of any size in windows, on all cores, repairing what can be repaired.
/// The result does not depend on the options. `diagnostics` gets entries that name no file.
Result<> readJsonWindows(const InputFile& file, const JsonShape& shape, const WindowParserFactory& makeParser,
                         Diagnostics& diagnostics, const JobContext& job, const JsonReadOptions& options = {});

} // namespace npuscope
