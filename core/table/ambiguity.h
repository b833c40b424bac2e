#pragma once

#include "core/base/error.h"
#include "core/table/read_options.h"

#include <memory>
#include <vector>

namespace fraudlens {

/// A question that the file cannot answer itself.
struct Ambiguity {
    struct Choice {
        std::string label;   ///< "Day first: 03/04/2024 is 3 April".
        ReadOptions options; ///< The stated options, and the one that settles it.
    };

    std::string question;
    std::vector<Choice> choices;
    std::vector<std::string> preview; ///< The file's first lines.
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
