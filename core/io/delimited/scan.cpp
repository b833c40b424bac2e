#include "core/io/delimited/scan.h"

#include "core/base/format.h"
#include "core/base/parallel.h"
#include "core/base/posix/machine.h"
#include "core/io/delimited/block_reader.h"

#include <fmt/format.h>

#include <array>
#include <atomic>

namespace fraudlens::reading {
namespace {

/// Blocks that are parsed side by side.
struct Wave {
    std::vector<TextBlock> blocks;
    std::size_t used = 0;
    double progress = 0;
    std::exception_ptr failure; ///< Of the read after the last block, thrown in file order.
};

/// Three waves are under way at once: one is read, one parsed and one joined to the columns.
class Scanner {
public:
    Scanner(const ReadJob& job, std::span<const ColumnPlan> plans, Keep keep)
        : job_(job), plans_(plans), keep_(keep),
          reader_(job.source, job.layout, job.limits,
                  std::max<std::size_t>(128 << 10, 256 * plans.size())),
          memory_(job.limits.memoryBytes ? *job.limits.memoryBytes
                  : keep == Keep::Values ? availableMemory()
                                         : 0),
          line_(job.layout.dataLine) {
        scan_.tallies.resize(plans.size());
        scan_.columns.resize(plans.size());
        for (const ColumnPlan& plan : plans) {
            rowBytes_ += plan.skipped ? 0 : plan.isCoded() ? sizeof(std::uint32_t) : sizeof(double);
        }
    }

    FileScan run() && {
        const std::size_t threads = std::min(threadCount(), 16U);
        std::array<Wave, 3> waves;
        for (Wave& wave : waves) {
            wave.blocks = std::vector<TextBlock>((plans_.size() > 1000 ? 1 : 6) * threads);
        }
        read(waves[0]);
        for (std::size_t turn = 0;; ++turn) {
            Wave& parsing = waves[turn % 3];
            Wave& reading = waves[(turn + 1) % 3];
            Wave& joining = waves[(turn + 2) % 3];
            if (parsing.used == 0 && !parsing.failure) {
                join(joining);
                break;
            }
            // The two long tasks go first, so that the short ones fill the threads evenly.
            std::atomic<std::size_t> next = 0;
            parallelFor(threads, [&](std::size_t) {
                for (std::size_t task = next++; task < parsing.used + 2; task = next++) {
                    throwIfStopped(job_.stop);
                    if (task == 0) {
                        read(reading);
                    } else if (task == 1) {
                        join(joining);
                    } else {
                        parsing.blocks[task - 2].parse(job_.layout, plans_, job_.limits);
                    }
                }
            });
        }
        job_.source.requireUnchanged();
        scan_.fingerprint = reader_.stream().fingerprint();
        return std::move(scan_);
    }

private:
    void read(Wave& wave) {
        wave.used = 0;
        try {
            while (!readFailed_ && wave.used < wave.blocks.size() &&
                   reader_.next(wave.blocks[wave.used].text)) {
                throwIfStopped(job_.stop);
                ++wave.used;
            }
        } catch (const InputError&) {
            wave.failure = std::current_exception();
            readFailed_ = true;
        }
        wave.progress = reader_.stream().progress();
    }

    void join(const Wave& wave) {
        const auto blocks = std::span(wave.blocks).first(wave.used);
        std::vector<std::size_t> firstLines;
        for (const TextBlock& block : blocks) {
            if (block.fault) {
                job_.source.fail(line_ + block.fault->line, block.fault->what());
            }
            firstLines.push_back(line_);
            line_ += block.lines;
            scan_.rows += block.rows;
            if (block.rows > 0) {
                scan_.lastLine = lastLineOf(block.text, job_.layout.separator);
            }
        }
        if (wave.failure) {
            std::rethrow_exception(wave.failure);
        }
        if (blocks.empty()) {
            return;
        }
        const bool keeping = keep_ == Keep::Values;
        if (keeping) {
            makeRoom(wave.progress);
        }
        parallelFor(plans_.size(), [&](std::size_t column) {
            throwIfStopped(job_.stop);
            if (keeping && !plans_[column].skipped) {
                scan_.columns[column].reserve(plans_[column], room_);
            }
            for (std::size_t index = 0; index < blocks.size(); ++index) {
                const Piece& piece = blocks[index].pieces[column];
                scan_.tallies[column].add(piece.tally, firstLines[index]);
                if (keeping) {
                    scan_.columns[column].add(piece, firstLines[index]);
                }
            }
        });
        report(job_.progress, wave.progress);
        job_.source.requireUnchanged();
    }

    /// Refuses a table past the limits, and sizes the columns for the rows that are still to come.
    void makeRoom(double progress) {
        const std::size_t mostRows = job_.limits.rows;
        // Empty rows take no memory, but an archive of nothing else must end too.
        if (scan_.rows > mostRows || (line_ - scan_.rows) / 4 > mostRows) {
            job_.source.fail(
                fmt::format("the table is past the limit of {} rows.", formatCount(mostRows)));
        }
        double bytes = static_cast<double>(scan_.rows * rowBytes_);
        // The share read so far foretells the size only roughly, and not at all at first.
        const double foretold = bytes > 0x1p26 && progress > 0 ? bytes / progress / 2 : 0;
        for (const ColumnBuilder& column : scan_.columns) {
            bytes += static_cast<double>(column.levelBytes());
        }
        if (std::max(bytes, foretold) > static_cast<double>(memory_)) {
            job_.source.fail(fmt::format(
                "the table is past the limit of the {} MiB of memory that is available.",
                formatCount(static_cast<double>(memory_) / 0x1p20)));
        }
        if (scan_.rows > room_) {
            const auto rows = static_cast<double>(scan_.rows);
            const double expected = progress < 1 ? 1.1 * rows / std::max(progress, 1e-4) : rows;
            const std::size_t most = std::min(mostRows, memory_ / 2 / (rowBytes_ + 1));
            room_ = std::max({scan_.rows, std::min(static_cast<std::size_t>(expected), most),
                              room_ + room_ / 4});
        }
    }

    const ReadJob& job_;
    std::span<const ColumnPlan> plans_;
    Keep keep_;
    BlockReader reader_;
    bool readFailed_ = false;
    std::size_t memory_;
    std::size_t rowBytes_ = 0;
    std::size_t room_ = 0;
    std::size_t line_;
    FileScan scan_;
};

} // namespace

FileScan scanFile(const ReadJob& job, std::span<const ColumnPlan> plans, Keep keep) {
    try {
        return Scanner(job, plans, keep).run();
    } catch (const std::bad_alloc&) {
        job.source.fail("the table is past the limit of the memory that is available.");
    }
}

} // namespace fraudlens::reading
