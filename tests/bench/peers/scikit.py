"""Time one scikit-learn or oneDAL model."""

import argparse
import json
import timeit
from importlib import import_module
from typing import Any

import numpy as np
from folds import Array, Split, print_fold_times, splits


def estimator(options: argparse.Namespace) -> Any:
    def make(module: str, name: str, **settings: object) -> Any:
        package = "sklearnex" if options.onedal else "sklearn"
        return getattr(import_module(f"{package}.{module}"), name)(**settings)

    def standardised(model: Any) -> Any:
        scaler = import_module("sklearn.preprocessing").StandardScaler()
        return import_module("sklearn.pipeline").make_pipeline(scaler, model)

    trees = {"n_estimators": options.trees, "n_jobs": options.threads, "random_state": 1}
    match options.model.split(":"):
        case ["cart"]:
            return make("tree", "DecisionTreeClassifier", random_state=1)
        case ["knn"]:
            return standardised(make("neighbors", "KNeighborsClassifier", n_jobs=options.threads))
        case ["bagging"]:
            return make("ensemble", "RandomForestClassifier", max_features=None, **trees)
        case ["forest"]:
            return make("ensemble", "RandomForestClassifier", **trees)
        case ["extra-trees"]:
            return make("ensemble", "ExtraTreesClassifier", **trees)
        case ["logistic", solver]:
            return standardised(make("linear_model", "LogisticRegression", solver=solver))
        case ["svm", solver]:
            return standardised(make("svm", "LinearSVC", dual=solver == "dual"))
    raise SystemExit(f"There is no model {options.model}.")


def print_scoring_time(model: Any, path: str, trees: int) -> None:
    split = next(splits(path, 1))
    fitted = model.fit(split.train, split.train_labels).estimators_
    model.estimators_ = [fitted[tree % len(fitted)] for tree in range(trees)]
    model.n_estimators = trees
    values = np.load(path)["values"]
    seconds = timeit.repeat(lambda: model.predict_proba(values), number=1, repeat=3)
    print(json.dumps({"seconds": min(seconds)}))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("arrays")
    parser.add_argument("model")
    parser.add_argument("threads", type=int)
    parser.add_argument("--onedal", action="store_true")
    parser.add_argument("--trees", type=int, default=100)
    parser.add_argument("--folds", type=int, default=1)
    parser.add_argument("--score-with", type=int, metavar="TREES", help="time scoring alone")
    options = parser.parse_args()
    model = estimator(options)

    def fit_and_score(split: Split) -> Array:
        model.fit(split.train, split.train_labels)
        if hasattr(model, "decision_function"):
            return np.asarray(model.decision_function(split.test))
        return np.asarray(model.predict_proba(split.test)[:, 1])

    if options.score_with:
        print_scoring_time(model, options.arrays, options.score_with)
    else:
        print_fold_times(options.arrays, options.folds, fit_and_score)


if __name__ == "__main__":
    main()
