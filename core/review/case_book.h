#pragma once

#include "core/base/posix/output_file.h"
#include "core/explain/card_timeline.h"
#include "core/review/book_labels.h"
#include "core/review/book_store.h"
#include "core/review/delivery.h"
#include "core/review/monitor.h"
#include "core/review/queue.h"

namespace fraudlens {

inline constexpr std::string_view bookExtension = ".flbook";

struct BookedFile {
    std::int64_t id = 0;
    std::filesystem::path path;
    bool isList = false;
    std::size_t rows = 0;
    double addedAt = 0;
};

/// A book at a glance.
struct BookSummary {
    std::vector<Case> cases; ///< The newest day first, then the highest score.
    std::string today;       ///< The newest day that has a case.
    std::size_t payments = 0;
    std::size_t days = 0;
    std::shared_ptr<const TrainedModel> model; ///< In force on new payments; null in a new book.
    std::string modelName;
    std::string earlierModelName; ///< What switching back gives; empty for none.
    std::filesystem::path inbox;
    std::vector<BookedFile> files; ///< The last given first.
    /// What keeps the newest day from being scored with history; empty if nothing does.
    std::string missing;
};

/// What a reviewer needs to judge a case.
struct CaseDetails {
    CardTimeline timeline;
    std::string entity;                ///< The column whose timeline that is.
    std::vector<std::string> entities; ///< Those that could be shown.
    std::vector<std::string> earlier;  ///< Other verdicts and chargebacks on its card.
};

/// The book's payments, ready to be read as a training table.
struct BookTraining {
    std::shared_ptr<const TrainedModel> model; ///< In force.
    std::string csv;
    std::string label;
    std::string labelTime;
    bool hasLabelTimes = false;
    std::vector<double> scores; ///< Of each row, as the desk scored it.
    std::vector<Decision> decisions;
    /// From then on, every score is that model's, on a row that it was not fitted to.
    double comparableFrom = 0;
};

/// A desk's payments, lists, verdicts and models, and the cases that follow from them, in whatever
/// order they came. Every change is on disk, whole, when its call returns, and any number of
/// programs may share one book.
class CaseBook {
public:
    enum class IfAbsent { Refuse, Create };

    /// `onWaiting` is called when another program keeps it waiting.
    CaseBook(const std::filesystem::path& path, IfAbsent ifAbsent,
             std::function<void()> onWaiting = {});

    /// A file that cannot be read is an InputError, and then nothing is added.
    BookChanges add(const Delivery& delivery, const std::stop_token& stop = {});

    /// Adds only once `use` has returned. That is given the history of the delivery's model for its
    /// last file of payments, or null for a model without.
    using HistoryUser = std::function<void(std::shared_ptr<const LedgerRows>)>;
    BookChanges addAfter(const Delivery& delivery, const HistoryUser& use,
                         const std::stop_token& stop = {});

    /// Adds the inbox's files that it has not seen to the delivery. One that cannot be read is
    /// passed over.
    BookChanges collectInbox(Delivery delivery = {}, const std::stop_token& stop = {});
    /// An empty path forgets it.
    void setInbox(const std::filesystem::path& folder);

    /// Each is known by its content, or else by its path or name.
    BookChanges withdraw(std::span<const std::filesystem::path> files,
                         const std::stop_token& stop = {});
    BookChanges withdraw(std::int64_t file, const std::stop_token& stop = {});

    /// The model that was in force before takes over after the newest day.
    BookChanges switchBack(const std::stop_token& stop = {});

    [[nodiscard]] BookSummary summary();
    [[nodiscard]] std::vector<Case> cases();
    [[nodiscard]] std::vector<SecondFile> lookups();
    [[nodiscard]] std::vector<double> holidays() { return store_.holidays(); }

    /// With the timeline of `entity`, or if that is empty of whichever raised the case.
    [[nodiscard]] CaseDetails details(const Case& one, const std::string& entity = {});

    struct Judgement {
        CaseVerdict verdict = CaseVerdict::Open;
        double at = 0;
        std::string by;
    };
    [[nodiscard]] static Judgement judgementNow(CaseVerdict verdict);
    struct Ruling {
        std::int64_t id = 0;
        Judgement judgement;
        std::optional<CaseVerdict> onlyOver; ///< Any other verdict stays.
    };
    /// Returns the judgements that stood before.
    std::vector<Judgement> judge(std::span<const Ruling> rulings);
    void setNote(std::int64_t id, const std::string& note);

    [[nodiscard]] Monitoring monitor();
    /// The positives of a week that raised no alert, the dearest first.
    [[nodiscard]] Grid missedIn(const DeskWeek& week);

    /// Of up to a year. A book without a model, or without dated payments, is an InputError.
    [[nodiscard]] BookTraining training(const std::stop_token& stop = {});

    /// Each alert of each case, with its own cells.
    void writeVerdicts(const Destination& destination);

private:
    using OnMatched = std::function<void(const review::Matching&)>;

    /// Stores what `addFacts` does together with all that follows from it, or on any failure
    /// nothing.
    BookChanges change(const std::function<void(BookChanges&)>& addFacts,
                       const std::stop_token& stop,
                       std::span<const review::DeliveredFile> files = {},
                       const OnMatched& beforeScoring = {});

    std::filesystem::path path_;
    review::BookStore store_;
};

} // namespace fraudlens
