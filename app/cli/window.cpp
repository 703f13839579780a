#include "app/cli/commands.h"
#include "app/cli/input_options.h"
#include "app/gui/gui_application.h"
#include "app/gui/language.h"
#include "app/gui/main_window.h"
#include "app/gui/menus.h"

namespace npuscope {
namespace {

Result<ExitStatus> run(const InputOptions& options) {
    const auto settings = options.settings();
    RETURN_IF_FAILED(settings);
    for (const auto& path : options.paths)
        if (std::error_code error; !std::filesystem::exists(path, error))
            return fail("there is no such file or subcommand; see npuscope --help", path.string());
    if (!GuiApplication::hasDisplay())
        return fail("there is no display to open the window on; the subcommands need none: see npuscope --help");

    const GuiApplication application(GuiApplication::Display::Needed);
    applySavedTheme();
    // A window keeps the language that it was made in, so another language takes another window.
    std::optional<Session::Handover> handover;
    do {
        applySavedLanguage();
        MainWindow window;
        window.state().setIdleSettings(*settings);
        if (handover)
            window.session().takeOver(*handover);
        else
            window.session().open(options.paths,
                                  [options](Settings base) { return options.settings(std::move(base)); });
        window.show();
        QApplication::exec();
        handover = window.handover();
    } while (handover);
    return ExitStatus::Done;
}

} // namespace

Command windowCommand() {
    const auto options = std::make_shared<InputOptions>();
    return {"npuscope", "A profiling workbench for Huawei Ascend NPUs. With no subcommand, it opens the window.",
            options->allOptions(false), [options] { return run(*options); }};
}

} // namespace npuscope
