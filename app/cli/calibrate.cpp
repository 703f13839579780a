#include "app/cli/commands.h"
#include "app/cli/input_options.h"
#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/cost_model/calibration.h"
#include "core/export/output_guard.h"
#include "core/io/json_document.h"

#include <print>

namespace npuscope {
namespace {

struct CalibrateOptions {
    CalibrationRequest request;
    std::filesystem::path output;
    double tolerancePercent = 100 * CalibrationRequest().tolerance;
    bool asJson = false;
};

Result<ExitStatus> run(CalibrateOptions options) {
    if (std::isnan(options.tolerancePercent) || options.tolerancePercent < 0 || options.tolerancePercent > 50)
        return fail("--tolerance must be from 0 to 50 percent");
    if (std::error_code error; !std::filesystem::is_directory(options.request.folder, error))
        return fail("it is not a folder", options.request.folder.string());
    options.request.tolerance = options.tolerancePercent / 100;
    RETURN_IF_FAILED(refuseUnsafeOutput(options.output, {}));
    const auto fit = calibrateInto(options.request, options.output);
    RETURN_IF_FAILED(fit);

    if (options.asJson)
        std::println("{}", formatJson({{"chip", fit->model.name},
                                       {"curves", fit->model.curves.size()},
                                       {"points", fit->points},
                                       {"knots", fit->knots},
                                       {"worst_error", fit->worstError}}));
    else
        std::println("{}: {}, {} for {}, each within {:.3f}%", printable(fit->model.name),
                     Tr::translatePlural("{} curve", fit->model.curves.size()),
                     Tr::translatePlural("{} knot", fit->knots), Tr::translatePlural("{} point", fit->points),
                     100 * fit->worstError);
    return report(fit->diagnostics);
}

} // namespace

Command calibrateCommand() {
    const auto options = std::make_shared<CalibrateOptions>();
    return {
        "calibrate",
        "Fit a chip model to benchmark measurements",
        {
            {"DIR", &options->request.folder, "The folder with mov.csv, vec.csv and the others", true},
            {"-o,--output", &options->output, "The model file to write", true},
            {"--chip", &options->request.chip, "Whose measurements to fit (default: the only chip, else the 910B1)"},
            {"--tolerance", &options->tolerancePercent,
             "How far a point may lie from its curve, in percent (default: 0.5)"},
            {"--credit", &options->request.credit, "Who measured the figures (default: the sources in chips.csv)"},
            {"--json", &options->asJson, "Print JSON"},
        },
        [options] { return run(*options); }};
}

} // namespace npuscope
