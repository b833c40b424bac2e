#include "core/review/book_store.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/base/random.h"
#include "core/io/batch_reader.h"
#include "core/scoring/model_file.h"
#include "core/table/sheet_text.h"
#include "core/table/words.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <ranges>
#include <set>

namespace fraudlens::review {

using Record = Database::Record;

const ModelSwitch* inForceOn(std::span<const ModelSwitch> switches, Day day) {
    const auto after = day == undated
                           ? switches.end()
                           : std::ranges::upper_bound(switches, day, {}, &ModelSwitch::from);
    return after == switches.begin() ? nullptr : &*std::prev(after);
}

Day newestDay(std::span<const BookedDay> days) {
    constexpr Day farAhead = 30;
    std::size_t all = 0;
    std::ranges::for_each(days, [&](const BookedDay& one) { all += one.rows; });
    std::size_t newest = days.size();
    std::size_t later = 0;
    for (std::size_t place = days.size(); place > 1 && days[place - 2].day != undated; --place) {
        later += days[place - 1].rows;
        if (20 * later < all && days[place - 1].day - days[place - 2].day > farAhead) {
            newest = place - 1;
        }
    }
    return newest == 0 ? always : std::max(always, days[newest - 1].day);
}

std::function<void()> BookStore::forgetting(const std::function<void()>& work) {
    return [this, &work] {
        try {
            work();
        } catch (...) {
            cells_.clear();
            throw;
        }
        cells_.clear();
    };
}

std::string BookStore::text(std::string_view setting) {
    std::string value;
    database_.run("SELECT value FROM facts WHERE name = ?", {setting},
                  [&](const Record& record) { value = record.text(0); });
    return value;
}

double BookStore::number(std::string_view setting, double otherwise) {
    database_.run("SELECT value FROM facts WHERE name = ? AND value IS NOT NULL", {setting},
                  [&](const Record& record) { otherwise = record.number(0); });
    return otherwise;
}

void BookStore::set(std::string_view setting, const Database::Value& value) {
    database_.run("INSERT OR REPLACE INTO facts VALUES (?, ?)", {setting, value});
}

Calendar BookStore::calendar() {
    const Calendar calendar{number("day", secondsPerDay), number("times_are_dates", 1) != 0};
    requireIntact(calendar.dayLength > 0);
    return calendar;
}

std::vector<double> BookStore::holidays() {
    std::vector<double> days;
    database_.run("SELECT day FROM holidays ORDER BY day", {},
                  [&](const Record& record) { days.push_back(record.number(0)); });
    return days;
}

std::vector<BookedDay> BookStore::days() {
    std::vector<BookedDay> days;
    database_.run("SELECT day, rows, parts, contents, reports, inputs, model, by_fallback FROM "
                  "days ORDER BY day",
                  {}, [&](const Record& record) {
                      days.push_back({record.whole(0), static_cast<std::size_t>(record.whole(1)),
                                      record.whole(2), record.whole(3), record.whole(4),
                                      record.whole(5), record.whole(6), record.whole(7) != 0});
                  });
    return days;
}

std::vector<ModelSwitch> BookStore::switches() {
    std::vector<ModelSwitch> all;
    database_.run("SELECT from_day, model, name, retrained, reach, label_delay, kept_until FROM "
                  "switches JOIN models ON models.id = model ORDER BY from_day, switches.id",
                  {}, [&](const Record& record) {
                      all.push_back({record.whole(0), record.whole(1), record.text(2),
                                     record.whole(3) != 0, record.number(4), record.number(5),
                                     record.number(6)});
                  });
    return all;
}

std::shared_ptr<const TrainedModel> BookStore::model(std::int64_t id) {
    std::shared_ptr<const TrainedModel>& model = models_[id];
    if (!model) {
        database_.run("SELECT document, arrays FROM model_files WHERE id = ?", {id},
                      [&](const Record& record) {
                          model = std::make_shared<const TrainedModel>(unpackModel(
                              {record.text(0), record.text(1)}, "The case book's model"));
                      });
    }
    requireIntact(model != nullptr);
    return model;
}

std::int64_t BookStore::addModel(const TrainedModel& model, bool retrained) {
    const Package package = packModel(model);
    const std::int64_t id = stored(deriveSeed(0, package.document) | 1U);
    const HistoryPlan& plan = model.plan.history;
    const double none = std::nan("");
    const std::string name =
        entryName(model.entry) + (model.period && model.period->dates
                                      ? ", fitted up to " + formatDate(model.period->last)
                                      : ", fitted on " + model.trainedOn);
    if (database_.run(
            "INSERT OR IGNORE INTO models VALUES (?, ?, ?, ?, ?, ?)",
            {id, name, std::int64_t{retrained ? 1 : 0}, model.history ? plan.reach() : 0.0,
             model.history && plan.usesLabels() ? plan.labelDelay : none,
             model.history && !retrained ? model.history->rows.times.back() : none}) > 0) {
        database_.run("INSERT INTO model_files VALUES (?, ?, ?)",
                      {id, package.document, blobOf(package.arrays)});
    }
    if (!models_[id]) {
        models_[id] = std::make_shared<const TrainedModel>(model);
    }
    return id;
}

void BookStore::setArray(Day day, std::string_view name, const Database::Value& blob) {
    database_.run("INSERT OR REPLACE INTO day_arrays VALUES (?, ?, ?)", {day, name, blob});
}

std::shared_ptr<const Cells> BookStore::cells(std::uint32_t part) {
    constexpr std::size_t mostKept = 100;
    if (const auto kept = cells_.find(part); kept != cells_.end()) {
        return kept->second;
    }
    const auto cells = std::make_shared<Cells>();
    database_.run("SELECT layout, text, ends FROM parts WHERE id = ?", {std::int64_t{part}},
                  [&](const Record& record) {
                      *cells = {namesOf(record.whole(0)), record.text(1),
                                record.items<std::uint32_t>(2)};
                  });
    requireIntact(!cells->names.empty() && !cells->ends.empty() &&
                  std::ranges::is_sorted(cells->ends) && cells->ends.back() <= cells->text.size());
    if (cells_.size() >= mostKept) {
        cells_.erase(cells_.begin());
    }
    return cells_[part] = cells;
}

void BookStore::addPart(std::int64_t file, Day day, const Part& part) {
    // Files that overlap share their days.
    const std::int64_t layout = layoutOf(part.cells.names);
    std::uint64_t hash = deriveSeed(static_cast<std::uint64_t>(layout + day), part.cells.text);
    std::ranges::for_each(part.cells.ends, [&](std::uint32_t end) { hash = mixBits(hash + end); });
    std::int64_t id = database_.whole("SELECT id FROM parts WHERE hash = ?", {stored(hash)});
    if (id == 0) {
        id = database_.whole("INSERT INTO parts VALUES (NULL, ?, ?, ?, ?, ?) RETURNING id",
                             {stored(hash), layout, blobOf(part.payments), part.cells.text,
                              blobOf(part.cells.ends)});
    }
    database_.run("INSERT INTO file_days VALUES (?, ?, ?)", {file, day, id});
}

std::vector<std::string> BookStore::columnNames() {
    std::vector<std::string> names;
    std::set<std::string> met;
    database_.run(
        "SELECT layout FROM (SELECT layout, day FROM file_days JOIN parts ON parts.id = part "
        "UNION SELECT layout, case_rows.day FROM case_rows JOIN cases ON cases.id = case_id WHERE "
        "touched) "
        "GROUP BY layout ORDER BY max(day) DESC, layout",
        {}, [&](const Record& record) {
            for (const std::string& name : namesOf(record.whole(0))) {
                if (met.insert(lowerCase(name)).second) {
                    names.push_back(name);
                }
            }
        });
    return names;
}

std::int64_t BookStore::layoutOf(std::span<const std::string> names) {
    const std::string list = listText(names);
    const std::int64_t id = stored(deriveSeed(0, list) >> 2U);
    database_.run("INSERT OR IGNORE INTO layouts VALUES (?, ?)", {id, list});
    return id;
}

const std::vector<std::string>& BookStore::namesOf(std::int64_t layout) {
    if (!layouts_.contains(layout)) {
        database_.run("SELECT names FROM layouts WHERE id = ?", {layout},
                      [&](const Record& record) { layouts_[layout] = textsIn(record.bytes(0)); });
    }
    requireIntact(layouts_.contains(layout));
    return layouts_[layout];
}

std::string_view CellReader::at(const BookedPayment& payment, std::size_t column) {
    if (!cells_ || payment.part != part_) {
        cells_ = store_.cells(payment.part);
        part_ = payment.part;
        places_.clear();
        for (const std::string& name : names_) {
            places_.push_back(findName(cells_->names, name));
        }
    }
    requireIntact((payment.line + std::size_t{1}) * cells_->names.size() <= cells_->ends.size());
    const std::optional<std::size_t>& place = places_[column];
    return place ? cells_->at(payment.line, *place) : std::string_view();
}

std::vector<std::string> CellReader::rowOf(const BookedPayment& payment) {
    std::vector<std::string> row(names_.size());
    for (std::size_t column = 0; column < row.size(); ++column) {
        row[column] = at(payment, column);
    }
    return row;
}

Table tableOf(BookStore& store, std::span<const BookedPayment> payments,
              std::span<const ColumnSpec> columns, const ReadOptions& usual,
              const std::stop_token& stop) {
    std::vector<std::string> names(columns.size());
    std::ranges::transform(columns, names.begin(), &ColumnSpec::name);
    CellReader reader(store, names);
    // A first column that is always filled keeps any row from being taken for an empty one.
    std::string csv = "row of the case book";
    for (const std::string& name : names) {
        appendQuoted(csv += ',', name, ',');
    }
    for (const BookedPayment& payment : payments) {
        csv += "\n0";
        for (std::size_t column = 0; column < names.size(); ++column) {
            appendQuoted(csv += ',', reader.at(payment, column), ',');
        }
    }
    csv += '\n';
    BatchReader batches(
        {std::make_unique<reading::ByteSource>("The case book", std::string_view(csv)),
         {.separator = ',', .header = true, .decimal = DecimalMark::Point, .encoding = "UTF-8"}},
        columns, {}, usual, stop);
    std::optional<Batch> all = batches.next(stop, SIZE_MAX);
    requireIntact(all && all->table.rowCount == payments.size());
    return std::move(all.value().table);
}

void requireIntact(bool intact) {
    if (!intact) {
        throw InputError("The case book is damaged.");
    }
}

std::string listText(std::span<const std::string> texts) {
    return nlohmann::json(std::vector(texts.begin(), texts.end()))
        .dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::vector<std::string> textsIn(std::string_view list) {
    const nlohmann::json texts = nlohmann::json::parse(list, nullptr, false);
    requireIntact(texts.is_array() && std::ranges::all_of(texts, &nlohmann::json::is_string));
    return texts.get<std::vector<std::string>>();
}

double clockNow() {
    return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch())
        .count();
}

} // namespace fraudlens::review
