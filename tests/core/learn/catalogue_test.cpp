#include "core/base/error.h"
#include "core/base/random.h"
#include "core/base/simd_targets.h"
#include "tests/core/learn/examples.h"
#include "tests/support/reasons.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <numeric>
#include <thread>

namespace fraudlens::test {
namespace {

using ::testing::AllOf;
using ::testing::Each;
using ::testing::Ge;

using ::testing::Le;

std::vector<std::string> modelIds() {
    std::vector<std::string> ids;
    for (const ModelSpec& spec : learners()) {
        ids.push_back(spec.id);
    }
    return ids;
}

class EveryModel : public ::testing::TestWithParam<std::string> {
protected:
    [[nodiscard]] static const ModelSpec& spec() { return learnerSpec(GetParam()); }

    [[nodiscard]] static std::vector<double> scoresOf(const Example& example) {
        return example.testScores(*example.fit(GetParam()));
    }

    static void expectValid(const std::vector<double>& scores) {
        EXPECT_THAT(scores, Each(AllOf(Ge(0.0), Le(1.0))));
    }

    static void expectSoundReasons(const Model& model, const Matrix& matrix, Row row) {
        const double score = model.score(matrix, std::array{row}, {})[0];
        const Reasons reasons = reasonsOf(model, matrix, row);
        const auto& parts = reasons.contributions;
        EXPECT_EQ(parts.size(), reasons.neighbours.empty() ? matrix.size() : 0);
        const double total = std::accumulate(parts.begin(), parts.end(), reasons.base);
        EXPECT_TRUE(std::isfinite(total));
        if (reasons.scale != ReasonScale::NoSum) {
            EXPECT_NEAR(reasons.scale == ReasonScale::Score ? total : 1 / (1 + std::exp(-total)),
                        score, 1e-11);
        }
    }

    Example usual = shiftedExample(800, 5, 0.1, 1);
};

TEST_P(EveryModel, DescribesItselfAndWorksAtTheEndsOfEachSetting) {
    EXPECT_FALSE(spec().name.empty());
    EXPECT_FALSE(spec().description.empty());
    const Example small = shiftedExample(60, 3, 0.3, 2);
    for (const SettingSpec& setting : spec().settings) {
        EXPECT_THAT(setting.defaultValue, AllOf(Ge(setting.min), Le(setting.max)));
        for (const double value : {setting.min, setting.max}) {
            const auto model = small.fit(GetParam(), {{setting.name, value}});
            expectValid(small.testScores(*model));
            EXPECT_EQ(small.testScores(*spec().load(model->save(), 3)), small.testScores(*model));
        }
    }
}

TEST_P(EveryModel, ScoresPositivesHigher) {
    const auto scores = scoresOf(usual);
    expectValid(scores);
    std::array<double, 2> sums{};
    std::array<double, 2> counts{};
    for (std::size_t i = 0; i < scores.size(); ++i) {
        sums[usual.labels[usual.test[i]]] += scores[i];
        ++counts[usual.labels[usual.test[i]]];
    }
    const double lead = sums[1] / counts[1] - sums[0] / counts[0];
    EXPECT_TRUE(GetParam() == "constant" ? lead == 0 : lead > 0.03) << lead;
}

TEST_P(EveryModel, GivesTheSameScoresOnAnyNumberOfThreads) {
    const Example large = shiftedExample(48'000, 6, 0.005, 3);
    const Settings fewTrees{{"trees", 8}};
    std::vector<std::vector<double>> results;
    for (const unsigned threads : {1, 2, 8, 2}) {
        withThreads(threads,
                    [&] { results.push_back(large.testScores(*large.fit(GetParam(), fewTrees))); });
        EXPECT_TRUE(results.back() == results.front()) << threads;
    }
}

TEST_P(EveryModel, ScoresChangedColumnsAsItWouldAfresh) {
    const Example wide = shiftedExample(600, 14, 0.3, 4);
    const auto model = wide.fit(GetParam(), {{"trees", 20}});
    const std::vector<Row> rows = firstRows(600);
    std::vector<ColumnChange> changes(12);
    for (std::size_t column = 0; column < 13; ++column) {
        std::vector<double> values = wide.columns()[column];
        Random(column).shuffle(values);
        changes[column % 12].emplace_back(column, MatrixColumn{std::move(values)});
    }
    const ChangedScores scores = model->scoreChanged(wide.matrix, changes, {});
    for (std::size_t change = 0; change < changes.size(); ++change) {
        Matrix changed = wide.matrix;
        for (const auto& [column, other] : changes[change]) {
            changed[column] = other;
        }
        EXPECT_THAT(scores[change], ::testing::Pointwise(::testing::DoubleNear(1e-12),
                                                         model->score(changed, rows, {})));
    }
}

TEST_P(EveryModel, GivesTheSameScoresOnEveryInstructionSet) {
    const auto expected = scoresOf(usual);
    for (const std::string& name : instructionSets()) {
        useInstructionSet(name);
        EXPECT_EQ(scoresOf(shiftedExample(800, 5, 0.1, 1)), expected) << name;
    }
    useInstructionSet(instructionSets().front());
}

TEST_P(EveryModel, LearnsNothingFromRowsOutsideTheView) {
    Columns columns = usual.columns();
    auto labels = usual.labels;
    for (const Row row : usual.test) {
        labels[row] ^= 1U;
        for (auto& values : columns) {
            values[row] = values[row] * 3 + 0.5;
        }
    }
    const Example changed(columns, labels, usual.train.size());
    EXPECT_EQ(usual.testScores(*changed.fit(GetParam())), scoresOf(usual));
}

TEST_P(EveryModel, ScoresARowAloneAsAmongOthers) {
    const auto model = usual.fit(GetParam());
    const auto together = usual.testScores(*model);
    for (std::size_t i = 0; i < together.size(); ++i) {
        EXPECT_EQ(model->score(usual.matrix, std::array{usual.test[i]}, {})[0], together[i]);
    }
    EXPECT_TRUE(model->score(usual.matrix, {}, {}).empty());
}

TEST_P(EveryModel, StopsFittingAndScoring) {
    std::jthread source([] {});
    source.request_stop();
    EXPECT_THROW(std::ignore = usual.fit(GetParam(), {}, source.get_stop_token()), Cancelled);
    EXPECT_THROW(
        std::ignore =
            usual.fit(GetParam())->score(usual.matrix, usual.test, source.get_stop_token()),
        Cancelled);
}

TEST_P(EveryModel, FitsAsIfFreshAfterAStopInTheMiddle) {
    const Example large = shiftedExample(20'000, 6, 0.01, 4);
    const Settings fewTrees{{"trees", 8}};
    for (const int microseconds : {200, 2000, 8000}) {
        std::jthread fitting([&](const std::stop_token& stop) {
            const auto fitUntilStopped = [&] {
                while (true) {
                    std::ignore = large.fit(GetParam(), fewTrees, stop);
                }
            };
            EXPECT_THROW(fitUntilStopped(), Cancelled);
        });
        std::this_thread::sleep_for(std::chrono::microseconds(microseconds));
    }
    const Example fresh = shiftedExample(20'000, 6, 0.01, 4);
    EXPECT_TRUE(large.testScores(*large.fit(GetParam(), fewTrees)) ==
                fresh.testScores(*fresh.fit(GetParam(), fewTrees)));
}

TEST_P(EveryModel, SurvivesConstantColumns) {
    Columns columns = usual.columns();
    columns[2].assign(usual.labels.size(), 0.1);
    expectValid(scoresOf(Example(columns, usual.labels, usual.train.size())));

    const auto scores = scoresOf(Example({columns[2]}, usual.labels, usual.train.size()));
    expectValid(scores);
    EXPECT_THAT(scores, Each(scores[0]));
}

TEST_P(EveryModel, SurvivesTwoTrainingRows) {
    expectValid(scoresOf(Example({{1, 2, 0, 3}}, {0, 1, 0, 1}, 2)));
}

TEST_P(EveryModel, SurvivesHugeAndTinyValues) {
    constexpr double largest = std::numeric_limits<double>::max();
    Columns columns = usual.columns();
    for (std::size_t row = 0; row < usual.labels.size(); ++row) {
        columns[0][row] *= 1e300;
        columns[1][row] *= 1e-310;
        columns[2][row] = std::copysign(largest, columns[2][row] + 1);
    }
    columns[3][5] = 1e300;
    for (const Row row : {usual.test[0], usual.test[1]}) {
        for (auto& values : columns) {
            values[row] = row == usual.test[0] ? -largest : largest;
        }
    }
    const Example extreme(columns, usual.labels, usual.train.size());
    for (const Example* training : {&extreme, &std::as_const(usual)}) {
        const auto model = training->fit(GetParam());
        expectValid(extreme.testScores(*model));
        expectSoundReasons(*model, extreme.matrix, extreme.test[0]);
        EXPECT_EQ(extreme.testScores(*spec().load(nlohmann::json::parse(model->save().dump()), 5)),
                  extreme.testScores(*model));
    }
}

TEST_P(EveryModel, HeedsClassWeightsIfItSaysSo) {
    Example weighted = shiftedExample(800, 1, 0.1, 1);
    const Settings shallow{{"depth", 2}};
    const auto plain = weighted.testScores(*weighted.fit(GetParam(), shallow));
    weighted.classWeights = {1, 9};
    const auto scores = weighted.testScores(*weighted.fit(GetParam(), shallow));
    EXPECT_EQ(std::reduce(scores.begin(), scores.end()) > std::reduce(plain.begin(), plain.end()),
              spec().usesWeights);
}

TEST_P(EveryModel, GivesReasonsThatAddUp) {
    const auto model = usual.fit(GetParam());
    for (const Row row : usual.test) {
        expectSoundReasons(*model, usual.matrix, row);
    }
}

TEST_P(EveryModel, SavesAndLoadsToIdenticalScoresAndReasons) {
    const auto model = usual.fit(GetParam());
    const auto loaded = spec().load(nlohmann::json::parse(model->save().dump()), 5);
    EXPECT_EQ(usual.testScores(*loaded), usual.testScores(*model));
    EXPECT_TRUE(loaded->save() == model->save());
    EXPECT_THAT(reasonsOf(*loaded, usual.matrix, 0).contributions,
                ::testing::Pointwise(::testing::DoubleNear(1e-12),
                                     reasonsOf(*model, usual.matrix, 0).contributions));
}

TEST_P(EveryModel, RefusesDamagedDataOrStillScoresSoundly) {
    using nlohmann::json;
    const Example small = shiftedExample(80, 3, 0.3, 5);
    const json saved = small.fit(GetParam(), {{"trees", 2}})->save();
    const std::vector<json> strangers{nullptr,       -1,  0,         1,    3,   1e308,
                                      -1e308,        0.5, 1U << 31U, true, "x", json::array(),
                                      json::object()};
    Random random(6);
    int refused = 0;
    for (int attempt = 0; attempt < 400; ++attempt) {
        json damaged = saved;
        json* part = &damaged;
        while (part->is_structured() && !part->empty() && random.below(8) != 0) {
            part = &*std::next(part->begin(), static_cast<long>(random.below(part->size())));
        }
        *part = strangers[random.below(strangers.size())];
        std::unique_ptr<Model> model;
        try {
            model = spec().load(damaged, 3);
        } catch (const std::exception&) {
            ++refused;
            continue;
        }
        expectValid(small.testScores(*model));
        std::ignore = reasonsOf(*model, small.matrix, 0);
    }
    EXPECT_GT(refused, 100);
}

INSTANTIATE_TEST_SUITE_P(Catalogue, EveryModel, ::testing::ValuesIn(modelIds()),
                         [](const auto& test) {
                             std::string name = test.param;
                             std::ranges::replace(name, '-', '_');
                             return name;
                         });

} // namespace
} // namespace fraudlens::test
