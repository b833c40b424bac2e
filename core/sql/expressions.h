#pragma once

#include "core/sql/cells.h"

#include <map>

namespace fraudlens::sql {

/// The SQL form of expressions, whose names are the model's columns or those that its plan derives.
class Expressions {
public:
    Expressions(Cells& cells, const FeaturePlan& plan) : cells_(cells), plan_(plan) {}

    /// A condition that is never NULL.
    [[nodiscard]] std::string condition(const Expression& node);
    /// A computed column as its feature sees it: a number, or a text as `categoryKey` gives it.
    [[nodiscard]] std::string computed(const ComputedColumn& column);

private:
    [[nodiscard]] std::string number(const Expression& node, bool byLocalClock = false);
    [[nodiscard]] std::string numberOfColumn(const Expression& node, bool byLocalClock);
    [[nodiscard]] std::string text(const Expression& node);
    [[nodiscard]] std::string textOfColumn(const std::string& name);
    [[nodiscard]] std::string call(const Expression& node);
    [[nodiscard]] std::string lookup(const Expression& node);
    /// A text in the letter case of its cell.
    [[nodiscard]] std::string spelling(const Expression& node);

    [[nodiscard]] std::string inLowerCase(const std::string& value);
    /// A side of a comparison: a text in lower case, or else a number.
    [[nodiscard]] std::string compared(const Expression& node);
    /// These may be NULL.
    [[nodiscard]] std::string comparison(const Expression& node);
    [[nodiscard]] std::string membership(const Expression& node);

    Cells& cells_;
    const FeaturePlan& plan_;
    std::map<std::string, std::string> termsOfComputed_;
};

} // namespace fraudlens::sql
