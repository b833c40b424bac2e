#include "tests/support/files.h"

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <sstream>

namespace fraudlens::test {
namespace fs = std::filesystem;

TempFolder::TempFolder() {
    std::string pattern = fs::temp_directory_path() / "fraudlens-test-XXXXXX";
    if (::mkdtemp(pattern.data()) == nullptr) {
        throw std::system_error(errno, std::generic_category(), pattern);
    }
    path_ = pattern;
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

fs::path TempFolder::write(std::string_view name, std::string_view bytes) const {
    std::ofstream(path_ / name, std::ios::binary) << bytes;
    return path_ / name;
}

std::string readBytes(const fs::path& path) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return bytes.str();
}

fs::path sourcePath(std::string_view relative) {
    return fs::path(FRAUDLENS_SOURCE_DIR) / relative;
}

fs::path sharedPath(std::string_view relative) {
    return fs::path(FRAUDLENS_SOURCE_DIR).parent_path() / "shared" / relative;
}

} // namespace fraudlens::test
