#pragma once

#include "app/cli/view_arguments.h"
#include "core/analysis/run/steps.h"
#include "core/io/json_document.h"

namespace npuscope {

/// The options that `analyze` and `diff` share: which part of a run, and how much to print.
struct AnalysisOptions {
    ViewArguments shown;
    std::string step;
    std::optional<std::int64_t> top;
    bool asJson = false;

    std::vector<Option> options();
    Result<analysis::Scope> scopeIn(const DocumentPtr& document) const;
    /// The first rows of a table: as many as were asked for, or else `usualRows`, where zero is all.
    Table shortened(Table table, std::size_t usualRows) const;
    void print(const Table& table, const TimeFormat& format, std::size_t usualRows) const;
};

/// Broken at spaces to fit a terminal, with `indent` before all lines but the first.
void printWrapped(std::string_view text, std::size_t indent = 0);

Json jsonOf(const Table& table);

/// Adds the keys `complete`, `limitations` and `missing_ranks`.
void addLimitations(Json& json, const Document& document);

} // namespace npuscope
