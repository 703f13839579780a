#include "core/model/kernel_table.h"

#include <algorithm>

namespace npuscope {

const KernelSignature* KernelTable::findSignature(RecordId record) const {
    const auto* row = std::ranges::lower_bound(rows, record, {}, &Row::record);
    return row != rows.end() && row->record == record ? &signatures[row->signature] : nullptr;
}

} // namespace npuscope
