#pragma once

#include "core/analysis/costs/cost_view.h"

namespace npuscope {

/// Whether the document is a kernel or msKPP's trace of one.
bool hasMskppStatistics(const Document& document);

/// These have the rows and columns of msKPP's Pipe_statistic.csv and Instruction_statistic.csv.
CostView pipeStatisticView(const DocumentPtr& document, const JobContext& job);
CostView instructionStatisticView(const DocumentPtr& document, const JobContext& job);

constexpr std::array<std::string_view, 2> mskppStatisticFiles{"Pipe_statistic.csv", "Instruction_statistic.csv"};

/// Writes both files into `folder`, byte for byte as msKPP would.
Result<> writeMskppStatistics(const DocumentPtr& document, const std::filesystem::path& folder);

} // namespace npuscope
