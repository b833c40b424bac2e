#pragma once

#include <QStringList>

#include <filesystem>
#include <functional>
#include <vector>

class QWidget;

namespace fraudlens {

using PathHandler = std::function<void(const std::filesystem::path&)>;

inline constexpr auto tableFilter =
    "Tables (*.csv *.tsv *.txt *.xlsx *.xls *.ods *.arff *.parquet *.gz *.xz *.zip)";
inline constexpr auto csvFilter = "CSV (*.csv *.tsv *.txt)";
inline constexpr auto workbookFilter = "Workbook (*.xlsx)";
inline constexpr auto bookFilter = "FraudLens case book (*.flbook)";
inline constexpr auto modelFilter = "FraudLens model (*.flmodel)";
inline constexpr auto projectFilter = "FraudLens project (*.fraudlens)";

/// All start in the folder that was last used, and call `then` only when a file is chosen.
void askToOpen(QWidget* parent, const QString& title, const QStringList& filters,
               const PathHandler& then);

void askToOpenSeveral(QWidget* parent, const QString& title, const QStringList& filters,
                      const std::function<void(const std::vector<std::filesystem::path>&)>& then);
void askForFolder(QWidget* parent, const QString& title, const PathHandler& then);
/// A name that ends in none of the filters' extensions gets that of the chosen one.
void askToSave(QWidget* parent, const QString& title, const QString& name,
               const QStringList& filters, const PathHandler& then);

/// The same for a file that replaces none, so nothing is asked about one that exists.
void askForNewFile(QWidget* parent, const QString& title, const QString& name,
                   const QString& filter, const PathHandler& then);

} // namespace fraudlens
