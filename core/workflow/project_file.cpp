#include "core/workflow/project_file.h"

#include "core/workflow/stored_results.h"

#include <algorithm>
#include <bit>

namespace fraudlens {

template <>
struct StoredFields<ProjectPreview::Curve> {
    static void visit(auto& curve, auto field) {
        field("entry", curve.entry);
        field("legend", curve.legend);
        field("points", curve.points);
    }
};

template <>
struct StoredFields<ProjectPreview> {
    static void visit(auto& preview, auto field) {
        field("curves", preview.curves);
        field("caption", preview.caption);
        field("ranking", preview.ranking);
    }
};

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
        field("id", source.roles.id);
        field("amount", source.roles.amount);
        field("time", source.roles.time);
        field("time_unit", source.roles.timeUnit);
        field("group", source.roles.group);
        field("fold_column", source.roles.foldColumn);
        field("features", source.roles.features);
        field("ignore", source.roles.ignore);
        field("keep", source.roles.keep);
        field("all_labels_in", source.roles.allLabelsIn);
        field("sheet", source.read.sheet);
        field("negative", source.roles.negative);
        field("unlabelled", source.roles.unlabelled);
        field("label_time", source.roles.labelTime);
        field("label_delay", source.roles.labelDelay);
        field("currency", source.roles.currency);
        field("rates", source.roles.rates);
        field("entities", source.roles.entities);
        field("history_hours", source.roles.windows);
        field("no_history", source.roles.noHistory);
        field("new_columns", source.roles.newColumns);
        field("where", source.where);
    }
};

template <>
struct StoredFields<ReportDetails> {
    static void visit(auto& report, auto field) {
        field("title", report.title);
        field("author", report.author);
        field("currency", report.currency);
        field("note", report.note);
    }
};

template <>
struct StoredFields<Setup> {
    static void visit(auto& setup, auto field) {
        field("validation", setup.validation);
        field("review_cost", setup.aim.reviewCost);
        field("block_cost", setup.aim.blockCost);
        field("rules", setup.aim.rules);
        field("true_share", setup.aim.trueShare);
        field("rank_by", setup.rankBy);
        field("selected", setup.selected);
        field("current_practice", setup.currentPractice);
        field("report", setup.report);
    }
};

namespace {

namespace fs = std::filesystem;

/// Version 1 had no history features, so its results stay those of a project without them.
void migrateProjectFromVersion1(nlohmann::json& document) {
    nlohmann::json added = DataChoices{.roles = {.noHistory = true}};
    added.update({{"joins", nlohmann::json::array()}, {"positives_from", nullptr}});
    added.update(document.at("source"));
    document["source"] = std::move(added);
    document.at("setup")["current_practice"] = "";
    document["model"] = {{"path", ""}, {"relative_path", ""}};
    document["book"] = document["model"];
    if (!document.at("results").is_null()) {
        migrateResultsFromVersion1(document.at("results"));
    }
}

void migrateProjectFromVersion2(nlohmann::json& document) {
    nlohmann::json& source = document.at("source");
    source["unlabelled"] = "";
    source["id"] = nullptr;
    source["where"] = "";
    source["new_columns"] = nlohmann::json::array();
    document["selection"] = "";
    document.at("setup").update({{"block_goal", nullptr},
                                 {"block_threshold", "none"},
                                 {"block_cost", nullptr},
                                 {"rules", nlohmann::json::array()},
                                 {"report", ReportDetails()}});
    source["models"] = nlohmann::json::array();
    source["lists"] = nlohmann::json::array();
    if (!source.at("positives_from").is_null()) {
        source["lists"].push_back(source["positives_from"]);
    }
    for (const char* files : {"joins", "lists"}) {
        for (nlohmann::json& file : source.at(files)) {
            file["where"] = "";
        }
    }
    if (!document.at("results").is_null()) {
        migrateResultsFromVersion2(document.at("results"));
    }
}

constexpr std::array<Migration, 2> projectMigrations{migrateProjectFromVersion1,
                                                     migrateProjectFromVersion2};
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

nlohmann::json storeSecondFile(const SecondFile& file, const fs::path& folder) {
    nlohmann::json stored = storePath(file.path, folder);
    stored["on"] = file.on;
    stored["where"] = file.where;
    return stored;
}

SecondFile storedSecondFile(const nlohmann::json& stored, const fs::path& folder) {
    return {storedPath(stored, folder), stored.at("on").get<std::string>(),
            stored.at("where").get<std::string>()};
}

nlohmann::json storeSource(const DataChoices& source, const fs::path& folder) {
    nlohmann::json stored = source;
    stored.update(storePath(source.path, folder));
    stored["models"] = nlohmann::json::array();
    for (const fs::path& model : source.models) {
        stored["models"].push_back(storePath(model, folder));
    }
    stored["joins"] = nlohmann::json::array();
    for (const SecondFile& join : source.joins) {
        stored["joins"].push_back(storeSecondFile(join, folder));
    }
    stored["lists"] = nlohmann::json::array();
    for (const SecondFile& list : source.lists) {
        stored["lists"].push_back(storeSecondFile(list, folder));
    }
    stored["separator"] = source.read.separator
                              ? nlohmann::json(separatorName(*source.read.separator))
                              : nlohmann::json();
    return stored;
}

DataChoices storedSource(const nlohmann::json& stored, const fs::path& folder) {
    auto source = stored.get<DataChoices>();
    source.path = storedPath(stored, folder);
    for (const nlohmann::json& model : stored.at("models")) {
        source.models.push_back(storedPath(model, folder));
    }
    for (const nlohmann::json& join : stored.at("joins")) {
        source.joins.push_back(storedSecondFile(join, folder));
    }
    for (const nlohmann::json& list : stored.at("lists")) {
        source.lists.push_back(storedSecondFile(list, folder));
    }
    if (!source.roles.windows.empty()) {
        source.roles.windows = parseWindows(windowsText(source.roles.windows));
    }
    if (source.roles.labelDelay) {
        source.roles.labelDelay = checkedLabelDelay(*source.roles.labelDelay);
    }
    if (!stored.at("separator").is_null()) {
        source.read.separator = parseSeparator(stored.at("separator").get<std::string>());
    }
    return source;
}

nlohmann::json storeSetup(const Setup& setup) {
    nlohmann::json stored = setup;
    stored["goal"] = goalText(setup.aim.goal);
    stored["block_goal"] = storedGoal(setup.aim.blockGoal);
    stored["threshold"] =
        setup.policy ? storedThreshold(setup.policy->threshold) : nlohmann::json();
    stored["block_threshold"] = storedThreshold(setup.policy.value_or(Policy()).blockThreshold);
    stored["entries"] = nlohmann::json::array();
    for (const auto& [entry, ticked] : setup.entries) {
        stored["entries"].emplace_back(storeEntry(entry))["ticked"] = ticked;
    }
    return stored;
}

Setup readSetup(const nlohmann::json& stored) {
    auto setup = stored.get<Setup>();
    setup.aim.goal = parseGoal(stored.at("goal").get<std::string>());
    setup.aim.blockGoal = readGoal(stored.at("block_goal"));
    if (!stored.at("threshold").is_null()) {
        setup.policy = {readThreshold(stored.at("threshold")),
                        readThreshold(stored.at("block_threshold"))};
    }
    for (const nlohmann::json& listed : stored.at("entries")) {
        setup.entries.push_back({readEntry(listed), listed.at("ticked").get<bool>()});
    }
    return setup;
}

void readSetupAndPreview(const nlohmann::json& document, Project& project) {
    project.setup = readSetup(document.at("setup"));
    readStored(document.value("preview", nlohmann::json()), project.preview);
    if (project.preview) {
        const Grid& ranking = project.preview->ranking;
        requireSound(
            std::ranges::all_of(
                ranking, [&](const auto& line) { return line.size() == ranking.front().size(); }),
            "its preview is ragged");
    }
}

} // namespace

Package packProject(const Project& project, const fs::path& folder) {
    Package package;
    nlohmann::json document = startDocument(projectFormat);
    document["source"] = storeSource(project.source, folder);
    document["model"] = storePath(project.model, folder);
    document["book"] = storePath(project.book, folder);
    document["setup"] = storeSetup(project.setup);
    document["selection"] = project.selection;
    document["preview"] = project.preview;
    document["results"] =
        project.results ? storeResults(*project.results, project.setup.aim.rules, package.arrays)
                        : nlohmann::json();
    package.document = documentText(document);
    return package;
}

Project unpackProject(const Package& package, std::string_view name, const fs::path& folder) {
    Project project;
    readDocument(package, name, projectFormat, [&](const nlohmann::json& document) {
        project.source = storedSource(document.at("source"), folder);
        project.model = storedPath(document.at("model"), folder);
        project.book = storedPath(document.at("book"), folder);
        readSetupAndPreview(document, project);
        project.selection = document.at("selection");
        if (!document.at("results").is_null()) {
            project.results = readResults(document.at("results"), package.arrays);
            checkAim(*project.results->data, project.setup.aim);
        }
    });
    return project;
}

void saveProject(const fs::path& path, const Project& project, const std::stop_token& stop) {
    Destination destination{path, project.source.files()};
    destination.inputs.insert(destination.inputs.end(), {project.model, project.book});
    writePackage(destination, packProject(project, fs::absolute(path).parent_path()), stop);
}

Project loadProject(const fs::path& path, const std::stop_token& stop) {
    return unpackProject(readPackage(path, "project", stop), path.string(),
                         fs::absolute(path).parent_path());
}

Project loadProjectPreview(const fs::path& path, const std::stop_token& stop) {
    Project project;
    readDocument(readPackage(path, "project", stop, PackageParts::Document), path.string(),
                 projectFormat,
                 [&](const nlohmann::json& document) { readSetupAndPreview(document, project); });
    return project;
}

void Results::attach(std::shared_ptr<const Dataset> open) {
    data = std::move(open);
    const SplitRule now = settleRule(*data, asked);
    const bool hasWindows = now.method().testsLaterRows() || plan->testedPeriod();
    superseded |= now.byDefault && !plan->byDefault && (hasWindows || data->unripe);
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
    // One more at the end changes nothing, unless it is a feature.
    const std::vector<NewColumn>& own = a.roles.choices.newColumns;
    const std::vector<NewColumn>& other = b.roles.choices.newColumns;
    const auto differing = std::ranges::mismatch(own, other);
    const bool sameNewColumns = differing.in1 == own.end() || differing.in2 == other.end();
    return a.table->fingerprint == b.table->fingerprint &&
           a.table->resolved.decimal == b.table->resolved.decimal &&
           a.table->resolved.dateOrder == b.table->resolved.dateOrder && a.labels == b.labels &&
           a.rows == b.rows && a.groups == b.groups && a.givenFolds == b.givenFolds &&
           a.dayLength == b.dayLength && a.plan.history.unreported == b.plan.history.unreported &&
           a.labelTimeColumn == b.labelTimeColumn && a.where == b.where && sameNewColumns &&
           a.plan.history.labelDelay == b.plan.history.labelDelay &&
           a.roles.choices.allLabelsIn == b.roles.choices.allLabelsIn &&
           sameNumbers(a.amounts, b.amounts) && sameNumbers(a.times, b.times) &&
           std::ranges::equal(a.features, b.features, sameFeature);
}

} // namespace fraudlens
