#pragma once

#include <string>

namespace fraudlens {

/// One feature's rolling window as an SQL window frame. Measures are written in these terms, and
/// each engine's spelling stays in `core/sql`. Every argument and result is an SQL expression,
/// which is NULL where the row has no window.
class SqlWindow {
public:
    virtual ~SqlWindow() = default;

    /// A short name for an expression that is used more than once.
    virtual std::string let(const std::string& expression) = 0;
    virtual std::string asDouble(const std::string& value) = 0;

    // Of a row.
    virtual std::string time() = 0;
    virtual std::string amount() = 0;
    virtual std::string label() = 0; ///< 1, 0 or NULL.
    virtual std::string hoursSince(const std::string& time) = 0;
    virtual std::string daysSince(const std::string& time) = 0;

    // Of the window.
    virtual std::string over(const std::string& aggregate) = 0;
    /// Over the last of so many equal parts of it. It equals the app's own mean to the last bit.
    virtual std::string meanAmount(int parts) = 0;
    virtual std::string distinctEntities() = 0;

    virtual std::string labelledRows() = 0;

    // Lists of the times of positives in the window, the newest first.
    virtual std::string knownPositives() = 0;
    virtual std::string reportedPositives() = 0;
    virtual std::string positiveRun() = 0;
    virtual std::string sizeOf(const std::string& list) = 0;
    /// NULL past the end.
    virtual std::string elementOf(const std::string& list, const std::string& fromOne) = 0;
};

} // namespace fraudlens
