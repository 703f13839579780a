#pragma once

#include "app/cli/input_options.h"

namespace npuscope {

Command bottleneckCommand();
Command sweepCommand();

Option taskKernelOption(std::string& name);
/// What `path` holds; or, given a name, the kernel of that name which its tasks run.
Result<DocumentPtr> loadKernel(const std::filesystem::path& path, const std::string& taskKernel,
                               const InputOptions& input);
std::unexpected<Error> notAKernel(const std::filesystem::path& path);

} // namespace npuscope
