#include "app/plot_options.h"

#include "app/qt_start.h"
#include "core/base/error.h"

namespace fraudlens {

void PlotOptions::addTo(Command& command) {
    command.add({"--plot", "PICTURE", "Draw the curves, as .png, .svg or .pdf", into(path)});
    command.add(
        {"--size", "WxH", "The picture's inches; 6x4 by default", [this](const std::string& text) {
             const std::size_t cross = text.find_first_of("xX");
             if (cross == std::string::npos) {
                 throw InputError("Write the width and height in inches, as in 6x4.");
             }
             size.width = numberOption(text.substr(0, cross));
             size.height = numberOption(text.substr(cross + 1));
         }});
    command.add({"--dpi", "N", "A PNG's density; 300 by default",
                 into(size.dpi, [](const auto& text) { return wholeOption(text, 30, 2400); })});
}

void PlotOptions::check() const {
    if (path) {
        checkPicture(*path, size);
    }
}

void PlotOptions::write(const ChartSpec& spec) const {
    const auto application = startQt(Screen::NotNeeded);
    exportChart({*path}, spec, size);
}

} // namespace fraudlens
