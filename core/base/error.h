#pragma once

#include <stdexcept>
#include <stop_token>
#include <string>
#include <string_view>

namespace fraudlens {

/// A fault that the user can mend. The message names the place and the cause.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A file holds at most a header, as the list of a quiet day does.
class NoRows : public InputError {
public:
    using InputError::InputError;

    [[nodiscard]] static NoRows underHeader(const std::string& file) {
        return NoRows(file + ": the file has a header but no rows.");
    }
};

/// Thrown by long work whose stop token was triggered. It is never shown as a failure.
class Cancelled : public std::exception {
public:
    [[nodiscard]] const char* what() const noexcept override { return "Cancelled."; }
};

/// What to tell the user about any failure.
[[nodiscard]] inline const char* causeOf(const std::exception& error) {
    // XGBoost passes on only the words.
    return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ||
                   std::string_view(error.what()).ends_with("std::bad_alloc")
               ? "There is not enough free memory for this."
               : error.what();
}

inline void throwIfStopped(const std::stop_token& stop) {
    if (stop.stop_requested()) {
        throw Cancelled();
    }
}

} // namespace fraudlens
