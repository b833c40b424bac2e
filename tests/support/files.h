#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace fraudlens::test {

/// A fresh folder, removed with everything in it at the end of the test.
class TempFolder {
public:
    TempFolder();
    ~TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] std::filesystem::path operator/(std::string_view name) const {
        return path_ / name;
    }
    std::filesystem::path write(std::string_view name, std::string_view bytes) const;

private:
    std::filesystem::path path_;
};

[[nodiscard]] std::string readBytes(const std::filesystem::path& path);

/// A path in the checkout.
[[nodiscard]] std::filesystem::path sourcePath(std::string_view relative);

/// A path in the `shared` folder beside the checkout, which holds public data sets.
[[nodiscard]] std::filesystem::path sharedPath(std::string_view relative);

} // namespace fraudlens::test

#define SKIP_WITHOUT_SHARED()                                                                      \
    if (!std::filesystem::exists(fraudlens::test::sharedPath("data")))                             \
    GTEST_SKIP() << "The public data sets in ../shared are absent."
