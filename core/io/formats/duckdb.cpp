#include "core/io/formats/duckdb.h"

#include "core/base/parallel.h"

#include <algorithm>
#include <dlfcn.h>
#include <fmt/format.h>

#include <array>
#include <atomic>
#include <climits>
#include <clocale>
#include <cstring>
#include <future>
#include <memory>
#include <pthread.h>
#include <stdexcept>
#include <vector>

namespace fraudlens::reading {
namespace {

std::atomic<bool> loadedApart = false;

void* duckLibrary() {
    static void* const library = []() -> void* {
        const auto load = [](const std::string& path) {
            // conda-forge's build needs the newer C++ runtime that lies beside it, which can be
            // loaded only apart from ours.
            void* const shared = ::dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
            loadedApart = shared == nullptr;
            return shared != nullptr ? shared : ::dlmopen(LM_ID_NEWLM, path.c_str(), RTLD_NOW);
        };
        if (const char* stated = std::getenv("FRAUDLENS_DUCKDB")) {
            return load(stated);
        }
        void* found = load("libduckdb.so");
        const char* conda = std::getenv("CONDA_PREFIX");
        return found != nullptr || conda == nullptr
                   ? found
                   : load(std::string(conda) + "/lib/libduckdb.so");
    }();
    return library;
}

template <class Result = void, class... Arguments>
Result duck(const char* name, Arguments... arguments) {
    void* const function = ::dlsym(duckLibrary(), name);
    if (function == nullptr) {
        throw std::runtime_error(fmt::format("this DuckDB is too old, as it lacks {}", name));
    }
    return reinterpret_cast<Result (*)(Arguments...)>(function)(arguments...);
}

/// Gives a handle back to the library at the end of a scope.
template <class Value>
struct DuckHandle {
    explicit DuckHandle(const char* destroyer, Value handle = {})
        : destroy(destroyer), value(handle) {}
    // NOLINTNEXTLINE(bugprone-exception-escape): a library that made the handle can destroy it.
    ~DuckHandle() { duck(destroy, &value); }
    DuckHandle(const DuckHandle&) = delete;
    DuckHandle& operator=(const DuckHandle&) = delete;

    const char* destroy;
    Value value;
};

/// The library's result and string types, as its stable interface lays them out.
using DuckResult = std::array<void*, 6>;
struct DuckString {
    std::uint32_t length;
    std::array<char, 12> inlined; ///< For a longer string, its last eight bytes are a pointer.

    [[nodiscard]] std::string_view view() const {
        const char* start = inlined.data();
        if (length > inlined.size()) {
            std::memcpy(static_cast<void*>(&start), &inlined[4], sizeof start);
        }
        return {start, length};
    }
};

void requireNoError(const char* error) {
    if (error != nullptr) {
        const std::string_view text = error;
        throw std::runtime_error(std::string(text.substr(0, text.find('\n'))));
    }
}

struct DuckColumn {
    bool isDouble = false;
    const void* values = nullptr;
    const std::uint64_t* present = nullptr;

    [[nodiscard]] DuckDb::Value at(std::uint64_t row) const {
        if (present != nullptr && (present[row / 64] >> (row % 64) & 1U) == 0) {
            return {};
        }
        return isDouble ? DuckDb::Value(static_cast<const double*>(values)[row])
                        : static_cast<const DuckString*>(values)[row].view();
    }
};

} // namespace

bool DuckDb::use(double memoryBytes, const std::function<void(const DuckDb&)>& work) {
    // Loaded apart, it has a C library of its own, which would overwrite the values that others
    // keep for a thread. So it gets a thread that has none, and leaves none.
    struct ThreadValues {
        ~ThreadValues() {
            for (pthread_key_t key = 0; loadedApart && key < PTHREAD_KEYS_MAX; ++key) {
                ::pthread_setspecific(key, nullptr);
            }
        }
    };
    return std::async(std::launch::async,
                      [&, threads = threadCount()] {
                          const ThreadValues cleared{};
                          if (duckLibrary() == nullptr) {
                              return false;
                          }
                          duck<locale_t>("uselocale", LC_GLOBAL_LOCALE);
                          work(DuckDb(memoryBytes, threads));
                          return true;
                      })
        .get();
}

DuckDb::DuckDb(double memoryBytes, unsigned threads) {
    DuckHandle<void*> config("duckdb_destroy_config");
    duck<int>("duckdb_create_config", &config.value);
    for (const auto& [name, value] :
         {std::pair<const char*, std::string>("autoinstall_known_extensions", "false"),
          {"autoload_known_extensions", "false"},
          {"temp_directory", ""},
          {"threads", std::to_string(threads)},
          {"memory_limit", fmt::format("{:.0f}MB", std::max(64.0, memoryBytes / 1e6))}}) {
        duck<int>("duckdb_set_config", config.value, name, value.c_str());
    }
    const char* const inMemory = nullptr;
    char** const noMessage = nullptr;
    if (duck<int>("duckdb_open_ext", inMemory, &database_, config.value, noMessage) != 0 ||
        duck<int>("duckdb_connect", database_, &connection_) != 0) {
        duck("duckdb_close", &database_);
        throw std::runtime_error("DuckDB did not start");
    }
}

// NOLINTNEXTLINE(bugprone-exception-escape): a library that opened the database can close it.
DuckDb::~DuckDb() {
    duck("duckdb_disconnect", &connection_);
    duck("duckdb_close", &database_);
}

void DuckDb::query(const std::string& sql,
                   const std::function<void(std::span<const Value>)>& onRow) const {
    constexpr int doubleType = 11;
    DuckHandle<void*> statement("duckdb_destroy_prepare");
    if (duck<int>("duckdb_prepare", connection_, sql.c_str(), &statement.value) != 0) {
        requireNoError(duck<const char*>("duckdb_prepare_error", statement.value));
    }
    DuckHandle<DuckResult> result("duckdb_destroy_result");
    duck<int>("duckdb_execute_prepared_streaming", statement.value, &result.value);
    requireNoError(duck<const char*>("duckdb_result_error", &result.value));
    std::vector<DuckColumn> columns(duck<std::uint64_t>("duckdb_column_count", &result.value));
    std::vector<Value> values(columns.size());
    while (true) {
        const DuckHandle<void*> chunk("duckdb_destroy_data_chunk",
                                      duck<void*>("duckdb_fetch_chunk", result.value));
        if (chunk.value == nullptr) {
            return requireNoError(duck<const char*>("duckdb_result_error", &result.value));
        }
        for (std::uint64_t column = 0; column < columns.size(); ++column) {
            void* const vector = duck<void*>("duckdb_data_chunk_get_vector", chunk.value, column);
            columns[column] = {duck<int>("duckdb_column_type", &result.value, column) == doubleType,
                               duck<void*>("duckdb_vector_get_data", vector),
                               duck<std::uint64_t*>("duckdb_vector_get_validity", vector)};
        }
        const auto rows = duck<std::uint64_t>("duckdb_data_chunk_get_size", chunk.value);
        for (std::uint64_t row = 0; row < rows; ++row) {
            std::ranges::transform(columns, values.begin(),
                                   [&](const DuckColumn& column) { return column.at(row); });
            onRow(values);
        }
    }
}

} // namespace fraudlens::reading
