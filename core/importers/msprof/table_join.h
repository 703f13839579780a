#pragma once

#include "core/importers/importer.h"

namespace npuscope::msprof {

class TaskFinder;

/// Gives a timeline's device tasks the cells of their rows in a table, and never adds a task.
class TableJoin {
public:
    /// The timeline is what has been added since `mark`.
    TableJoin(const BuilderMark& mark, ImportContext& import);

    /// False, with nothing changed, if the table's first rows fit no task: it is then of another run or rank.
    Result<bool> tryTable(const InputFile& file, std::string_view format);
    bool hasTasks();

private:
    /// Made on first use, since most timelines have no table.
    TaskFinder& finder();

    BuilderMark m_mark;
    ImportContext& m_import;
    std::shared_ptr<TaskFinder> m_finder;
};

} // namespace npuscope::msprof
