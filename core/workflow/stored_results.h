#pragma once

#include "core/scoring/stored_fields.h"
#include "core/workflow/project_file.h"

namespace fraudlens {

template <>
struct StoredFields<Validation> {
    static void visit(auto& validation, auto field) {
        field("protocol", validation.protocol);
        field("folds", validation.folds);
        field("repeats", validation.repeats);
        field("split_copies", validation.splitCopies);
        field("test_share", validation.testShare);
        field("days", validation.days);
        field("start", validation.start);
        field("windows", validation.windows);
        field("drop_known_groups", validation.dropKnownGroups);
        field("seed", validation.seed);
    }
};

[[nodiscard]] nlohmann::json storeEntry(const Entry& entry);
[[nodiscard]] Entry readEntry(const nlohmann::json& stored);

/// Long arrays go to the end of `arrays`, and the document says where.
[[nodiscard]] nlohmann::json storeResults(const Results& results, std::span<const PolicyRule> rules,
                                          std::string& arrays);
[[nodiscard]] Results readResults(const nlohmann::json& stored, std::string_view arrays);
void migrateResultsFromVersion1(nlohmann::json& stored);
void migrateResultsFromVersion2(nlohmann::json& stored);

} // namespace fraudlens
