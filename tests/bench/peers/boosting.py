"""Time XGBoost with FraudLens's settings: boosting.py ARRAYS MATRIX_CLASS THREADS FOLDS"""

import sys
from importlib import import_module

import numpy as np
from folds import Array, Split, print_fold_times

TREES = 100
SETTINGS = {
    "tree_method": "hist",
    "objective": "binary:logistic",
    "max_depth": 6,
    "eta": 0.1,
    "max_delta_step": 1,
    "min_child_weight": 0.1,
    "colsample_bynode": 0.5,
}


def main(arrays: str, matrix_class: str, threads: str, folds: str) -> None:
    xgboost = import_module("xgboost")

    def fit_and_score(split: Split) -> Array:
        rows = getattr(xgboost, matrix_class)(split.train, split.train_labels, nthread=int(threads))
        settings = {**SETTINGS, "nthread": threads, "base_score": split.train_labels.mean()}
        booster = xgboost.train(settings, rows, TREES)
        return np.asarray(booster.inplace_predict(split.test, predict_type="margin"))

    print_fold_times(arrays, int(folds), fit_and_score)


if __name__ == "__main__":
    main(*sys.argv[1:])
