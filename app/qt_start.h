#pragma once

#include <QApplication>

#include <memory>

namespace fraudlens {

enum class Screen { Needed, NotNeeded };

/// Charts need a QApplication, even those that go to a file. A missing display is an InputError.
[[nodiscard]] std::unique_ptr<QApplication> startQt(Screen screen);

} // namespace fraudlens
