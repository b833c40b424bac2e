#pragma once

#include "core/archive/package.h"
#include "core/base/grid.h"
#include "core/evaluation/comparison.h"
#include "core/workflow/setup.h"

#include <array>

namespace fraudlens {

inline constexpr std::string_view projectExtension = ".fraudlens";

/// Results with the data and splits that made them.
struct Results {
    std::shared_ptr<const Dataset> data;
    std::shared_ptr<const SplitPlan> plan;
    Validation asked; ///< Before the automatic choices.
    std::vector<ModelResult> models;
    /// An earlier release made them, and this one would fit some of their models otherwise.
    bool superseded = false;

    /// Ties them to the open data, which must be the same, and notes a default that has moved
    /// since.
    void attach(std::shared_ptr<const Dataset> open);
};

/// The results as they looked when they were saved. Showing them needs no row and no score.
struct ProjectPreview {
    struct Curve {
        std::string entry; ///< Its id.
        std::string legend;
        std::vector<std::array<double, 2>> points; ///< Recall and precision.
    };
    std::vector<Curve> curves;
    std::string caption;
    Grid ranking;
};

struct Project {
    DataChoices source;
    Setup setup;
    /// When loaded, its dataset holds labels, amounts, times and groups but no feature values:
    /// enough to show the results even if the data file has changed.
    std::optional<Results> results;
    std::filesystem::path model; ///< The saved model in use, if any.
    std::filesystem::path book;  ///< The open case book, if any.
    std::string selection;       ///< The condition that Explore shows.
    std::optional<ProjectPreview> preview;
};

/// `folder` is where the project file lies, so that it can move together with its data.
[[nodiscard]] Package packProject(const Project& project, const std::filesystem::path& folder);
[[nodiscard]] Project unpackProject(const Package& package, std::string_view name,
                                    const std::filesystem::path& folder);

void saveProject(const std::filesystem::path& path, const Project& project,
                 const std::stop_token& stop = {});
[[nodiscard]] Project loadProject(const std::filesystem::path& path,
                                  const std::stop_token& stop = {});

/// Only its setup and its preview, which take no time to read however many rows it has.
[[nodiscard]] Project loadProjectPreview(const std::filesystem::path& path,
                                         const std::stop_token& stop = {});

/// Whether results made from one dataset hold for the other: the same file, features and roles.
[[nodiscard]] bool sameData(const Dataset& a, const Dataset& b);

} // namespace fraudlens
