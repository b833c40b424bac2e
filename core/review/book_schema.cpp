#include "core/review/book_schema.h"

#include "core/base/error.h"
#include "core/review/book_days.h"
#include "core/table/name_words.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace fraudlens::review {
namespace {

constexpr std::int64_t applicationId = 0x464C424B; // "FLBK".

/// docs/formats.md says what they hold.
void createTables(Database& database) {
    const std::string alert =
        "day INTEGER, key INTEGER, likeness INTEGER, case_day TEXT, card TEXT, "
        "time REAL, amount REAL, score REAL, reasons TEXT, entity TEXT, "
        "budget REAL, layout INTEGER, cells TEXT, hash INTEGER";
    const auto create = [&](const std::string& what) { database.run(("CREATE " + what).c_str()); };
    create("TABLE IF NOT EXISTS facts (name TEXT PRIMARY KEY, value)");
    create("TABLE layouts (id INTEGER PRIMARY KEY, names TEXT)");
    create("TABLE holidays (day INTEGER PRIMARY KEY)");
    create("TABLE models (id INTEGER PRIMARY KEY, name TEXT, retrained INTEGER, reach REAL, "
           "label_delay REAL, kept_until REAL)");
    create("TABLE model_files (id INTEGER PRIMARY KEY, document TEXT, arrays BLOB)");
    create("TABLE switches (id INTEGER PRIMARY KEY, from_day INTEGER, model INTEGER, made_at REAL, "
           "made_by TEXT)");
    create("TABLE files (id INTEGER PRIMARY KEY AUTOINCREMENT, fingerprint TEXT UNIQUE, path TEXT, "
           "is_list INTEGER, rows INTEGER, newest REAL, added_at REAL, keys TEXT, reports BLOB)");
    create("TABLE seen (path TEXT PRIMARY KEY, stamp TEXT)");
    create(
        "TABLE parts (id INTEGER PRIMARY KEY AUTOINCREMENT, hash INTEGER UNIQUE, layout INTEGER, "
        "payments BLOB, text TEXT, ends BLOB)");
    create("TABLE file_days (file INTEGER, day INTEGER, part INTEGER)");
    create("TABLE days (day INTEGER PRIMARY KEY, rows INTEGER, parts INTEGER, contents INTEGER, "
           "reports INTEGER, inputs INTEGER, model INTEGER, by_fallback INTEGER, holes TEXT)");
    create("TABLE day_arrays (day INTEGER, name TEXT, items BLOB, PRIMARY KEY (day, name))");
    create("TABLE chargebacks (day INTEGER, row INTEGER, key INTEGER, likeness INTEGER, card TEXT, "
           "time REAL, amount REAL, known_at REAL)");
    create("INDEX chargebacks_by_day ON chargebacks (day)");
    create("TABLE alerts (" + alert + ")");
    create("INDEX alerts_by_day ON alerts (day)");
    create(
        "TABLE cases (id INTEGER PRIMARY KEY, day TEXT, card TEXT, verdict INTEGER DEFAULT 0, "
        "note TEXT DEFAULT '', judged_at REAL, judged_by TEXT DEFAULT '', migrated INTEGER DEFAULT "
        "0, "
        "current INTEGER DEFAULT 1, hash INTEGER, touched INTEGER AS (verdict <> 0 OR note <> '' "
        "OR migrated))");
    create("TABLE case_rows (case_id INTEGER, " + alert + ")");
    create("INDEX case_rows_by_case ON case_rows (case_id)");
    database.run(fmt::format("PRAGMA application_id = {}", applicationId).c_str());
    database.run(fmt::format("PRAGMA user_version = {}", bookVersion).c_str());
}

/// Version 1 held scored rows, and no model. Its rows become one file, and its cases stay as they
/// are.
class MigrationFromVersion1 {
public:
    explicit MigrationFromVersion1(BookStore& store) : store_(store), database_(store.database()) {}

    void run() {
        database_.run("ALTER TABLE cases RENAME TO old_cases");
        database_.run("ALTER TABLE layouts RENAME TO old_layouts");
        createTables(database_);
        database_.run("INSERT INTO cases (id, day, card, verdict, note, migrated) "
                      "SELECT id, day, card, verdict, note, 1 FROM old_cases");
        calendar_ = store_.calendar();
        hasClock_ =
            calendar_.dates &&
            database_.whole("SELECT EXISTS (SELECT 1 FROM rows WHERE time % 86400 <> 0)") != 0;
        // Where the model knew no amount, every row had 1.
        database_.run("UPDATE rows SET amount = NULL WHERE NOT EXISTS (SELECT 1 FROM rows WHERE "
                      "amount <> 1)");
        database_.run(
            "SELECT time, card, amount, label, names, cells, case_id, score, reasons FROM "
            "rows JOIN old_layouts ON old_layouts.id = layout ORDER BY layout, rows.rowid",
            {}, [this](const Database::Record& record) { addRow(record); });
        storeParts();
        for (const char* statement :
             {"DROP TABLE rows", "DROP TABLE links", "DROP TABLE old_cases",
              "DROP TABLE old_layouts",
              "DELETE FROM facts WHERE name IN ('precision', 'kept_from')"}) {
            database_.run(statement);
        }
        BookChanges unsaid;
        mergeDays(store_, unsaid, {});
    }

private:
    void addRow(const Database::Record& record) {
        if (record.bytes(4) != layout_) {
            storeParts();
            layout_ = record.text(4);
            names_ = textsIn(layout_);
            labels_.clear();
            for (std::size_t place = 0; place < names_.size(); ++place) {
                if (NameWords(names_[place]).has(hint::leak, hint::isFraud, hint::labelEvent)) {
                    labels_.push_back(place);
                }
            }
        }
        const std::vector<std::string> cells = textsIn(record.bytes(5));
        requireIntact(cells.size() == names_.size());
        const double time = record.number(0);
        const std::string card = record.text(1);
        if (const auto own = std::ranges::find(cells, card); !card.empty() && own != cells.end()) {
            ++cardColumns_[names_[static_cast<std::size_t>(own - cells.begin())]];
        }
        const Day day = calendar_.dayOf(time);
        Part& part = parts_.try_emplace(day, Part{{names_}}).first->second;
        part.add({.time = day == undated ? 0 : time,
                  .amount = record.number(2),
                  .knownAt = std::nan(""),
                  .label = static_cast<std::uint32_t>(
                      std::clamp<std::int64_t>(record.whole(3), 0, noLabel))},
                 cells, hasClock_ && day != undated ? card : "", labels_);
        if (record.whole(6) != 0) {
            database_.run(
                "INSERT INTO case_rows VALUES (?, ?, 0, ?, '', ?, ?, ?, ?, ?, '', NULL, ?, ?, 0)",
                {record.whole(6), day, stored(part.payments.back().id().likeness), card, time,
                 record.number(2), record.number(7), record.bytes(8), store_.layoutOf(names_),
                 record.bytes(5)});
        }
    }

    void storeParts() {
        if (parts_.empty()) {
            return;
        }
        std::int64_t rows = 0;
        std::ranges::for_each(parts_,
                              [&](const auto& one) { rows += std::ssize(one.second.payments); });
        const std::int64_t file =
            database_.whole("INSERT INTO files VALUES (NULL, ?, 'Rows of the earlier book', 0, ?, "
                            "NULL, ?, '[]', NULL) RETURNING id",
                            {layout_, rows, clockNow()});
        for (const auto& [day, part] : std::exchange(parts_, {})) {
            store_.addPart(file, day, part);
        }
        if (!cardColumns_.empty()) {
            store_.set("group", std::ranges::max_element(cardColumns_, {}, [](const auto& column) {
                                    return column.second;
                                })->first);
        }
    }

    BookStore& store_;
    Database& database_;
    Calendar calendar_;
    bool hasClock_ = false;
    std::vector<std::size_t>
        labels_; ///< Version 1 did not say which they are, so their names must.
    std::string layout_;
    std::vector<std::string> names_;
    std::map<Day, Part> parts_;
    std::map<std::string, std::size_t> cardColumns_; ///< How often each holds its row's card.
};

} // namespace

void prepareBook(BookStore& store, const std::filesystem::path& path, bool mayCreate) {
    Database& database = store.database();
    const auto version = [&] { return database.whole("PRAGMA user_version"); };
    const auto isEmpty = [&] { return database.whole("SELECT count(*) FROM sqlite_schema") == 0; };
    if (mayCreate && isEmpty()) {
        // Another program may be making it at this moment.
        database.transact([&] { isEmpty() ? createTables(database) : void(); });
    }
    if (database.whole("PRAGMA application_id") != applicationId) {
        throw InputError(path.string() + " is not a FraudLens case book.");
    }
    if (version() > bookVersion) {
        throw InputError(fmt::format("{} was saved by a newer FraudLens (format version {}; this "
                                     "one reads up to {}). Update FraudLens to open it.",
                                     path.string(), version(), bookVersion));
    }
    const bool readOnly = database.copyIfReadOnly();
    if (version() < bookVersion) {
        database.transact(
            [&] { version() < bookVersion ? MigrationFromVersion1(store).run() : void(); });
    }
    // With a write-ahead log, no reader keeps a writer waiting.
    database.run(readOnly ? "PRAGMA query_only = ON" : "PRAGMA journal_mode = WAL");
}

} // namespace fraudlens::review
