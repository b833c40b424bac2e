#pragma once

#include <dlfcn.h>
#include <string>

namespace fraudlens {

/// A library that is loaded while the program runs, and stays until it ends.
class SharedLibrary {
public:
    explicit SharedLibrary(const std::string& path) : handle_(::dlopen(path.c_str(), RTLD_NOW)) {}

    [[nodiscard]] bool isLoaded() const { return handle_ != nullptr; }
    /// Null if it has none of this name.
    [[nodiscard]] void* function(const char* name) const { return ::dlsym(handle_, name); }

private:
    void* handle_;
};

} // namespace fraudlens
