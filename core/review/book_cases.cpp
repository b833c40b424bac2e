#include "core/review/book_cases.h"

#include "core/base/random.h"
#include "core/table/words.h"

#include <algorithm>

namespace fraudlens::review {
namespace {

struct OpenCase {
    std::string day;
    std::string card;
    std::vector<std::int64_t> alerts;
    std::uint64_t hash = 0;
    bool newlyChargedBack = false;
};

class CaseDealer {
public:
    explicit CaseDealer(Database& database) : database_(database) {
        database.run("SELECT id, day, touched, current, hash FROM cases", {},
                     [&](const Database::Record& record) {
                         if (record.whole(2) != 0) {
                             taken_.insert(record.whole(0));
                             ++casesOfDay_[record.text(1)];
                         } else if (record.whole(3) != 0) {
                             before_[record.whole(0)] = record.whole(4);
                         }
                     });
        database.run("SELECT key, likeness FROM cases CROSS JOIN case_rows ON case_id = cases.id "
                     "WHERE touched",
                     {}, [&](const Database::Record& record) { held_.add(idAt(record, 0), true); });
    }

    void deal(const std::set<Day>& scored, const Matching& matching, BookChanges& changes) {
        database_.run("SELECT key, likeness, rowid, day, case_day, card, budget, hash FROM alerts "
                      "ORDER BY score DESC, likeness",
                      {}, [&](const Database::Record& record) {
                          const PaymentId id = idAt(record, 0);
                          if (held_.find(id) != nullptr) {
                              return;
                          }
                          OpenCase* const own =
                              caseFor(record.text(4), record.text(5), id, record.number(6));
                          if (own == nullptr) {
                              changes.pastBudget += scored.contains(record.whole(3)) ? 1 : 0;
                              return;
                          }
                          own->alerts.push_back(record.whole(2));
                          own->hash =
                              mixBits(own->hash + static_cast<std::uint64_t>(record.whole(7)));
                          own->newlyChargedBack |= matching.fresh.find(id) != nullptr;
                      });
    }

    void store(BookChanges& changes) {
        for (const auto& [owner, one] : open_) {
            const std::int64_t id = freeId(owner);
            const auto before = before_.extract(id);
            changes.newCases += before.empty() ? 1 : 0;
            changes.closedCases += !before.empty() && one.newlyChargedBack ? 1 : 0;
            if (!before.empty() && before.mapped() == stored(one.hash)) {
                continue;
            }
            database_.run("INSERT OR REPLACE INTO cases (id, day, card, hash) VALUES (?, ?, ?, ?)",
                          {id, one.day, one.card, stored(one.hash)});
            database_.run("DELETE FROM case_rows WHERE case_id = ?", {id});
            for (const std::int64_t alert : one.alerts) {
                database_.run("INSERT INTO case_rows SELECT ?, * FROM alerts WHERE rowid = ?",
                              {id, alert});
            }
        }
        // They keep their rows, as somebody may be giving a verdict at this moment.
        for (const auto& [id, hash] : before_) {
            database_.run("UPDATE cases SET current = 0 WHERE id = ?", {id});
            ++changes.droppedCases;
        }
    }

private:
    /// Null if the day's budget is spent.
    OpenCase* caseFor(const std::string& day, const std::string& card, const PaymentId& id,
                      double budget) {
        const std::uint64_t owner =
            deriveSeed(card.empty() ? id.likeness : deriveSeed(0, categoryKey(card)), day);
        if (const auto known = open_.find(owner); known != open_.end()) {
            return &known->second;
        }
        if (casesOfDay_[day] + 1 > budget) {
            return nullptr;
        }
        ++casesOfDay_[day];
        return &(open_[owner] = {day, card});
    }

    /// The same in any book with the same facts, and short enough for a spreadsheet to keep whole.
    std::int64_t freeId(std::uint64_t owner) {
        constexpr unsigned droppedBits = 17;
        while (!taken_.insert(stored(owner >> droppedBits)).second) {
            owner = mixBits(owner + 1);
        }
        return stored(owner >> droppedBits);
    }

    Database& database_;
    std::set<std::int64_t> taken_;
    PaymentMap<bool> held_;
    std::map<std::string, double> casesOfDay_;
    std::map<std::int64_t, std::int64_t> before_; ///< The hash of each open case.
    std::map<std::uint64_t, OpenCase> open_;
};

} // namespace

void dealCases(BookStore& store, const std::set<Day>& scored, const Matching& matching,
               BookChanges& changes) {
    CaseDealer dealer(store.database());
    dealer.deal(scored, matching, changes);
    dealer.store(changes);
}

} // namespace fraudlens::review
