#include "app/plot_options.h"

#include "app/qt_start.h"
#include "core/base/error.h"
#include "ui/common/text.h"

#include <tuple>

namespace fraudlens {
namespace {

AxisLimits limitsOption(const std::string& text) {
    const std::size_t comma = text.find(',');
    if (comma == std::string::npos) {
        throw InputError("Write the two limits as in 0.5,1.");
    }
    return {numberOption(text.substr(0, comma)), numberOption(text.substr(comma + 1))};
}

} // namespace

void PlotOptions::addTo(Command& command) {
    command.startGroup("Picture");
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
    command.add({"--text-size", "POINTS", "By default, a size that suits the picture",
                 into(size.textPoints, numberOption)});
    command.add({"--title", "TEXT", "Replaces the picture's own text", into(edits.title, qs)});
    command.add({"--no-title", "", "Leave the title out", into(edits.title, qs)});
    command.add(
        {"--footnote", "TEXT", "Replaces the picture's own text", into(edits.footnote, qs)});
    command.add({"--no-footnote", "", "Leave the footnote out", into(edits.footnote, qs)});
    command.addFlag("--no-band", "Leave out the band of the folds", edits.withoutBand);
    command.addFlag("--no-marker", "Leave out the threshold's marker", edits.withoutMarker);
    command.add(
        {"--x-limits", "FROM,TO", "The recall shown; 0,1 by default", into(edits.x, limitsOption)});
    command.add({"--y-limits", "FROM,TO", "The precision shown; 0,1 by default",
                 into(edits.y, limitsOption)});
    command.addFlag("--greyscale", "Tell the lines apart by dashes and shades", edits.greyscale);
}

void PlotOptions::check() const {
    if (path) {
        checkPicture(*path, size);
        std::ignore = edited({}, edits);
    }
}

void PlotOptions::write(const ChartSpec& spec) const {
    const auto application = startQt(Screen::NotNeeded);
    exportChart({*path}, edited(spec, edits), size);
}

} // namespace fraudlens
