"""Time one scikit-learn or oneDAL model."""

import argparse
import json
import multiprocessing
import signal
import timeit
from functools import partial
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
        case ["isolation"]:
            return make("ensemble", "IsolationForest", **trees)
        case ["boosting", "depth"]:
            shape: dict[str, object] = {"max_depth": 6, "max_leaf_nodes": None, "max_features": 0.5}
            return make("ensemble", "HistGradientBoostingClassifier", early_stopping=False, **shape)
        case ["boosting", "leaves"]:
            shape = {"max_leaf_nodes": 15, "max_iter": 1000, "learning_rate": 0.06}
            return make("ensemble", "HistGradientBoostingClassifier", early_stopping=True, **shape)
    raise SystemExit(f"There is no model {options.model}.")


def print_scoring_time(model: Any, path: str, trees: int) -> None:
    split = next(splits(path, 1))
    fitted = model.fit(split.train, split.train_labels).estimators_
    model.estimators_ = [fitted[tree % len(fitted)] for tree in range(trees)]
    model.n_estimators = trees
    values = np.load(path)["values"]
    seconds = timeit.repeat(lambda: model.predict_proba(values), number=1, repeat=3)
    print(json.dumps({"seconds": min(seconds)}))


def print_time_within(model: Any, options: argparse.Namespace) -> None:
    """Null past the limit. The work is done in a child, as library code cannot be interrupted."""

    def timed() -> None:
        split = next(splits(options.arrays, 1))
        whole = model
        if np.isnan(split.train).any():
            filler = import_module("sklearn.impute").SimpleImputer
            pipeline = import_module("sklearn.pipeline").make_pipeline
            whole = pipeline(filler(strategy="median", add_indicator=True), model)
        shuffle = import_module("sklearn.inspection").permutation_importance
        if options.importance:
            whole.fit(split.train, split.train_labels)
        signal.setitimer(signal.ITIMER_REAL, options.limit)
        start = timeit.default_timer()
        if options.importance:
            shuffle(whole, split.test, split.test_labels, scoring="average_precision", n_repeats=1)
        else:
            fit_and_score(whole, split)
        signal.setitimer(signal.ITIMER_REAL, 0)
        print(json.dumps({"seconds": timeit.default_timer() - start}), flush=True)

    child = multiprocessing.get_context("fork").Process(target=timed)
    child.start()
    child.join()
    if child.exitcode == -signal.SIGALRM:
        print(json.dumps({"seconds": None}))
    elif child.exitcode != 0:
        raise SystemExit(1)


def fit_and_score(model: Any, split: Split) -> Array:
    model.fit(split.train, split.train_labels)
    if hasattr(model, "decision_function"):
        return np.asarray(model.decision_function(split.test))
    return np.asarray(model.predict_proba(split.test)[:, 1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("arrays")
    parser.add_argument("model")
    parser.add_argument("threads", type=int)
    parser.add_argument("--onedal", action="store_true")
    parser.add_argument("--trees", type=int, default=100)
    parser.add_argument("--folds", type=int, default=1)
    parser.add_argument("--score-with", type=int, metavar="TREES", help="time scoring alone")
    parser.add_argument("--limit", type=float, metavar="SECONDS", help="give up after so long")
    parser.add_argument("--importance", action="store_true", help="time the shuffles alone")
    options = parser.parse_args()
    model = estimator(options)
    if options.limit:
        print_time_within(model, options)
    elif options.score_with:
        print_scoring_time(model, options.arrays, options.score_with)
    else:
        print_fold_times(options.arrays, options.folds, partial(fit_and_score, model))


if __name__ == "__main__":
    main()
