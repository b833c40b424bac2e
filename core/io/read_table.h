#pragma once

#include "core/base/error.h"
#include "core/base/progress.h"
#include "core/table/table.h"

#include <memory>

namespace fraudlens {

/// Input past one of these is refused by name.
struct ReadLimits {
    std::size_t rows = 50'000'000;
    std::size_t columns = 10'000;
    std::size_t cellBytes = std::size_t{1} << 20U;
    std::optional<std::size_t> memoryBytes; ///< Unset: the memory that is available.
};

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

/// Reads a delimited text file, plain or packed. All text in the result is valid UTF-8.
[[nodiscard]] Table readTable(const std::filesystem::path& path, const ReadOptions& options = {},
                              const Progress& progress = {}, std::stop_token stop = {},
                              const ReadLimits& limits = {});

/// The same for a file's bytes in memory.
[[nodiscard]] Table readTableText(std::string name, std::string_view bytes,
                                  const ReadOptions& options = {}, const ReadLimits& limits = {});

} // namespace fraudlens
