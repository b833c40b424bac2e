#include "core/review/book_intake.h"

#include "core/base/format.h"
#include "core/base/posix/session.h"
#include "core/review/book_labels.h"
#include "core/table/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace fraudlens::review {
namespace {

namespace fs = std::filesystem;

std::string placeOf(const fs::path& path) {
    std::error_code error;
    return weakly_canonical(absolute(path), error).string();
}

/// Changes whenever the file does.
std::string stampOf(const fs::path& path) {
    std::error_code error;
    return fmt::format("{} {}", file_size(path, error),
                       last_write_time(path, error).time_since_epoch().count());
}

/// A retrained model knows only the book's cells, so files are read as the last saved one has it.
std::shared_ptr<const TrainedModel> readerIn(BookStore& store) {
    for (const std::vector<ModelSwitch> switches = store.switches();
         const ModelSwitch& one : switches | std::views::reverse) {
        if (!one.retrained) {
            return store.model(one.model);
        }
    }
    throw InputError("This case book has no model yet. Give it one with --model, or open one on "
                     "the Score page.");
}

DeliveredFile readOfKind(DeliveryReader& reader, const fs::path& path, FileOutcome::Kind kind) {
    try {
        if (kind == FileOutcome::Kind::Payments) {
            return reader.readPayments(path);
        }
    } catch (const NoRows&) {
        kind = FileOutcome::Kind::Empty;
    } catch (const MissingColumns& missing) {
        throw InputError(std::string(missing.what()) +
                         " If it is a list of chargebacks, give it with --positives-from.");
    }
    if (kind == FileOutcome::Kind::List) {
        return reader.readReports({path});
    }
    return {path, {.name = path.filename().string(), .kind = kind}};
}

/// A list by a column that no payment has, in the book or among those `beside` it, can never match.
void requireKeys(BookStore& store, const DeliveredFile& list,
                 std::span<const DeliveredFile> beside) {
    std::vector<std::string> names = store.columnNames();
    for (const DeliveredFile& file : beside) {
        if (!file.parts.empty()) {
            std::ranges::copy(file.parts.begin()->second.cells.names, std::back_inserter(names));
        }
    }
    for (const KeyPair& key : list.keys) {
        if (!names.empty() && !findName(names, key.own)) {
            throw InputError(fmt::format(
                "{} was taken for a list, but it names payments by {}, which they do not have. If "
                "it is a list, give it with --positives-from, and with --on a column of both.",
                list.outcome.name, key.own));
        }
    }
}

/// One file of a delivery, and how to read it.
struct FileToRead {
    fs::path path;
    FileOutcome::Kind kind;
    Faults faults;
    std::function<DeliveredFile()> read;
};

DeliveredFile refusedFile(const fs::path& path, const InputError& error) {
    return {path,
            {.name = path.filename().string(),
             .kind = FileOutcome::Kind::Refused,
             .remark = error.what()}};
}

/// In their order. Lists are read last, as their keys must be columns of the payments.
std::vector<DeliveredFile> readFiles(BookStore& store, std::span<const FileToRead> wanted) {
    std::vector<DeliveredFile> files(wanted.size());
    for (const bool lists : {false, true}) {
        for (std::size_t place = 0; place < wanted.size(); ++place) {
            const FileToRead& one = wanted[place];
            if ((one.kind == FileOutcome::Kind::List) != lists) {
                continue;
            }
            try {
                // Taken first, so that a file that is still being written is read again.
                const std::string stamp = stampOf(one.path);
                files[place] = one.read();
                files[place].stamp = stamp;
                if (lists) {
                    requireKeys(store, files[place], files);
                }
            } catch (const InputError& error) {
                if (one.faults == Faults::Throw) {
                    throw;
                }
                files[place] = refusedFile(one.path, error);
            }
        }
    }
    return files;
}

void settleCalendar(BookStore& store, const ReadDelivery& read) {
    for (const DeliveredFile& file : read.files) {
        if (file.parts.empty() || file.parts.rbegin()->first == undated) {
            continue;
        }
        const Calendar own{read.reader->plan.history.day, file.timesAreDates};
        if (std::isnan(store.number("day", std::nan("")))) {
            store.set("day", own.dayLength);
            store.set("times_are_dates", own.dates ? 1.0 : 0.0);
        } else if (const Calendar kept = store.calendar();
                   kept.dayLength != own.dayLength || kept.dates != own.dates) {
            throw InputError(file.outcome.name + " counts time in another way than the case book's "
                                                 "payments do. Start a new book for it.");
        }
    }
}

/// Returns whether the book had it already.
bool storeFile(BookStore& store, const DeliveredFile& file) {
    Database& database = store.database();
    const bool isList = file.outcome.kind == FileOutcome::Kind::List;
    if (!isList && file.outcome.kind != FileOutcome::Kind::Payments) {
        return false;
    }
    const std::int64_t id = database.whole(
        "INSERT OR IGNORE INTO files VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
        {file.fingerprint, placeOf(file.path), std::int64_t{isList ? 1 : 0},
         static_cast<std::int64_t>(file.outcome.rows), file.newest, clockNow(),
         keysAsText(file.keys), blobOf(file.reports)});
    if (id != 0) {
        for (const auto& [day, part] : file.parts) {
            store.addPart(id, day, part);
        }
    }
    return id == 0;
}

} // namespace

ReadDelivery readDelivery(BookStore& store, const Delivery& delivery, Faults faults,
                          const std::stop_token& stop) {
    ReadDelivery read{.reader = delivery.model};
    if (delivery.files.empty() && delivery.payments.empty() && delivery.lists.empty() &&
        delivery.joins.empty()) {
        return read;
    }
    std::shared_ptr<const TrainedModel> inForce;
    if (read.reader == nullptr) {
        read.keptReader = readerIn(store);
        read.reader = read.keptReader.get();
        inForce = store.model(store.switches().back().model);
    }
    DeliveryReader reader(*read.reader, inForce ? *inForce : *read.reader, delivery, stop);
    for (const std::vector<SecondFile>& lookups : {lookupsOf(store), delivery.joins}) {
        std::ranges::for_each(lookups, [&](const SecondFile& lookup) { reader.addLookup(lookup); });
    }

    // Lookup tables are taken at once, as payments need them.
    std::vector<FileToRead> wanted;
    for (const fs::path& given : delivery.files) {
        for (const fs::path& path : filesAt(given)) {
            try {
                const FileOutcome::Kind kind = reader.kindOf(path);
                if (kind == FileOutcome::Kind::Lookup) {
                    reader.addLookup({path});
                }
                wanted.push_back({path, kind, faults, [&reader, path, kind] {
                                      return readOfKind(reader, path, kind);
                                  }});
            } catch (const InputError& error) {
                if (faults == Faults::Throw) {
                    throw;
                }
                read.files.push_back(refusedFile(path, error));
            }
        }
    }
    wanted.reserve(wanted.size() + delivery.lists.size() + delivery.payments.size());
    for (const SecondFile& list : delivery.lists) {
        wanted.push_back({list.path, FileOutcome::Kind::List, Faults::Throw,
                          [&] { return reader.readReports(list); }});
    }
    for (const fs::path& path : delivery.payments) {
        wanted.push_back({path, FileOutcome::Kind::Payments, Faults::Throw,
                          [&] { return reader.readPayments(path); }});
    }
    std::ranges::move(readFiles(store, wanted), std::back_inserter(read.files));
    read.lookups = reader.lookups();
    return read;
}

void storeDelivery(BookStore& store, const Delivery& delivery, const ReadDelivery& read,
                   BookChanges& changes) {
    settleCalendar(store, read);
    if (delivery.model != nullptr) {
        switchModel(store, store.addModel(*delivery.model, delivery.modelIsRetrained),
                    delivery.from, changes);
    }
    for (const double holiday : delivery.holidays) {
        store.database().run("INSERT OR IGNORE INTO holidays VALUES (?)",
                             {Calendar{1}.dayOf(holiday)});
    }
    if (!read.lookups.empty()) {
        std::vector<std::string> words;
        for (const SecondFile& lookup : read.lookups) {
            words.insert(words.end(), {placeOf(lookup.path), lookup.on});
        }
        store.set("lookups", listText(words));
    }
    for (const DeliveredFile& file : read.files) {
        changes.files.push_back(file.outcome);
        changes.files.back().known = storeFile(store, file);
        if (file.outcome.kind != FileOutcome::Kind::Refused) {
            store.database().run("INSERT OR REPLACE INTO seen VALUES (?, ?)",
                                 {placeOf(file.path), file.stamp});
        }
    }
}

void switchModel(BookStore& store, std::int64_t model, std::optional<Day> from,
                 BookChanges& changes) {
    const std::vector<ModelSwitch> switches = store.switches();
    const std::vector<BookedDay> days = store.days();
    const Day next = std::max(days.empty() ? always : newestDay(days) + (switches.empty() ? 0 : 1),
                              switches.empty() ? always : switches.back().from);
    const Day day = switches.empty() && days.empty() ? always : from.value_or(next);
    const ModelSwitch* const before = inForceOn(switches, day);
    if (before != nullptr && before->model == model) {
        return;
    }
    store.database().run("INSERT INTO switches VALUES (NULL, ?, ?, ?, ?)",
                         {day, model, clockNow(), loginName()});
    const std::string& group = store.model(model)->group;
    if (!group.empty()) {
        store.set("group", group);
    }
    if (day > always + 1) {
        changes.notes.push_back(fmt::format("From {} on, the model is {}.",
                                            store.calendar().nameOf(day),
                                            inForceOn(store.switches(), day)->name));
    }
}

std::int64_t switchForScoring(BookStore& store, const TrainedModel& model,
                              std::optional<Day> firstDay, BookChanges& changes) {
    const std::int64_t id = store.addModel(model, false);
    const std::vector<ModelSwitch> switches = store.switches();
    if (std::ranges::count(switches, id, &ModelSwitch::model) == 0) {
        if (firstDay && !switches.empty()) {
            firstDay = std::max({*firstDay, newestDay(store.days()), switches.back().from});
        }
        switchModel(store, id, firstDay, changes);
    } else if (switches.back().model != id) {
        changes.notes.push_back("The book's new cases follow the model that it has switched to: " +
                                switches.back().name + ".");
    }
    return id;
}

std::vector<SecondFile> lookupsOf(BookStore& store) {
    const std::string list = store.text("lookups");
    const std::vector<std::string> words = textsIn(list.empty() ? "[]" : list);
    std::vector<SecondFile> lookups;
    for (std::size_t place = 0; place + 1 < words.size(); place += 2) {
        if (std::error_code error; fs::exists(words[place], error)) {
            lookups.push_back({words[place], words[place + 1]});
        }
    }
    return lookups;
}

const ModelSwitch* earlierModel(std::span<const ModelSwitch> switches) {
    const auto earlier =
        std::ranges::find_if(switches | std::views::reverse, [&](const ModelSwitch& one) {
            return one.model != switches.back().model;
        });
    return earlier == switches.rend() ? nullptr : &*earlier;
}

std::int64_t findFile(BookStore& store, const fs::path& path, const std::stop_token& stop) {
    Database& database = store.database();
    const ReadDelivery read = readDelivery(store, {.files = {path}}, Faults::PassOver, stop);
    std::int64_t id = read.files.empty()
                          ? 0
                          : database.whole("SELECT id FROM files WHERE fingerprint = ?",
                                           {read.files.front().fingerprint});
    if (id == 0) {
        id = database.whole("SELECT id FROM files WHERE path = ? ORDER BY id", {placeOf(path)});
    }
    std::vector<std::int64_t> named;
    database.run("SELECT id, path FROM files", {}, [&](const Database::Record& record) {
        if (fs::path(record.text(1)).filename() == path) {
            named.push_back(record.whole(0));
        }
    });
    if (id == 0 && named.size() != 1) {
        throw InputError(named.empty() ? "The case book was never given " + path.string() + "."
                                       : "Several files were called " + path.string() +
                                             ". Give its folder too.");
    }
    return id != 0 ? id : named.front();
}

void removeFile(BookStore& store, std::int64_t file, BookChanges& changes) {
    Database& database = store.database();
    database.run("DELETE FROM files WHERE id = ? RETURNING path, is_list, rows", {file},
                 [&](const Database::Record& record) {
                     changes.files.push_back({.name = fs::path(record.text(0)).filename().string(),
                                              .kind = record.whole(1) != 0
                                                          ? FileOutcome::Kind::List
                                                          : FileOutcome::Kind::Payments,
                                              .withdrawn = true,
                                              .rows = static_cast<std::size_t>(record.whole(2))});
                 });
    database.run("DELETE FROM file_days WHERE file = ?", {file});
    database.run("DELETE FROM parts WHERE id NOT IN (SELECT part FROM file_days)");
}

bool hasSeen(BookStore& store, const fs::path& path) {
    return store.database().whole("SELECT count(*) FROM seen WHERE path = ? AND stamp = ?",
                                  {placeOf(path), stampOf(path)}) > 0;
}

} // namespace fraudlens::review
