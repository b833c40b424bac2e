#include "core/io/formats/duckdb.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/posix/machine.h"

#include <algorithm>
#include <cstdlib>
#include <fmt/format.h>
#include <utility>
#include <vector>

namespace fraudlens::reading {
namespace {

std::vector<std::string> placesOfLibrary() {
    if (const char* stated = std::getenv("FRAUDLENS_DUCKDB")) {
        return {stated};
    }
    std::vector<std::string> places{programFolder() / "../lib/duckdb/libduckdb.so", "libduckdb.so"};
    if (const char* conda = std::getenv("CONDA_PREFIX")) {
        places.push_back(std::string(conda) + "/lib/libduckdb.so");
    }
    return places;
}

template <class Value>
Value valueIn(std::string_view bytes) {
    Value value{};
    bytes.copy(reinterpret_cast<char*>(&value), sizeof value);
    return value;
}

} // namespace

bool DuckDb::start(const std::stop_token& stop) {
    if (helper_) {
        return true;
    }
    std::vector<std::string> arguments{
        std::to_string(threadCount()),
        fmt::format("{}MB", std::max<std::size_t>(64, availableMemory() / 2'000'000))};
    std::ranges::move(placesOfLibrary(), std::back_inserter(arguments));
    helper_ = std::make_unique<ChildProcess>("fraudlens-duckdb", std::move(arguments));
    return nextFrame(stop).first == Frame::Done;
}

void DuckDb::query(const std::string& sql, const std::stop_token& stop,
                   const std::function<void(std::span<const Value>)>& onRow) {
    helper_->send(sql + '\0');
    std::vector<Value> row;
    while (true) {
        const auto [kind, rest] = nextFrame(stop);
        if (kind == Frame::Done) {
            return;
        }
        if (kind == Frame::EndOfRow) {
            onRow(row);
            row.clear();
        } else if (kind == Frame::Number) {
            row.emplace_back(valueIn<double>(rest));
        } else if (kind == Frame::Text) {
            row.emplace_back(std::string(rest));
        } else {
            row.emplace_back();
        }
    }
}

std::pair<Frame, std::string_view> DuckDb::nextFrame(const std::stop_token& stop) {
    const std::string_view head = take(1 + sizeof(FrameLength), stop);
    const auto kind = static_cast<Frame>(head.front());
    const std::string_view rest = take(valueIn<FrameLength>(head.substr(1)), stop);
    if (kind == Frame::Failure) {
        throw Failure(std::string(rest));
    }
    return {kind, rest};
}

std::string_view DuckDb::take(std::size_t bytes, const std::stop_token& stop) {
    constexpr std::size_t step = 128 << 10;
    constexpr int millisecondsBetweenStops = 50;
    while (received_.size() - taken_ < bytes) {
        throwIfStopped(stop);
        received_.erase(0, std::exchange(taken_, 0));
        if (readReady(helper_->channel(), received_, step, millisecondsBetweenStops) == 0) {
            throw Failure("DuckDB stopped without an answer");
        }
    }
    return std::string_view(received_).substr(std::exchange(taken_, taken_ + bytes), bytes);
}

} // namespace fraudlens::reading
