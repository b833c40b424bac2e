#include "core/review/case_book.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/io/row_writer.h"
#include "core/table/sheet_text.h"
#include "core/table/words.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <fmt/format.h>

namespace fraudlens {
namespace {

using Record = review::Database::Record;

constexpr std::int64_t applicationId = 0x464C424B; // "FLBK".

CaseVerdict verdictAt(const Record& record, int column) {
    return static_cast<CaseVerdict>(std::clamp<std::int64_t>(record.whole(column), 0, 3));
}

} // namespace

class CaseBook::Layouts {
public:
    explicit Layouts(review::Database& database) {
        std::map<std::string, std::size_t> placeOfName;
        database.run(
            "SELECT id, names FROM layouts ORDER BY id DESC", {}, [&](const Record& record) {
                std::vector<std::size_t>& places = places_[record.whole(0)];
                for (const std::string& name : textsIn(record.text(1))) {
                    places.push_back(placeOfName.try_emplace(name, names.size()).first->second);
                    if (places.back() == names.size()) {
                        names.push_back(name);
                    }
                }
            });
    }

    /// From a record that starts with the layout and the cells.
    [[nodiscard]] std::vector<std::string> cellsOf(const Record& record) {
        std::vector<std::string> cells(names.size());
        const std::vector<std::size_t>& places = places_[record.whole(0)];
        std::vector<std::string> stored = textsIn(record.text(1));
        for (std::size_t place = 0; place < std::min(places.size(), stored.size()); ++place) {
            cells[places[place]] = std::move(stored[place]);
        }
        return cells;
    }

    std::vector<std::string> names;

private:
    static std::vector<std::string> textsIn(const std::string& list) {
        try {
            return nlohmann::json::parse(list).get<std::vector<std::string>>();
        } catch (const nlohmann::json::exception&) {
            throw InputError("The case book is damaged: a row's cells cannot be read.");
        }
    }

    std::map<std::int64_t, std::vector<std::size_t>> places_;
};

std::string_view nameOf(CaseVerdict verdict) {
    return std::array<std::string_view, 4>{"", "fraud", "legitimate", "unsure"}.at(
        static_cast<std::size_t>(verdict));
}

CaseBook::CaseBook(const std::filesystem::path& path, IfAbsent ifAbsent)
    : path_(path), database_(path, ifAbsent == IfAbsent::Create) {
    const auto isEmpty = [&] { return database_.whole("SELECT count(*) FROM sqlite_schema") == 0; };
    if (ifAbsent == IfAbsent::Create && isEmpty()) {
        // Another program may be making it at this moment.
        database_.transact([&] { isEmpty() ? create() : void(); });
    }
    if (database_.whole("PRAGMA application_id") != applicationId) {
        throw InputError(path.string() + " is not a FraudLens case book.");
    }
    if (const std::int64_t version = database_.whole("PRAGMA user_version");
        version > formatVersion) {
        throw InputError(fmt::format("{} was saved by a newer FraudLens (format version {}; this "
                                     "one reads up to {}). Update FraudLens to open it.",
                                     path.string(), version, formatVersion));
    }
}

void CaseBook::create() {
    for (const char* statement :
         {"CREATE TABLE facts (name TEXT PRIMARY KEY, value)",
          "CREATE TABLE layouts (id INTEGER PRIMARY KEY, names TEXT UNIQUE)",
          "CREATE TABLE cases (id INTEGER PRIMARY KEY, day TEXT, card TEXT, verdict INTEGER "
          "DEFAULT 0, note TEXT DEFAULT '')",
          "CREATE INDEX cases_by_day ON cases (day, card)",
          "CREATE TABLE rows (identity INTEGER UNIQUE, time REAL, card TEXT, amount REAL, label "
          "INTEGER, score REAL, alert INTEGER, "
          "reasons TEXT, case_id INTEGER, layout INTEGER, cells TEXT)",
          "CREATE INDEX rows_by_card ON rows (card, time)",
          "CREATE INDEX rows_by_case ON rows (case_id) WHERE case_id IS NOT NULL",
          "CREATE TABLE links (link TEXT, card TEXT, time REAL, PRIMARY KEY (link, card)) WITHOUT "
          "ROWID",
          "CREATE INDEX links_by_card ON links (card)"}) {
        database_.run(statement);
    }
    database_.run(fmt::format("PRAGMA application_id = {}", applicationId).c_str());
    database_.run(fmt::format("PRAGMA user_version = {}", formatVersion).c_str());
}

std::shared_ptr<const BookedRows> CaseBook::recentRows() {
    Layouts layouts(database_);
    const auto booked = std::make_shared<BookedRows>();
    const auto addLine = [&](const std::vector<std::string>& cells) {
        for (const std::string& cell : cells) {
            appendQuoted(booked->csv, cell, ',');
            booked->csv += &cell == &cells.back() ? '\n' : ',';
        }
    };
    addLine(layouts.names);
    database_.run(
        "SELECT layout, cells, CASE WHEN label = 1 OR verdict = 1 THEN 1 WHEN verdict = "
        "2 THEN 0 ELSE label END "
        "FROM rows LEFT JOIN cases ON cases.id = case_id "
        "WHERE cells IS NOT NULL AND time >= (SELECT value FROM facts WHERE name = 'kept_from')",
        {}, [&](const Record& record) {
            addLine(layouts.cellsOf(record));
            booked->labels.push_back(
                static_cast<std::uint8_t>(std::clamp<std::int64_t>(record.whole(2), 0, noLabel)));
        });
    return booked->labels.empty() ? nullptr : booked;
}

std::vector<Case> CaseBook::cases() {
    std::vector<Case> all;
    database_.run("SELECT cases.id, day, cases.card, max(score), reasons, verdict, note FROM cases "
                  "JOIN rows ON case_id = cases.id "
                  "GROUP BY cases.id ORDER BY day DESC, max(score) DESC, cases.id",
                  {}, [&](const Record& record) {
                      all.push_back({record.whole(0), record.text(1), record.text(2),
                                     record.number(3), record.text(4), verdictAt(record, 5),
                                     record.text(6)});
                  });
    return all;
}

Grid CaseBook::rowsOf(const Case& one) {
    constexpr std::size_t mostColumns = 40;
    Layouts layouts(database_);
    Grid grid;
    const auto add = [&](std::vector<std::string> cells, const std::string& alert,
                         const std::string& score) {
        cells.resize(std::min(cells.size(), mostColumns));
        cells.insert(cells.begin(), {alert, score});
        std::ranges::for_each(cells, [](std::string& cell) { cell = shortened(cell); });
        grid.push_back(std::move(cells));
    };
    add(layouts.names, "", "Score");
    database_.run(
        "SELECT layout, cells, alert, score FROM rows WHERE cells IS NOT NULL AND "
        "(case_id = ?1 OR card = ?2 AND ?2 <> '') ORDER BY case_id IS ?1 DESC, time DESC LIMIT 50",
        {one.id, one.card}, [&](const Record& record) {
            add(layouts.cellsOf(record), record.whole(2) != 0 ? "alert" : "",
                formatScore(record.number(3)));
        });
    return grid;
}

CardTimeline CaseBook::timeline(const Case& one) {
    CardTimeline timeline{
        one.card, database_.whole("SELECT value FROM facts WHERE name = 'times_are_dates'") != 0};
    database_.run(
        "WITH span AS (SELECT max(time) AS last, (SELECT value FROM facts WHERE name = "
        "'day') AS day FROM rows WHERE case_id = ?1) "
        "SELECT time, amount, alert, label = 1 FROM rows one, span WHERE card = ?2 AND card "
        "<> '' AND time BETWEEN last - ?3 * day AND last + day AND (cells IS NOT NULL OR NOT "
        "EXISTS "
        "(SELECT 1 FROM rows WHERE card = ?2 AND time = one.time AND cells IS NOT NULL)) "
        "UNION ALL SELECT time, amount, alert, label = 1 FROM rows WHERE case_id = ?1 "
        "AND card = '' AND time IS NOT NULL ORDER BY 1",
        {one.id, one.card, CardTimeline::days}, [&](const Record& record) {
            timeline.events.push_back(
                {record.number(0), record.number(1), record.whole(2) != 0, record.whole(3) != 0});
        });
    std::map<std::string, std::vector<std::string>> others;
    database_.run("SELECT link, theirs.card FROM links own JOIN links theirs USING (link) WHERE "
                  "own.card = ?1 AND theirs.card <> ?1 LIMIT 2000",
                  {one.card},
                  [&](const Record& record) { others[record.text(0)].push_back(record.text(1)); });
    for (const auto& [link, cards] : others) {
        timeline.shared.push_back(sharedLine(link, cards));
    }
    timeline.rows = rowsOf(one);
    return timeline;
}

CaseVerdict CaseBook::setVerdict(std::int64_t id, CaseVerdict verdict,
                                 std::optional<CaseVerdict> onlyOver) {
    CaseVerdict before = CaseVerdict::Open;
    database_.transact([&] {
        database_.run("SELECT verdict FROM cases WHERE id = ?", {id},
                      [&](const Record& record) { before = verdictAt(record, 0); });
        if (onlyOver.value_or(before) == before) {
            database_.run("UPDATE cases SET verdict = ? WHERE id = ?",
                          {static_cast<std::int64_t>(verdict), id});
        }
    });
    return before;
}

void CaseBook::setNote(std::int64_t id, const std::string& note) {
    database_.run("UPDATE cases SET note = ? WHERE id = ?", {note, id});
}

std::optional<double> CaseBook::promisedPrecision() {
    std::optional<double> promised;
    database_.run("SELECT value FROM facts WHERE name = 'precision' AND value IS NOT NULL", {},
                  [&](const Record& record) { promised = record.number(0); });
    return promised;
}

void CaseBook::writeVerdicts(const Destination& destination) {
    Layouts layouts(database_);
    Destination guarded = destination;
    guarded.inputs.push_back(path_);
    const std::unique_ptr<RowWriter> writer = makeRowWriter(guarded);
    std::vector<std::string> header = layouts.names;
    appendColumns(header, {"case", "score", "reasons", "verdict", "note", "reviewed_fraud"});
    writer->row(header);
    database_.run("SELECT layout, cells, case_id, score, reasons, verdict, note FROM rows JOIN "
                  "cases ON cases.id = case_id ORDER BY day, case_id, score DESC",
                  {}, [&](const Record& record) {
                      const CaseVerdict verdict = verdictAt(record, 5);
                      std::vector<std::string> cells = layouts.cellsOf(record);
                      cells.insert(cells.end(),
                                   {record.text(2), formatExact(record.number(3)), record.text(4),
                                    std::string(nameOf(verdict)), record.text(6),
                                    verdict == CaseVerdict::Fraud        ? "1"
                                    : verdict == CaseVerdict::Legitimate ? "0"
                                                                         : ""});
                      writer->row(cells);
                  });
    writer->commit();
}

std::string reviewSentence(std::span<const Case> cases, std::optional<double> promised) {
    const auto count = [&](CaseVerdict verdict) {
        return static_cast<double>(std::ranges::count(cases, verdict, &Case::verdict));
    };
    const Estimate soFar =
        plainEstimate({.tp = count(CaseVerdict::Fraud), .fp = count(CaseVerdict::Legitimate)});
    std::string sentence =
        fmt::format("{} of {} reviewed.", formatCount(cases.size() - count(CaseVerdict::Open)),
                    formatCount(cases.size(), "case", "cases"));
    if (soFar.precision) {
        sentence += fmt::format(
            " Precision so far is {} ({} to {}).", formatPercent(soFar.counts.precision()),
            formatPercent(soFar.precision->low), formatPercent(soFar.precision->high));
    }
    return promised ? sentence + " The promise, counted by alert, is " + formatPercent(promised) +
                          " precision."
                    : sentence;
}

} // namespace fraudlens
