#pragma once
// How files and models become facts in a case book, and leave it again.

#include "core/review/book_store.h"
#include "core/review/delivery.h"

namespace fraudlens::review {

enum class Faults { Throw, PassOver };

struct ReadDelivery {
    std::vector<DeliveredFile> files;
    std::vector<SecondFile> lookups; ///< For the book to remember.
    const TrainedModel* reader = nullptr;
    std::shared_ptr<const TrainedModel> keptReader;
};

/// Changes nothing, so it keeps no other program waiting.
[[nodiscard]] ReadDelivery readDelivery(BookStore& store, const Delivery& delivery, Faults faults,
                                        const std::stop_token& stop);

/// Adds an outcome for each file.
void storeDelivery(BookStore& store, const Delivery& delivery, const ReadDelivery& read,
                   BookChanges& changes);

/// From a day on, or else after the newest. Nothing happens if the model is in force then.
void switchModel(BookStore& store, std::int64_t model, std::optional<Day> from,
                 BookChanges& changes);

/// For a model that scores a file from `firstDay` on. Only one that the book has never had takes
/// over, and no day before the newest changes its model. Returns the model's id.
std::int64_t switchForScoring(BookStore& store, const TrainedModel& model,
                              std::optional<Day> firstDay, BookChanges& changes);

/// The lookup tables that it remembers, and that still exist.
[[nodiscard]] std::vector<SecondFile> lookupsOf(BookStore& store);

/// The model that was in force before the present one, or null.
[[nodiscard]] const ModelSwitch* earlierModel(std::span<const ModelSwitch> switches);

/// The book's file that a path stands for. It is an InputError if there is none.
[[nodiscard]] std::int64_t findFile(BookStore& store, const std::filesystem::path& path,
                                    const std::stop_token& stop);
void removeFile(BookStore& store, std::int64_t file, BookChanges& changes);

/// Whether the file, as it is now, has been given before, even if it was withdrawn since.
[[nodiscard]] bool hasSeen(BookStore& store, const std::filesystem::path& path);

} // namespace fraudlens::review
