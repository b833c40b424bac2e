#pragma once

#include <QStringList>

#include <filesystem>

namespace fraudlens {

/// The latest first.
[[nodiscard]] QStringList recentFiles();
void rememberFile(const std::filesystem::path& path);

} // namespace fraudlens
