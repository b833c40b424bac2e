// Measures what the command line cannot show, and prints it as JSON.
//
//     core_probe read FILE THREADS
//     core_probe fit FILE THREADS FOLDS ENTRY...
//     core_probe quarter FILE THREADS ENTRY...
//     core_probe importance FILE THREADS ENTRY
//     core_probe score FILE THREADS ENTRY
//     core_probe cancel FILE THREADS
//     core_probe recount FILE THREADS BINS_OUT

#include "core/evaluation/fit.h"
#include "core/explore/conditions.h"
#include "core/explore/overview.h"
#include "core/features/feature_terms.h"
#include "core/fitting/catalogue.h"
#include "core/fitting/shuffle_drops.h"
#include "core/io/read_table.h"
#include "core/metrics/threshold_curve.h"

#include <nlohmann/json.hpp>

#include <chrono>
#include <cmath>
#include <fstream>
#include <future>
#include <iostream>
#include <malloc.h>
#include <thread>

namespace fraudlens {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

template <class Work>
double secondsOf(const Work& work) {
    const auto start = Clock::now();
    static_cast<void>(work());
    return Seconds(Clock::now() - start).count();
}

template <class Work>
double bestOfThree(const Work& work) {
    return std::min({secondsOf(work), secondsOf(work), secondsOf(work)});
}

void resetPeakMemory() {
    malloc_trim(0);
    std::ofstream("/proc/self/clear_refs") << "5";
}

double peakMegabytes() {
    std::ifstream status("/proc/self/status");
    for (std::string word; status >> word && word != "VmHWM:";) {
    }
    double kibibytes = 0;
    status >> kibibytes;
    return kibibytes * 1024 / 1e6;
}

class Probe {
public:
    Probe(const std::string& file, int folds)
        : data_(makeDataset(readTable(file))),
          plan_(makePlan(data_, {.protocol = Protocol::Folds, .folds = folds}, InnerSplits::Skip)) {
    }

    /// The first folds one after another, each with every thread.
    nlohmann::json fit(const Entry& entry, std::size_t folds) {
        forgetPreparation();
        resetPeakMemory();
        double seconds = 0;
        double precision = 0;
        for (const Split& split : plan_.firstRepeat().first(folds)) {
            std::vector<double> scores;
            seconds += secondsOf([&] { scores = scoreFold(entry, split, {}); });
            precision += curveOf(scores, split.test, data_.labels).areas().averagePrecision;
        }
        return {{"seconds", seconds / folds},
                {"ap", precision / folds},
                {"megabytes", peakMegabytes()}};
    }

    /// Scores every row with the first fold's model.
    [[nodiscard]] double scoringSeconds(const Entry& entry) const {
        const PredictorPtr model = fitSplit(data_, plan_, plan_.splits[0], entry);
        return bestOfThree([&] { return model->score(data_.features, data_.rows); });
    }

    [[nodiscard]] double importanceSeconds(const Entry& entry) const {
        const PredictorPtr model = fitSplit(data_, plan_, plan_.splits[0], entry);
        return secondsOf([&] { return shuffleDrops(data_, *model, plan_.splits[0].test, {}, {}); });
    }

    /// The longest wait for a stop, at several moments of one fold's fitting and scoring.
    double cancelSeconds(const Entry& entry, unsigned threads) {
        const Seconds whole(fit(entry, 1)["seconds"].get<double>());
        double longest = 0;
        for (const double share : {0.03, 0.1, 0.25, 0.5, 0.8}) {
            forgetPreparation();
            std::packaged_task<void(std::stop_token)> task([&](const std::stop_token& stop) {
                withThreads(threads,
                            [&] { std::ignore = scoreFold(entry, plan_.splits[0], stop); });
            });
            std::jthread worker(std::move(task));
            std::this_thread::sleep_for(share * whole);
            longest = std::max(longest, secondsOf([&] {
                                   worker.request_stop();
                                   worker.join();
                               }));
        }
        return longest;
    }

private:
    [[nodiscard]] std::vector<double> scoreFold(const Entry& entry, const Split& split,
                                                const std::stop_token& stop) const {
        return fitSplit(data_, plan_, split, entry, stop)->score(data_.features, split.test, stop);
    }

    /// So that no model profits from the sorting that an earlier one did.
    void forgetPreparation() {
        for (Feature& feature : data_.features) {
            feature.cache = std::make_shared<Cache>();
        }
    }

    Dataset data_;
    SplitPlan plan_;
};

/// Counts the first 30 histograms afresh for a range of the first, and writes their bins and then
/// the labels, column after column, for a peer to do the same.
nlohmann::json recount(const std::string& file, const std::string& binsFile) {
    constexpr std::size_t histograms = 30;
    const Dataset data = makeDataset(readTable(file));
    const Overview overview = summarize(data);
    std::vector<const RowBins*> columns;
    for (const Facet& facet : overview.facets) {
        if (!facet.hasBars() && columns.size() < histograms) {
            columns.push_back(&facet.bins);
        }
    }
    std::ofstream out(binsFile, std::ios::binary);
    for (const RowBins* bins : columns) {
        out.write(reinterpret_cast<const char*>(bins->data()), std::ssize(*bins));
    }
    out.write(reinterpret_cast<const char*>(data.labels.data()), std::ssize(data.labels));
    const Facet& first = *std::ranges::find(overview.facets, false, &Facet::hasBars);
    const std::size_t middle =
        first.histogram.binOf(summarizeNumbers(first.source.numbers).median).value();
    const std::string condition =
        bandCondition(first.term, -INFINITY, first.histogram.edges[middle + 1]);
    Tally tally;
    const double seconds = bestOfThree([&] {
        tally = countBins(columns, overview.classes, rowsWhere(scopeOf(data), condition));
        return 0;
    });
    return {{"seconds", seconds},
            {"rows", data.table->rowCount},
            {"last_bin", middle},
            {"counts", tally.counts.back().rows}};
}

nlohmann::json measure(const std::vector<std::string>& words, unsigned threads) {
    const std::string& job = words.at(0);
    if (job == "read") {
        return {{"seconds", bestOfThree([&] { return readTable(words.at(1)); })}};
    }
    if (job == "recount") {
        return recount(words.at(1), words.at(3));
    }
    Probe probe(words.at(1), job == "quarter" || job == "importance" ? 4 : Validation().folds);
    if (job == "importance") {
        return {{"seconds", probe.importanceSeconds(parseEntry(words.at(3)))}};
    }
    if (job == "score") {
        return {{"seconds", probe.scoringSeconds(parseEntry(words.at(3)))}};
    }
    nlohmann::json results;
    if (job == "fit") {
        const std::size_t folds = std::clamp(std::stoi(words.at(3)), 1, Validation().folds);
        for (const std::string& entry : std::span(words).subspan(4)) {
            results[entry] = probe.fit(parseEntry(entry), folds);
        }
    } else if (job == "quarter") {
        for (const std::string& entry : std::span(words).subspan(3)) {
            results[entry] = probe.fit(parseEntry(entry), 1);
        }
    } else if (job == "cancel") {
        for (const RecipeSpec& spec : catalogue()) {
            results[spec.id] = probe.cancelSeconds(parseEntry(spec.id), threads);
        }
    } else {
        throw InputError("The jobs are read, fit, quarter, importance, score, cancel and recount.");
    }
    return results;
}

} // namespace
} // namespace fraudlens

int main(int count, char** arguments) try {
    const std::vector<std::string> words(arguments + 1, arguments + count);
    const auto threads = static_cast<unsigned>(std::stoi(words.at(2)));
    fraudlens::withThreads(threads,
                           [&] { std::cout << fraudlens::measure(words, threads) << '\n'; });
    return 0;
} catch (const std::exception& error) {
    std::cerr << "core_probe: " << error.what() << '\n';
    return 2;
}
