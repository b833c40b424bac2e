#pragma once

#include "core/scoring/model_file.h"
#include "core/scoring/score_file.h"
#include "core/table/words.h"
#include "tests/app/command_line.h"

namespace fraudlens::test {

/// Runs exported queries on a real engine, over the table `payments`.
class ExportedSql : public CommandLine, public testing::WithParamInterface<std::string> {
protected:
    struct Trial {
        std::string file;
        std::string
            columns;    ///< With their types. Empty loads the file as the engine does by default.
        std::string id; ///< The rows are in its order.
        std::string training;
    };

    void SetUp() override {
        if (shell(onDuckDb() ? "command -v duckdb" : "command -v pg_virtualenv") != 0) {
            GTEST_SKIP() << "This needs " << GetParam() << " to be installed.";
        }
    }

    [[nodiscard]] static bool onDuckDb() { return GetParam() == "duckdb"; }

    /// Each query gives the features, scores, alerts and decisions of `score`.
    void expectAlike(std::span<const Trial> trials, const std::string& settings = "") {
        std::string script = settings;
        for (std::size_t place = 0; place < trials.size(); ++place) {
            const Trial& trial = trials[place];
            ASSERT_EQ(shell(fmt::format("fraudlens train {0} {1} --out m{2}.flmodel >&2 && "
                                        "fraudlens score m{2}.flmodel {0} --out ours{2}.csv >&2 && "
                                        "fraudlens export m{2}.flmodel --sql {3} --table payments "
                                        "--with features --out -",
                                        trial.file, trial.training, place, GetParam())),
                      0)
                << err;
            script +=
                loading(trial.file, trial.columns) +
                fmt::format("CREATE TABLE scored{0} AS {1};\n{2}COPY (SELECT * FROM scored{0} "
                            "ORDER BY {3}) TO 'theirs{0}.csv' (FORMAT csv, HEADER);\n",
                            place, out, onDuckDb() ? "" : "\\", trial.id);
        }
        ASSERT_EQ(runScript(script), 0) << err;
        for (std::size_t place = 0; place < trials.size(); ++place) {
            SCOPED_TRACE(trials[place].file + " " + trials[place].training);
            expectSameColumns(trials[place].file, place);
        }
    }

    void expectAlike(const std::string& file, const std::string& columns, const std::string& id,
                     const std::vector<std::string>& trainings, const std::string& settings = "") {
        std::vector<Trial> trials;
        trials.reserve(trainings.size());
        for (const std::string& training : trainings) {
            trials.push_back({file, columns, id, training});
        }
        expectAlike(trials, settings);
    }

    /// PostgreSQL guesses no types, so there the default is text.
    [[nodiscard]] std::string loading(const std::string& file, std::string columns) const {
        const std::string start = "DROP TABLE IF EXISTS payments;\nCREATE TABLE payments ";
        if (columns.empty() && onDuckDb()) {
            return start + fmt::format("AS FROM read_csv('{}');\n", file);
        }
        if (columns.empty()) {
            for (const Column& column : readTable(folder / file, {.decimal = DecimalMark::Point,
                                                                  .dateOrder = DateOrder::DayFirst})
                                            .columns) {
                columns += fmt::format("{}\"{}\" text", columns.empty() ? "" : ", ", column.name);
            }
        }
        // PostgreSQL keeps the file's order only in the transaction that makes the table.
        return fmt::format(
            "BEGIN;\n{}({});\n{}COPY payments FROM '{}' (FORMAT csv, HEADER);\nCOMMIT;\n", start,
            columns, onDuckDb() ? "" : "\\", file);
    }

    int runScript(const std::string& script) {
        folder.write("script.sql", (onDuckDb() ? "" : "SET jit = off;\n") + script);
        // Two servers that start together both pick the first free port, so they take turns.
        return shell(onDuckDb() ? "duckdb -bail <script.sql"
                                : "flock --close \"$(command -v pg_virtualenv)\" pg_virtualenv -t "
                                  "psql -v ON_ERROR_STOP=1 -f script.sql");
    }

private:
    void expectSameColumns(const std::string& file, std::size_t place) const {
        const TrainedModel model = loadModel(folder / fmt::format("m{}.flmodel", place));
        const ScoredTable scored = scoreTable(model, {folder / file});
        const std::span features =
            std::span(scored.ready.features)
                .first(model.entry.isRule() ? 0 : scored.ready.features.size());
        ReadOptions read{.header = true,
                         .decimal = DecimalMark::Point,
                         .dateOrder = DateOrder::DayFirst,
                         .kinds = {{"score", ColumnKind::Number}}};
        const Table ours = readTable(folder / fmt::format("ours{}.csv", place), read);
        for (const Feature& feature : features) {
            read.kinds["feature " + feature.spec.name] =
                feature.isCategory() ? ColumnKind::Text : ColumnKind::Number;
        }
        const Table theirs = readTable(folder / fmt::format("theirs{}.csv", place), read);
        ASSERT_EQ(theirs.rowCount, ours.rowCount);
        for (const Feature& feature : features) {
            const Column& column = theirs.columns[theirs.require("feature " + feature.spec.name)];
            for (Row line = 0; line < theirs.rowCount; ++line) {
                const Row row = scored.ranked.table->rowOfLine(line);
                if (feature.isCategory()) {
                    ASSERT_EQ(column.text(line), trimmed(categoryKey(feature.text(row))))
                        << column.name << " in row " << line;
                } else {
                    ASSERT_THAT(column.numbers[line],
                                testing::NanSensitiveDoubleNear(feature.numbers[row], 1e-6))
                        << column.name << " in row " << line;
                }
            }
        }
        ASSERT_THAT(theirs.columns[theirs.require("score")].numbers,
                    testing::Pointwise(testing::DoubleNear(1e-6),
                                       ours.columns[ours.require("score")].numbers));
        for (const char* name : {"alert", model.hasDecisions ? "decision" : "alert"}) {
            for (Row line = 0; line < theirs.rowCount; ++line) {
                ASSERT_EQ(theirs.columns[theirs.require(name)].text(line),
                          ours.columns[ours.require(name)].text(line))
                    << name << " in row " << line;
            }
        }
    }
};

} // namespace fraudlens::test
