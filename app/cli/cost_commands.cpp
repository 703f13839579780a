#include "app/cli/commands.h"
#include "app/cli/kernel_commands.h"
#include "core/analysis/costs/task_cost.h"

namespace npuscope {

std::vector<Command> costCommands() {
    return {costCommand(), bottleneckCommand(), sweepCommand(), calibrateCommand()};
}

Option taskKernelOption(std::string& name) {
    return {"--kernel", &name, "Of a PyPTO run with its program.json: the kernel with this in its name"};
}

Result<DocumentPtr> loadKernel(const std::filesystem::path& path, const std::string& taskKernel,
                               const InputOptions& input) {
    auto document = input.load({path});
    RETURN_IF_FAILED(document);
    if (taskKernel.empty())
        return document;
    report((*document)->diagnostics);
    return taskKernelNamed(*document, taskKernel).transform_error([&](const Error& error) {
        return Error{error.message, path.string()};
    });
}

std::unexpected<Error> notAKernel(const std::filesystem::path& path) {
    return fail("it is not a kernel description; for a trace's costs, use export --table cost", path.string());
}

} // namespace npuscope
