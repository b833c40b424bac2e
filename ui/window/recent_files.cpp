#include "ui/window/recent_files.h"

#include "ui/common/text.h"

#include <QSettings>

namespace fraudlens {

QStringList recentFiles() {
    return QSettings().value("recent").toStringList();
}

void rememberFile(const std::filesystem::path& path) {
    constexpr int mostRemembered = 8;
    if (!path.empty()) {
        QStringList files =
            QStringList{qs(absolute(path).lexically_normal().string())} + recentFiles();
        files.removeDuplicates();
        QSettings().setValue("recent", files.mid(0, mostRemembered));
    }
}

} // namespace fraudlens
