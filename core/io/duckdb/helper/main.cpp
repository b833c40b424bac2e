// Runs DuckDB in a process of its own. Its builds may need a newer C++ runtime than ours, which
// one process cannot load twice, and a fault in it must not end the user's work.
//
//     fraudlens-duckdb THREADS MEMORY LIBRARY...

#include "core/base/posix/shared_library.h"
#include "core/io/duckdb/frames.h"

#include <array>
#include <cstdio>
#include <cstring>
#include <iostream>

#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace fraudlens::reading {
namespace {

const SharedLibrary* library = nullptr;

void* functionNamed(const char* name) {
    void* const function = library->function(name);
    return function != nullptr ? function
                               : throw std::runtime_error(
                                     std::string("this DuckDB is too old, as it lacks ") + name);
}

template <class Result = void, class... Arguments>
Result duck(const char* name, Arguments... arguments) {
    return reinterpret_cast<Result (*)(Arguments...)>(functionNamed(name))(arguments...);
}

/// Gives a handle back to the library at the end of a scope.
template <class Value>
struct DuckHandle {
    explicit DuckHandle(const char* destroyer, Value handle = {})
        : destroy(reinterpret_cast<void (*)(Value*)>(functionNamed(destroyer))), value(handle) {}
    ~DuckHandle() { destroy(&value); }
    DuckHandle(const DuckHandle&) = delete;
    DuckHandle& operator=(const DuckHandle&) = delete;

    void (*destroy)(Value*);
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

void addFrame(std::string& out, Frame kind, std::string_view rest = {}) {
    const auto length = static_cast<FrameLength>(rest.size());
    out += static_cast<char>(kind);
    out.append(reinterpret_cast<const char*>(&length), sizeof length);
    out += rest;
}

void send(std::string_view frames) {
    std::cout << frames << std::flush;
}

void send(Frame kind, std::string_view rest = {}) {
    std::string frame;
    addFrame(frame, kind, rest);
    send(frame);
}

struct DuckColumn {
    bool isDouble = false;
    const void* values = nullptr;
    const std::uint64_t* present = nullptr;

    void addValue(std::string& out, std::uint64_t row) const {
        if (present != nullptr && (present[row / 64] >> (row % 64) & 1U) == 0) {
            addFrame(out, Frame::Null);
        } else if (isDouble) {
            addFrame(out, Frame::Number,
                     {static_cast<const char*>(values) + row * sizeof(double), sizeof(double)});
        } else {
            addFrame(out, Frame::Text, static_cast<const DuckString*>(values)[row].view());
        }
    }
};

/// A database in memory, which loads and downloads no extensions.
void* connect(const char* threads, const char* memory) {
    DuckHandle<void*> config("duckdb_destroy_config");
    duck<int>("duckdb_create_config", &config.value);
    for (const auto& [name, value] :
         {std::pair<const char*, const char*>("autoinstall_known_extensions", "false"),
          {"autoload_known_extensions", "false"},
          {"temp_directory", ""},
          {"threads", threads},
          {"memory_limit", memory}}) {
        duck<int>("duckdb_set_config", config.value, name, value);
    }
    const char* const inMemory = nullptr;
    char** const noMessage = nullptr;
    void* database = nullptr;
    void* connection = nullptr;
    if (duck<int>("duckdb_open_ext", inMemory, &database, config.value, noMessage) != 0 ||
        duck<int>("duckdb_connect", database, &connection) != 0) {
        throw std::runtime_error("DuckDB did not start");
    }
    return connection;
}

void sendRows(void* connection, const std::string& sql) {
    constexpr int doubleType = 11;
    DuckHandle<void*> statement("duckdb_destroy_prepare");
    if (duck<int>("duckdb_prepare", connection, sql.c_str(), &statement.value) != 0) {
        requireNoError(duck<const char*>("duckdb_prepare_error", statement.value));
    }
    DuckHandle<DuckResult> result("duckdb_destroy_result");
    duck<int>("duckdb_execute_prepared_streaming", statement.value, &result.value);
    requireNoError(duck<const char*>("duckdb_result_error", &result.value));
    std::vector<DuckColumn> columns(duck<std::uint64_t>("duckdb_column_count", &result.value));
    for (std::string frames; std::cout; frames.clear()) {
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
            for (const DuckColumn& column : columns) {
                column.addValue(frames, row);
            }
            addFrame(frames, Frame::EndOfRow);
        }
        send(frames);
    }
}

void serve(const char* threads, const char* memory, std::span<char*> libraries) {
    for (const char* path : libraries) {
        if (const SharedLibrary found(path); found.isLoaded()) {
            library = &found;
            void* const connection = connect(threads, memory);
            send(Frame::Done);
            for (std::string sql; std::getline(std::cin, sql, '\0'); send(Frame::Done)) {
                sendRows(connection, sql);
            }
            return;
        }
    }
    send(Frame::NoLibrary);
}

} // namespace
} // namespace fraudlens::reading

int main(int argc, char** argv) {
    using namespace fraudlens::reading;
    constexpr int firstLibrary = 3;
    if (argc <= firstLibrary) {
        std::fputs("FraudLens starts this program by itself, to read Parquet files.\n", stderr);
        return 2;
    }
    try {
        serve(argv[1], argv[2], std::span(argv, argc).subspan(firstLibrary));
        return 0;
    } catch (const std::exception& error) {
        send(Frame::Failure, error.what());
        return 1;
    }
}
