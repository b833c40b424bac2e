#pragma once

#include "core/base/output_file.h"
#include "core/explain/card_timeline.h"
#include "core/review/database.h"
#include "core/scoring/score_file.h"

namespace fraudlens {

inline constexpr std::string_view bookExtension = ".flbook";

enum class CaseVerdict { Open, Fraud, Legitimate, Unsure };

/// "", "fraud", "legitimate", "unsure".
[[nodiscard]] std::string_view nameOf(CaseVerdict verdict);

/// One card's alerts of one day.
struct Case {
    std::int64_t id = 0;
    std::string day;
    std::string card; ///< Empty where the rows name none.
    double score = 0; ///< Of its highest alert, as are the reasons.
    std::string reasons;
    CaseVerdict verdict = CaseVerdict::Open;
    std::string note;
};

/// What a file added to a book.
struct Booked {
    std::size_t newCases = 0;
    std::size_t pastBudget = 0; ///< Alerts that got no case.
};

/// The cases to review, their verdicts, and the recent rows. Every change is on disk when its call
/// returns, and any number of programs may share one book.
class CaseBook {
public:
    static constexpr std::int64_t formatVersion = 1;
    enum class IfAbsent { Refuse, Create };

    CaseBook(const std::filesystem::path& path, IfAbsent ifAbsent);

    /// Adds the rows that are new, and their alerts as cases while the day's budget lasts.
    Booked add(const TrainedModel& model, const ScoredTable& scored, const std::stop_token& stop);
    /// The rows for a model's history, with verdicts as their labels; null if there are none.
    [[nodiscard]] std::shared_ptr<const BookedRows> recentRows();

    /// The newest day first, then the highest score.
    [[nodiscard]] std::vector<Case> cases();
    [[nodiscard]] CardTimeline timeline(const Case& one);
    /// Returns the verdict that stood. With `onlyOver`, any other one stays.
    CaseVerdict setVerdict(std::int64_t id, CaseVerdict verdict,
                           std::optional<CaseVerdict> onlyOver = {});
    void setNote(std::int64_t id, const std::string& note);
    /// The precision that the last model promised, if it did.
    [[nodiscard]] std::optional<double> promisedPrecision();

    /// Each alert of each case, with its own cells.
    void writeVerdicts(const Destination& destination);

private:
    void create();
    [[nodiscard]] Grid rowsOf(const Case& one);
    /// The columns of the newest file, and how to find a stored row's cells under them.
    class Layouts;

    std::filesystem::path path_;
    review::Database database_;
};

/// "12 of 40 cases are reviewed…"
[[nodiscard]] std::string reviewSentence(std::span<const Case> cases,
                                         std::optional<double> promised);

} // namespace fraudlens
