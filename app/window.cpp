#include "app/command.h"
#include "app/qt_start.h"
#include "ui/window/main_window.h"

namespace fraudlens {

int runWindow(const std::string& file, bool simulated) {
    const auto application = startQt(Screen::Needed);
    MainWindow window;
    window.show();
    if (!file.empty()) {
        window.files().open(file);
    } else if (simulated) {
        window.files().openSimulated();
    }
    return QApplication::exec();
}

} // namespace fraudlens
