#pragma once
// The files that a desk is given, read and told apart by their columns.

#include "core/review/book_changes.h"
#include "core/review/booked_rows.h"
#include "core/scoring/model_feed.h"

namespace fraudlens {

/// Any number of new facts for a case book.
struct Delivery {
    std::vector<std::filesystem::path> files;    ///< Of any kind, and folders of them.
    std::vector<std::filesystem::path> payments; ///< Known to be.
    std::vector<SecondFile> lists;
    std::vector<SecondFile> joins; ///< The book remembers them.
    ReadOptions read;
    std::vector<double> holidays;
    KeptPipes pipes;
    /// If it is not the one in force, it takes over: on `from`, or else after the newest day.
    const TrainedModel* model = nullptr;
    std::optional<review::Day> from;
    bool modelIsRetrained = false;
};

namespace review {

/// That a payment was positive. It is stored as it lies in memory.
struct Report {
    std::uint64_t hash = 0; ///< Of the payment's cells under the file's keys.
    double knownAt = 0;     ///< NaN where the file gives no date.
};

struct DeliveredFile {
    std::filesystem::path path;
    FileOutcome outcome;
    std::string fingerprint;
    std::map<Day, Part> parts;
    double newest = 0;
    bool timesAreDates = true;
    std::vector<KeyPair> keys; ///< Empty where the reports name the payments' own key.
    std::vector<Report> reports;
    std::string stamp; ///< Its size and time on disk.
};

/// The files in a folder and below it, in the order of their names; or the path itself.
[[nodiscard]] std::vector<std::filesystem::path> filesAt(const std::filesystem::path& path);

/// Reads files as a model's training files were read.
class DeliveryReader {
public:
    /// Both must outlive it. A file of payments must have the columns of `inForce` too.
    DeliveryReader(const TrainedModel& model, const TrainedModel& inForce, const Delivery& delivery,
                   std::stop_token stop);

    [[nodiscard]] FileOutcome::Kind kindOf(const std::filesystem::path& path) const;

    /// For the payments that are read from here on. It takes the place of one with its columns.
    void addLookup(const SecondFile& file);
    [[nodiscard]] const std::vector<SecondFile>& lookups() const { return joins_; }

    [[nodiscard]] DeliveredFile readPayments(const std::filesystem::path& path);
    [[nodiscard]] DeliveredFile readReports(const SecondFile& file) const;

private:
    [[nodiscard]] std::vector<std::string> headerOf(const std::filesystem::path& path) const;
    [[nodiscard]] bool isAllReported(const std::filesystem::path& path,
                                     std::span<const std::string> header) const;
    [[nodiscard]] const Addition* lookupWith(std::span<const std::string> header) const;

    const TrainedModel& model_;
    const TrainedModel& inForce_;
    const Delivery& delivery_;
    std::stop_token stop_;
    std::vector<SecondFile> joins_;
    std::optional<ModelFeed> feed_;
};

} // namespace review
} // namespace fraudlens
