#pragma once

#include "core/base/error.h"

#include <string>

namespace fraudlens::test {

/// The message of the InputError that `work` throws, or "no error".
template <class Work>
std::string inputErrorOf(const Work& work) {
    try {
        static_cast<void>(work());
    } catch (const InputError& error) {
        return error.what();
    }
    return "no error";
}

} // namespace fraudlens::test
