#pragma once

#include "core/analysis/costs/cost_view.h"

namespace npuscope {

/// A kernel's instructions in program order, with pipe, size, rate, cycles, time and share.
CostView instructionView(const DocumentPtr& document, const JobContext& job);

/// The same columns for instructions that belong to no kernel, with their dtype and elements or m, k and n.
Table priceTable(std::vector<Instruction> instructions, std::shared_ptr<const ChipModel> model, double l2HitRatio);

/// A curve, and the model that owns it.
struct ChipCurve {
    std::shared_ptr<const ChipModel> model;
    const Curve* curve;
    /// The chip that it was measured on, marked where it is from a user's file.
    std::string chip;
};

/// Every curve that was measured: those of the built-in chips, after those of `own` if that is from a file.
std::vector<ChipCurve> allCurves(const std::shared_ptr<const ChipModel>& own, bool isFromFile);
/// A row for each knot.
Table curvePointTable(const std::vector<ChipCurve>& curves);

/// A table that the cost pane and `export --table` both give.
struct CostReport {
    std::string_view name;
    bool (*appliesTo)(const Document& document);
    CostView (*make)(const DocumentPtr& document, const JobContext& job);
    /// The input that would fill it.
    std::string_view need;
};

std::span<const CostReport> costReports();

/// The first report that applies: a kernel's or a simulator's instructions, a board's cores, or a row for each name.
CostView costViewOf(const DocumentPtr& document, const JobContext& job = {});

/// "8192", or "64x128x64" for a matmul.
std::string shapeText(const Instruction& instruction);

} // namespace npuscope
