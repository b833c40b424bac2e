"""From the raw handbook log to validated boosting, in polars and LightGBM: raw_log.py FILE THREADS"""

import json
import sys
import time
from importlib import import_module

import numpy as np
import polars as pl
from folds import average_precision
from history import derive
from leafwise import SETTINGS, TREES

WINDOWS = 12
TRAIN, GAP, TEST = 28, 7, 7


def main(file: str, threads: str) -> None:
    lightgbm = import_module("lightgbm")
    start = time.perf_counter()
    log = derive(file)
    when = pl.col("TX_DATETIME")
    days = log.select((when - when.min().dt.truncate("1d")).dt.total_days()).to_numpy().ravel()
    labels = log["TX_FRAUD"].to_numpy()
    features = log.select(
        "TX_AMOUNT",
        when.dt.hour().alias("hour"),
        when.dt.weekday().alias("weekday"),
        pl.col(r"^.*_(count|mean|known|risk)_.*$"),
        (pl.col("TX_AMOUNT") / pl.col("CUSTOMER_ID_mean_7d")).alias("ratio_7d"),
        (pl.col("TX_AMOUNT") / pl.col("CUSTOMER_ID_mean_30d")).alias("ratio_30d"),
    )
    precisions = []
    for window in range(WINDOWS):
        edges = window * TEST + np.cumsum([0, TRAIN, GAP, TEST])
        first, trained, tested, last = (int(row) for row in np.searchsorted(days, edges))
        rows = lightgbm.Dataset(features[first:trained].to_numpy(), labels[first:trained])
        booster = lightgbm.train({**SETTINGS, "num_threads": int(threads)}, rows, TREES)
        scores = np.asarray(booster.predict(features[tested:last].to_numpy(), raw_score=True))
        precisions.append(average_precision(labels[tested:last], scores))
    print(json.dumps({"seconds": time.perf_counter() - start, "ap": np.mean(precisions)}))


if __name__ == "__main__":
    main(*sys.argv[1:])
