#pragma once

#include "tests/support/files.h"
#include "tests/support/planted.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <cstdlib>

namespace fraudlens::test {

using nlohmann::json;

class CommandLine : public testing::Test {
protected:
    CommandLine() { folder.write("data.csv", plantedCsv(900)); }

    /// Runs a shell line in the folder, with the program on the path and no display.
    int shell(const std::string& line) {
        const int status = std::system(
            fmt::format("cd '{}' && unset DISPLAY WAYLAND_DISPLAY QT_QPA_PLATFORM && "
                        "PATH='{}':$PATH && ({}) >out.txt 2>err.txt",
                        folder.path().string(),
                        std::filesystem::path(FRAUDLENS_PROGRAM).parent_path().string(), line)
                .c_str());
        out = readBytes(folder / "out.txt");
        err = readBytes(folder / "err.txt");
        return WEXITSTATUS(status);
    }

    json run(const std::string& arguments) {
        EXPECT_EQ(shell("fraudlens " + arguments + " --json"), 0) << err;
        EXPECT_EQ(err, "");
        return json::parse(out);
    }

    std::string refusal(const std::string& arguments) {
        EXPECT_EQ(shell("fraudlens " + arguments), 2) << arguments;
        EXPECT_EQ(out, "");
        return err;
    }

    TempFolder folder;
    std::string out;
    std::string err;
};

/// In a folder that holds the simulated files of ../shared/cases.md.
class SharedCases : public CommandLine {
protected:
    void SetUp() override {
        SKIP_WITHOUT_SHARED();
        if (shell("python3 --version") != 0) {
            GTEST_SKIP() << "Writing the cases needs python3.";
        }
        ASSERT_EQ(shell("python3 '" + sharedPath("tools/make-cases").string() + "' ."), 0) << err;
    }

    static std::string data(std::string_view name) {
        return "'" + (sharedPath("data") / name).string() + "'";
    }
};

/// The message of the first finding of this kind, or nothing.
inline std::string findingIn(const json& output, std::string_view kind) {
    for (const json& finding : output.at("findings")) {
        if (finding["kind"] == kind) {
            return finding["message"];
        }
    }
    return {};
}

} // namespace fraudlens::test
