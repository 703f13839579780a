#pragma once

#include "tests/support/files.h"

namespace npuscope::test {

/// A Kineto trace of two kernels of 10 us, from `rank` of `worldSize`.
std::string makeKinetoRank(int rank, int worldSize);

/// Writes each of `ranks` into `directory`, under a name that does not tell its rank.
void writeKinetoJob(const TemporaryDirectory& scratch, const std::string& directory, const std::vector<int>& ranks,
                    int worldSize);

} // namespace npuscope::test
