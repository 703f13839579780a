#pragma once

#include "core/io/json_document.h"

#include <string>
#include <vector>

namespace npuscope::test {

struct ProgramRun {
    int status = -1;
    std::string out;
    std::string err;

    Json json() const { return Json::parse(out); }
};

/// Runs any program, with no display.
ProgramRun runProgram(const std::string& program, const std::vector<std::string>& arguments);

/// Runs the real `npuscope` binary.
ProgramRun runNpuscope(const std::vector<std::string>& arguments);

} // namespace npuscope::test
