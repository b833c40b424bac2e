#include "app/qt_start.h"

#include "core/base/error.h"
#include "core/base/posix/child_process.h"

#include <array>
#include <clocale>

namespace fraudlens {

std::unique_ptr<QApplication> startQt(Screen screen) {
    if (screen == Screen::NotNeeded) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        // A desktop's theme would try to open its display.
        qputenv("QT_QPA_PLATFORMTHEME", "generic");
        qunsetenv("QT_STYLE_OVERRIDE");
        // Without this Qt warns about folders that drawing to a file never uses.
        qInstallMessageHandler([](QtMsgType, const QMessageLogContext&, const QString&) {});
    } else if (qEnvironmentVariableIsEmpty("DISPLAY") &&
               qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") &&
               qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) {
        throw InputError("There is no display to open the window on. "
                         "\"fraudlens --help\" lists the commands that need none.");
    }
    // The bundle brings a font, for systems that have none.
    if (const auto fonts = programFolder() / "../share/fraudlens/fonts/fonts.conf";
        exists(fonts) && qEnvironmentVariableIsEmpty("FONTCONFIG_FILE")) {
        qputenv("FONTCONFIG_FILE", fonts.c_str());
    }
    static int argumentCount = 1;
    static std::string program = "fraudlens";
    static std::array<char*, 2> arguments{program.data(), nullptr};
    QApplication::setOrganizationName("FraudLens");
    QApplication::setApplicationName("FraudLens");
    QApplication::setApplicationVersion(FRAUDLENS_VERSION);
    QApplication::setDesktopFileName(FRAUDLENS_APP_ID);
    auto application = std::make_unique<QApplication>(argumentCount, arguments.data());
    // Qt adopts the user's locale, but XGBoost reads its settings with a decimal point.
    std::setlocale(LC_NUMERIC, "C");
    QLocale::setDefault(QLocale::c());
    return application;
}

} // namespace fraudlens
