#pragma once

#include "core/importers/importer.h"

namespace npuscope {

constexpr std::string_view chromeFormat = "chrome-json";

/// The Trace Event Format, from any producer, with Ascend's conventions where its layers are found.
Importer chromeImporter();

} // namespace npuscope
