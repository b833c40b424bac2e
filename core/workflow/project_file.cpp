#include "core/workflow/project_file.h"

#include "core/workflow/stored_results.h"

#include <bit>

namespace fraudlens {

template <>
struct StoredNames<TimeUnit> {
    static constexpr std::array names{"seconds", "hours", "days", "milliseconds"};
};
template <>
struct StoredNames<RankBy> {
    static constexpr std::array names{"average-precision", "goal"};
};

template <>
struct StoredFields<DataChoices> {
    static void visit(auto& source, auto field) {
        field("header", source.read.header);
        field("decimal", source.read.decimal);
        field("date_order", source.read.dateOrder);
        field("encoding", source.read.encoding);
        field("kinds", source.read.kinds);
        field("label", source.roles.label);
        field("positive", source.roles.positive);
        field("amount", source.roles.amount);
        field("time", source.roles.time);
        field("time_unit", source.roles.timeUnit);
        field("group", source.roles.group);
        field("fold_column", source.roles.foldColumn);
        field("features", source.roles.features);
        field("ignore", source.roles.ignore);
        field("keep", source.roles.keep);
        field("all_labels_in", source.roles.allLabelsIn);
    }
};

template <>
struct StoredFields<Setup> {
    static void visit(auto& setup, auto field) {
        field("validation", setup.validation);
        field("review_cost", setup.aim.reviewCost);
        field("true_share", setup.aim.trueShare);
        field("rank_by", setup.rankBy);
        field("selected", setup.selected);
    }
};

namespace {

namespace fs = std::filesystem;

void addModelToProject(nlohmann::json& document) {
    document.at("source")["all_labels_in"] = false;
    document["model"] = {{"path", ""}, {"relative_path", ""}};
    if (!document.at("results").is_null()) {
        migrateResultsFromVersion1(document.at("results"));
    }
}

constexpr std::array<Migration, 1> projectMigrations{addModelToProject};
constexpr FileFormat projectFormat{"project", projectMigrations};

/// Also from the project's folder, so that the two can move together.
nlohmann::json storePath(const fs::path& path, const fs::path& folder) {
    return {{"path", path.empty() ? "" : fs::absolute(path).string()},
            {"relative_path", path.empty() ? "" : fs::proximate(path, folder).string()}};
}

fs::path storedPath(const nlohmann::json& stored, const fs::path& folder) {
    const fs::path path = stored.at("path").get<std::string>();
    const fs::path beside = folder / stored.at("relative_path").get<std::string>();
    std::error_code error;
    return !path.empty() && fs::exists(beside, error) ? fs::weakly_canonical(beside) : path;
}

nlohmann::json storeSource(const DataChoices& source, const fs::path& folder) {
    nlohmann::json stored = source;
    stored.update(storePath(source.path, folder));
    stored["separator"] = source.read.separator
                              ? nlohmann::json(separatorName(*source.read.separator))
                              : nlohmann::json();
    return stored;
}

DataChoices storedSource(const nlohmann::json& stored, const fs::path& folder) {
    auto source = stored.get<DataChoices>();
    source.path = storedPath(stored, folder);
    if (!stored.at("separator").is_null()) {
        source.read.separator = parseSeparator(stored.at("separator").get<std::string>());
    }
    return source;
}

nlohmann::json storeSetup(const Setup& setup) {
    nlohmann::json stored = setup;
    stored["goal"] = goalText(setup.aim.goal);
    stored["threshold"] = setup.threshold ? storedThreshold(*setup.threshold) : nlohmann::json();
    stored["entries"] = nlohmann::json::array();
    for (const auto& [entry, ticked] : setup.entries) {
        stored["entries"].push_back({{"entry", entry.id}, {"ticked", ticked}});
    }
    return stored;
}

Setup readSetup(const nlohmann::json& stored) {
    auto setup = stored.get<Setup>();
    setup.aim.goal = parseGoal(stored.at("goal").get<std::string>());
    if (!stored.at("threshold").is_null()) {
        setup.threshold = readThreshold(stored.at("threshold"));
    }
    for (const nlohmann::json& listed : stored.at("entries")) {
        setup.entries.push_back(
            {parseEntry(listed.at("entry").get<std::string>()), listed.at("ticked").get<bool>()});
    }
    return setup;
}

} // namespace

Package packProject(const Project& project, const fs::path& folder) {
    Package package;
    nlohmann::json document = startDocument(projectFormat);
    document["source"] = storeSource(project.source, folder);
    document["model"] = storePath(project.model, folder);
    document["setup"] = storeSetup(project.setup);
    document["results"] =
        project.results ? storeResults(*project.results, package.arrays) : nlohmann::json();
    package.document = documentText(document);
    return package;
}

Project unpackProject(const Package& package, std::string_view name, const fs::path& folder) {
    Project project;
    readDocument(package, name, projectFormat, [&](const nlohmann::json& document) {
        project.source = storedSource(document.at("source"), folder);
        project.model = storedPath(document.at("model"), folder);
        project.setup = readSetup(document.at("setup"));
        if (!document.at("results").is_null()) {
            project.results = readResults(document.at("results"), package.arrays);
            checkAim(*project.results->data, project.setup.aim);
        }
    });
    return project;
}

void saveProject(const fs::path& path, const Project& project, const std::stop_token& stop) {
    writePackage({path, {project.source.path, project.model}},
                 packProject(project, fs::absolute(path).parent_path()), stop);
}

Project loadProject(const fs::path& path, const std::stop_token& stop) {
    return unpackProject(readPackage(path, "project", stop), path.string(),
                         fs::absolute(path).parent_path());
}

void Results::attach(std::shared_ptr<const Dataset> open) {
    data = std::move(open);
    const SplitRule now = settleRule(*data, asked);
    superseded |=
        now.byDefault && !plan->byDefault && (now.byTime() || plan->byTime() || data->unripe);
}

bool sameData(const Dataset& a, const Dataset& b) {
    // Bit by bit, so that missing values are equal.
    const auto sameNumbers = [](std::span<const double> x, std::span<const double> y) {
        return std::ranges::equal(x, y, [](double left, double right) {
            return std::bit_cast<std::uint64_t>(left) == std::bit_cast<std::uint64_t>(right);
        });
    };
    const auto sameFeature = [](const Feature& x, const Feature& y) {
        return x.spec.name == y.spec.name && x.isCategory() == y.isCategory();
    };
    return a.table->fingerprint == b.table->fingerprint &&
           a.table->resolved.decimal == b.table->resolved.decimal &&
           a.table->resolved.dateOrder == b.table->resolved.dateOrder && a.labels == b.labels &&
           a.rows == b.rows && a.groups == b.groups && a.givenFolds == b.givenFolds &&
           a.dayLength == b.dayLength &&
           a.roles.choices.allLabelsIn == b.roles.choices.allLabelsIn &&
           sameNumbers(a.amounts, b.amounts) && sameNumbers(a.times, b.times) &&
           std::ranges::equal(a.features, b.features, sameFeature);
}

} // namespace fraudlens
