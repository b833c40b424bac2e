#include "core/sql/export.h"

#include "app/command.h"
#include "app/second_file_options.h"
#include "core/base/error.h"
#include "core/scoring/model_file.h"

#include <iostream>

namespace fraudlens {

Command exportCommand() {
    struct Options {
        std::filesystem::path model;
        std::filesystem::path out;

        std::vector<std::filesystem::path> ruleLists;
        SqlRequest request;
    };
    const auto options = std::make_shared<Options>();
    Command command{"export", "Write one SELECT that gives a table's rows with score and alert"};
    command.add({"MODEL", "PATH", "A saved model", into(options->model)});
    command.add({"--sql", "ENGINE", "duckdb, postgresql or spark",
                 into(options->request.engine, parseSqlEngine), true});
    command.add({"--table", "NAME", "The table that it reads, such as payments or sales.payments",
                 into(options->request.table), true});
    command.add(
        {"--out", "FILE", "Where to write it; - is standard output", into(options->out), true});
    command.add({"--with", "features", "Also give a column for each feature",
                 [options](const std::string& text) {
                     options->request.withFeatures =
                         text == "features" ? true : throw InputError("Write features.");
                 }});
    addRuleListOption(command, options->ruleLists);
    command.run = [options] {
        const TrainedModel model = withNewerLists(loadModel(options->model), options->ruleLists);
        Destination destination{options->out, options->ruleLists};
        destination.inputs.push_back(options->model);
        const SqlQuery query = exportSql(model, options->request);
        writeFile(destination, query.text);
        (isStandardOutput(options->out) ? std::cerr : std::cout) << query.needs << '\n';
    };
    return command;
}

} // namespace fraudlens
