#pragma once

#include "app/command.h"
#include "core/io/second_file.h"

namespace fraudlens {

/// --list, for the commands that take a saved model.
void addRuleListOption(Command& command, std::vector<std::filesystem::path>& lists);

/// --join, --positives-from, and the --on that follows either.
void addSecondFileOptions(Command& command, std::vector<SecondFile>& joins,
                          std::vector<SecondFile>& lists);

void addHolidayOption(Command& command, std::vector<double>& holidays);

} // namespace fraudlens
