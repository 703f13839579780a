#pragma once

#include "core/base/job_context.h"
#include "core/importers/ge/graph_builder.h"
#include "core/io/input_file.h"

namespace npuscope::ge {

/// Each reads one format's nodes into the builder.
Result<> readProtoText(const InputFile& file, GraphBuilder& builder, const JobContext& job);
Result<> readOnnxText(const InputFile& file, GraphBuilder& builder, const JobContext& job);
Result<> readOm(const InputFile& file, GraphBuilder& builder, const JobContext& job);
Result<> readAir(const InputFile& file, GraphBuilder& builder, const JobContext& job);
Result<> readAtcJson(const InputFile& file, GraphBuilder& builder, const JobContext& job);
Result<> readAclGraph(const InputFile& file, GraphBuilder& builder, const JobContext& job);

/// Whether these first bytes begin a binary model that has an operator.
bool looksLikeAir(std::string_view head);

} // namespace npuscope::ge
