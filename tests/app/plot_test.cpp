#include "tests/app/command_line.h"

namespace fraudlens::test {
namespace {

TEST_F(CommandLine, ThePlotFollowsItsOptions) {
    using testing::AllOf;
    using testing::HasSubstr;
    using testing::Not;
    const auto plot = [&](const std::string& options) {
        EXPECT_EQ(
            shell("fraudlens evaluate data.csv --models cart --folds 3 --repeats 1 --plot p.svg " +
                  options),
            0)
            << err;
        return readBytes(folder / "p.svg");
    };
    const std::string treeColour = "#cc79a7";
    EXPECT_THAT(plot(""),
                AllOf(HasSubstr("Precision against recall"), HasSubstr("band"),
                      HasSubstr(": precision"), HasSubstr(treeColour), HasSubstr(">0.2<")));
    EXPECT_THAT(plot("--no-title --no-band --no-marker --greyscale --text-size 10"),
                AllOf(Not(HasSubstr("Precision against recall")), Not(HasSubstr("band")),
                      Not(HasSubstr(": precision")), Not(HasSubstr(treeColour)),
                      HasSubstr("cross-validation"), HasSubstr(R"(font-size="20")")));
    EXPECT_THAT(plot("--title 'A & B' --footnote Ours --x-limits 0.5,1 --y-limits 0.4,1"),
                AllOf(HasSubstr("A &amp; B"), HasSubstr(">Ours<"), Not(HasSubstr(">0.2<"))));
    EXPECT_THAT(plot("--no-footnote"), Not(HasSubstr("cross-validation")));
    for (const auto& [options, cause] : {std::pair("--x-limits 1,0.5", "must be the lower"),
                                         {"--y-limits 0.5", "as in 0.5,1"},
                                         {"--text-size 0", "4 to 72 points"}}) {
        EXPECT_THAT(refusal(std::string("evaluate data.csv --plot p.svg ") + options),
                    HasSubstr(cause));
    }
}

} // namespace
} // namespace fraudlens::test
