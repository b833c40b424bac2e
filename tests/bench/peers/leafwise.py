"""Time LightGBM with as many trees and leaves as `boosting`: leafwise.py ARRAYS THREADS FOLDS"""

import sys
from importlib import import_module

import numpy as np
from folds import Array, Split, print_fold_times

TREES = 200
# Without a limit on the step, LightGBM diverges where positives are this rare.
SETTINGS = {
    "objective": "binary",
    "num_leaves": 15,
    "learning_rate": 0.06,
    "max_delta_step": 1,
    "verbose": -1,
}


def main(arrays: str, threads: str, folds: str) -> None:
    lightgbm = import_module("lightgbm")

    def fit_and_score(split: Split) -> Array:
        rows = lightgbm.Dataset(split.train, split.train_labels)
        booster = lightgbm.train({**SETTINGS, "num_threads": int(threads)}, rows, TREES)
        return np.asarray(booster.predict(split.test, raw_score=True))

    print_fold_times(arrays, int(folds), fit_and_score)


if __name__ == "__main__":
    main(*sys.argv[1:])
