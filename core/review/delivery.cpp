#include "core/review/delivery.h"

#include "core/base/format.h"
#include "core/base/parallel.h"
#include "core/io/formats/open_text.h"
#include "core/table/cell_values.h"
#include "core/table/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace fraudlens::review {
namespace {

/// As the file has it, unless that depends on how the file was written.
std::string keptText(const Column& column, Row row, std::string_view own) {
    if (column.isMissing(row)) {
        return std::string(own);
    }
    if (column.kind == ColumnKind::Number && !column.marks.empty() && column.marks[row] != 0) {
        return fmt::format("{} {}", column.text(row), reading::currencyName(column.marks[row]));
    }
    const bool isIsoDate = own.size() > 9 && own[4] == '-' && own[7] == '-';
    const bool plain = column.kind == ColumnKind::Number ? parseExact(own) == column.numbers[row]
                       : column.kind == ColumnKind::DateTime ? isIsoDate
                                                             : !own.empty();
    return plain ? std::string(own) : column.text(row);
}

/// Sorts a file's payments into its days.
class PartMaker {
public:
    PartMaker(const TrainedModel& model, const FedRows& rows, const Batch& own)
        : model_(model), rows_(rows), table_(*rows.table), own_(own),
          time_(eventTimeIfPresent(rows.table, model.plan.time)), amount_(find(model.plan.amount)) {
        time_ = time_ && !time_->isCoded() ? time_ : nullptr;
        for (const Column& column : table_.columns) {
            if (table_.folding && column.name == table_.folding->labelTime) {
                continue;
            }
            const auto isIt = [&](const auto& spec) { return spec && find(spec->name) == &column; };
            if (isIt(model.label) || isIt(model.labelTime)) {
                labels_.push_back(columns_.size());
            }
            if (time_ && time_->kind == ColumnKind::DateTime && time_->hasClock &&
                find(model.group) == &column) {
                card_ = columns_.size();
            }
            columns_.push_back(&column);
            names_.push_back(column.name);
        }
    }

    void addTo(DeliveredFile& file, const std::stop_token& stop) const {
        const Calendar calendar{model_.plan.history.day};
        file.timesAreDates = !time_ || time_->kind == ColumnKind::DateTime;
        file.newest = std::nan("");
        std::map<Day, std::vector<Row>> rowsOfDay;
        for (Row row = 0; row < table_.rowCount; ++row) {
            if (!rows_.isRepeat(row)) {
                rowsOfDay[calendar.dayOf(timeOf(row))].push_back(row);
                file.newest = std::fmax(file.newest, timeOf(row));
                ++file.outcome.rows;
            } else if (rows_.labels[row] == 1) {
                // A later step of a payment that another file has.
                file.reports.push_back({rows_.ids[row], std::fmin(knownAt(row), timeOf(row))});
            }
        }
        std::vector<std::pair<Part*, std::span<const Row>>> work;
        work.reserve(rowsOfDay.size());
        for (const auto& [day, rows] : rowsOfDay) {
            work.emplace_back(&(file.parts[day] = {{names_}}), rows);
        }
        parallelFor(work.size(), [&](std::size_t day) {
            throwIfStopped(stop);
            fill(*work[day].first, work[day].second);
        });
    }

private:
    [[nodiscard]] const Column* find(const std::string& name) const {
        const auto place = name.empty() ? std::nullopt : table_.find(name);
        return place ? &table_.columns[*place] : nullptr;
    }

    [[nodiscard]] double timeOf(Row row) const {
        return time_ ? time_->numbers[row] : std::nan("");
    }

    [[nodiscard]] double knownAt(Row row) const {
        return rows_.labelTimes && !rows_.labelTimes->isCoded() ? rows_.labelTimes->numbers[row]
                                                                : std::nan("");
    }

    void fill(Part& part, std::span<const Row> rows) const {
        std::vector<std::string> cells(columns_.size());
        for (const Row row : rows) {
            for (std::size_t place = 0; place < cells.size(); ++place) {
                cells[place] = keptText(
                    *columns_[place], row,
                    place < own_.columnCount ? trimmed(own_.cell(table_.lineOf(row), place)) : "");
            }
            const bool dated = !std::isnan(timeOf(row));
            part.add({.time = dated ? timeOf(row) : 0,
                      .amount = amount_ != nullptr && !amount_->isCoded()
                                    ? model_.plan.amountRule.paid(amount_->numbers[row])
                                    : std::nan(""),
                      .knownAt = knownAt(row),
                      .key = rows_.ids.empty() ? 0 : rows_.ids[row],
                      .label = rows_.labels[row]},
                     cells, card_ && dated ? std::string_view(cells[*card_]) : "", labels_);
        }
    }

    const TrainedModel& model_;
    const FedRows& rows_;
    const Table& table_;
    const Batch& own_;
    std::shared_ptr<const Column> time_;
    const Column* amount_;
    std::vector<const Column*> columns_;
    std::vector<std::string> names_;
    std::vector<std::size_t> labels_;
    std::optional<std::size_t> card_;
};

bool isLookedUp(const TrainedModel& model, const std::string& column) {
    return std::ranges::any_of(model.additions, [&](const Addition& addition) {
        return std::ranges::count(addition.columns, column, &Addition::AddedColumn::name) > 0;
    });
}

} // namespace

std::vector<std::filesystem::path> filesAt(const std::filesystem::path& path) {
    namespace fs = std::filesystem;
    std::error_code error;
    if (!is_directory(path, error)) {
        return {path};
    }
    std::vector<fs::path> files;
    for (auto entry = fs::recursive_directory_iterator(path, error); entry != end(entry) && !error;
         entry.increment(error)) {
        const std::string name = entry->path().filename().string();
        if (name.starts_with('.') || name.starts_with('~')) {
            entry.disable_recursion_pending();
        } else if (entry->is_regular_file(error) &&
                   !entry->path().extension().string().starts_with(".fl")) {
            files.push_back(entry->path());
        }
    }
    if (error) {
        throw InputError(fmt::format("Cannot read {}: {}.", path.string(), error.message()));
    }
    std::ranges::sort(files);
    return files;
}

DeliveryReader::DeliveryReader(const TrainedModel& model, const TrainedModel& inForce,
                               const Delivery& delivery, std::stop_token stop)
    : model_(model), inForce_(inForce), delivery_(delivery), stop_(std::move(stop)) {}

std::vector<std::string> DeliveryReader::headerOf(const std::filesystem::path& path) const {
    const BatchReader reader(reading::openText(path, delivery_.read, {}, stop_, delivery_.pipes),
                             {}, {}, model_.usual, stop_);
    return reader.hasRows() ? reader.header() : throw NoRows::underHeader(path.filename().string());
}

const Addition* DeliveryReader::lookupWith(std::span<const std::string> header) const {
    const auto found = std::ranges::find_if(model_.additions, [&](const Addition& addition) {
        return addition.kind == Addition::Kind::Lookup && findName(header, addition.theirKey) &&
               std::ranges::all_of(addition.columns, [&](const Addition::AddedColumn& column) {
                   return findName(header, column.theirName).has_value();
               });
    });
    return found == model_.additions.end() ? nullptr : &*found;
}

bool DeliveryReader::isAllReported(const std::filesystem::path& path,
                                   std::span<const std::string> header) const {
    const bool cameFromList =
        model_.labelTime && std::ranges::any_of(model_.additions, [&](const Addition& addition) {
            return addition.list.date == model_.labelTime->name;
        });
    if (!cameFromList || !findName(header, model_.labelTime->name)) {
        return false;
    }
    const std::array wanted{ColumnSpec{model_.labelTime->name, ColumnKind::Text}};
    const Table lines =
        readTableLike(path, wanted, delivery_.read, model_.usual, stop_, delivery_.pipes);
    return lines.columns[lines.require(wanted.front().name)].missing == 0;
}

FileOutcome::Kind DeliveryReader::kindOf(const std::filesystem::path& path) const {
    using enum FileOutcome::Kind;
    std::vector<std::string> header;
    try {
        for (const std::string& name : headerOf(path)) {
            header.push_back(lowerCase(trimmed(name)));
        }
    } catch (const NoRows&) {
        return Empty;
    }
    std::ranges::sort(header);
    if (std::ranges::any_of(model_.additions, [&](const Addition& addition) {
            return addition.list.header == header;
        })) {
        return List;
    }
    std::size_t needed = 0;
    std::size_t held = 0;
    for (const ColumnSpec& column : model_.columns) {
        if (!isLookedUp(model_, column.name)) {
            ++needed;
            held += findName(header, column.name) ? 1 : 0;
        }
    }
    if (held < needed && lookupWith(header) != nullptr) {
        return Lookup;
    }
    if (held == needed && isAllReported(path, header)) {
        throw InputError(fmt::format("{} has the columns of payments, but every line has a {}. If "
                                     "it is a list of chargebacks, give it with --positives-from.",
                                     path.filename().string(), model_.labelTime->name));
    }
    // Payments that lack a column must be refused, and not become chargebacks.
    return 2 * held > needed || held == needed ? Payments : List;
}

void DeliveryReader::addLookup(const SecondFile& file) {
    if (const Addition* trained = lookupWith(headerOf(file.path))) {
        std::erase_if(joins_, [&](const SecondFile& other) {
            std::error_code error;
            return !exists(other.path, error) || lookupWith(headerOf(other.path)) == trained;
        });
    }
    joins_.push_back(file);
    feed_.reset();
}

DeliveredFile DeliveryReader::readPayments(const std::filesystem::path& path) {
    if (!feed_) {
        feed_.emplace(model_, ScoreRequest{.joins = joins_, .pipes = delivery_.pipes}, stop_);
    }
    Table lines = feed_->readWhole(path, delivery_.read);
    DeliveredFile file{path, {.name = path.filename().string()}};
    const std::optional<Batch> own =
        BatchReader(reading::openText(path, delivery_.read, {}, stop_, delivery_.pipes), {}, {},
                    model_.usual, stop_)
            .next(stop_, SIZE_MAX);
    if (!own || own->table.fingerprint != lines.fingerprint ||
        own->table.rowCount < lines.rowCount) {
        throw InputError(path.string() + " changed while it was read. Add it again.");
    }
    const FedRows rows = feed_->complete(std::move(lines));
    for (const ColumnSpec& column : inForce_.columns) {
        std::ignore = rows.table->require(column.name);
    }
    file.fingerprint = rows.table->fingerprint; // With its lookup tables.
    PartMaker(model_, rows, *own).addTo(file, stop_);
    return file;
}

DeliveredFile DeliveryReader::readReports(const SecondFile& file) const {
    const LabelList list = listFor(model_, file, delivery_.read, stop_);
    DeliveredFile read{
        .path = file.path,
        .outcome = {.name = file.path.filename().string(), .kind = FileOutcome::Kind::List},
        .fingerprint = "list " + list.fingerprint() + file.where,
        .keys = list.rule().keys};
    for (const auto& [hash, label] : list.positivesByHash()) {
        if (label.value == 1) {
            read.reports.push_back({hash, label.knownAt});
        }
    }
    read.outcome.rows = read.reports.size();
    read.outcome.remark = remarksOn(list.summary());
    return read;
}

} // namespace fraudlens::review
