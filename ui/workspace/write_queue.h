#pragma once

#include "core/base/posix/output_file.h"
#include "ui/workspace/background_job.h"

#include <deque>
#include <functional>

namespace fraudlens {

/// The files that the window has open.
struct OpenFiles {
    std::vector<std::filesystem::path> inputs;
    std::filesystem::path project;
    std::filesystem::path model;
};

/// Every file that the window saves or exports is written here: one at a time, in the order asked,
/// and never over an open file.
class WriteQueue : public QObject {
public:
    /// Only a project may replace the open project, and only a model the open model.
    enum class Kind { Export, Project, Model };

    /// Runs on the window's thread.
    using Finish = std::function<void()>;
    /// Runs on a worker, so it may capture only values.
    using Step = std::function<Finish(const Destination&, const BackgroundJob::Context&)>;

    WriteQueue(Activities& activities, std::function<OpenFiles()> openFiles);

    void add(const std::filesystem::path& path, Step step, Kind kind = Kind::Export);
    /// For a `Finish` whose write has more to do. No other write comes in between.
    void continueWith(Step step);
    /// The usual `Finish`, which says that the file is saved.
    [[nodiscard]] Finish saved(const Destination& destination, const std::string& remark = {});

    [[nodiscard]] bool busy() const { return job_.busy() || !waiting_.empty(); }

private:
    struct Write {
        Destination destination;
        Kind kind = Kind::Export;
        Step step;
    };

    void guard(Write& write) const;
    void startNext();

    Activities& activities_;
    std::function<OpenFiles()> openFiles_;
    std::deque<Write> waiting_;
    Destination current_;
    /// What has failed since the queue was last empty, which a later notice must not hide.
    QStringList failures_;
    BackgroundJob job_;
};

} // namespace fraudlens
