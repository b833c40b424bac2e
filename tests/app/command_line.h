#pragma once

#include "core/io/read_table.h"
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

    /// The numbers in one column of a file in the folder.
    [[nodiscard]] std::vector<double> numbersIn(std::string_view file,
                                                std::string_view column) const {
        const Table table = readTable(folder / file);
        const auto found = std::ranges::find(table.columns, column, &Column::name);
        EXPECT_NE(found, table.columns.end()) << column;
        return found == table.columns.end() ? std::vector<double>() : found->numbers.toVector();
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
        // Writing them takes longer than most tests, so it is done once for each version of the
        // tool.
        const auto kept = std::filesystem::path(FRAUDLENS_PROGRAM).parent_path() / ".." / tool;
        ASSERT_EQ(
            shell(fmt::format("mkdir -p '{0}' && exec 9>'{0}.lock' && flock 9 && "
                              "(cmp -s '{1}' '{0}.py' || "
                              "(python3 '{1}' '{0}' && cp -f '{1}' '{0}.py')) && cp -r '{0}/.' .",
                              kept.string(), sharedPath(tool).string())),
            0)
            << err;
    }

    static std::string data(std::string_view name) {
        return "'" + (sharedPath("data") / name).string() + "'";
    }

    std::string tool = "tools/make-cases";
};

/// In a folder that holds the simulated exports and lists of ../shared/cases.md.
class SharedExports : public SharedCases {
protected:
    SharedExports() { tool = "tools/make-exports"; }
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
