"""Time a peer on the folds that FraudLens dealt. Needs only NumPy."""

import json
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


@dataclass(frozen=True)
class Split:
    train: Array
    train_labels: Array
    test: Array
    test_labels: Array


def splits(path: str, count: int) -> Iterator[Split]:
    arrays = np.load(path)
    values, labels, folds = arrays["values"], arrays["labels"], arrays["folds"]
    for fold in np.unique(folds)[:count]:
        tested = folds == fold
        yield Split(values[~tested], labels[~tested], values[tested], labels[tested])


def average_precision(labels: Array, scores: Array) -> float:
    order = np.argsort(-scores)
    ends = np.flatnonzero(np.diff(scores[order], append=-np.inf))
    caught = np.cumsum(labels[order])[ends]
    return float((np.diff(caught, prepend=0) * caught / (ends + 1)).sum() / caught[-1])


def print_fold_times(path: str, count: int, fit_and_score: Callable[[Split], Array]) -> None:
    seconds = precision = 0.0
    for split in splits(path, count):
        start = time.perf_counter()
        scores = fit_and_score(split)
        seconds += time.perf_counter() - start
        precision += average_precision(split.test_labels, scores)
    print(json.dumps({"seconds": seconds / count, "ap": precision / count}))
