#pragma once

#include "core/base/error.h"
#include "core/table/read_options.h"

#include <memory>
#include <vector>

namespace fraudlens {

/// A question that the file cannot answer itself.
struct Ambiguity {
    struct Answer {
        std::string label;   ///< "Day first: 03/04/2024 is 3 April".
        ReadOptions options; ///< The stated options, and the one that settles it.
    };

    std::string question;
    std::vector<Answer> choices;
    std::string dateColumn;           ///< If it is about the order of day and month.
    std::vector<std::string> preview; ///< The file's first lines.
};

/// A file lacks columns that are wanted of it.
class MissingColumns : public InputError {
public:
    MissingColumns(const std::string& message, const std::string& first)
        : InputError(message), first_(first) {}

    [[nodiscard]] std::string first() const { return first_.what(); }

private:
    std::runtime_error first_; ///< Unlike a string, it is copied without throwing.
};

/// Its message names the cause and the command-line option that settles it.
class AmbiguousFile : public InputError {
public:
    AmbiguousFile(const std::string& message, Ambiguity ambiguity)
        : InputError(message), ambiguity_(std::make_shared<Ambiguity>(std::move(ambiguity))) {}

    [[nodiscard]] const Ambiguity& ambiguity() const { return *ambiguity_; }

private:
    std::shared_ptr<const Ambiguity> ambiguity_;
};

} // namespace fraudlens
