#pragma once

#include "core/kernel/kernel.h"

namespace npuscope {

/// The kernel's own table, unrolled and comma-separated, with the `priceColumns` added or replaced.
std::string formatPricedCsv(const KernelEstimate& priced);

/// The cells of the `priceColumns`, in their order.
std::array<std::string, priceColumns.size()> priceCells(const Price& price, const ChipModel& model);

} // namespace npuscope
