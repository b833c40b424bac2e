"""Stock CatBoost on FraudLens's features and folds: stock_catboost.py ROWS COLUMNS SCORES

The three files are what `features`, `describe --json` and `evaluate --scores` wrote.
"""

import json
import sys
import time
from importlib import import_module
from pathlib import Path

import numpy as np
import polars as pl
from folds import average_precision


def main(file: str, description: str, scores: str) -> None:
    catboost = import_module("catboost")
    tested = pl.read_csv(scores, columns=["row", "fold", "label"])
    columns = [
        one for one in json.loads(Path(description).read_text())["columns"] if one["feature"]
    ]
    words = [place for place, one in enumerate(columns) if one["kind"] != "number"]
    separator = ";" if ";" in Path(file).read_text().partition("\n")[0] else ","
    rows = pl.read_csv(file, infer_schema=False, separator=separator)[tested["row"]]
    cells = [rows[one["name"]].str.strip_chars().fill_null("") for one in columns]
    typed = [
        one if place in words else one.cast(pl.Float64, strict=False).fill_null(np.nan)
        for place, one in enumerate(cells)
    ]
    values = np.array(pl.DataFrame(typed).rows(), dtype=object if words else float)
    labels, folds = tested["label"].to_numpy(), tested["fold"].to_numpy()
    precisions = []
    start = time.process_time()
    for fold in np.unique(folds):
        test = folds == fold
        model = catboost.CatBoostClassifier(
            verbose=False, thread_count=1, allow_writing_files=False
        )
        model.fit(values[~test], labels[~test], cat_features=words)
        precisions.append(average_precision(labels[test], model.predict_proba(values[test])[:, 1]))
    print(json.dumps({"seconds": time.process_time() - start, "ap": np.mean(precisions)}))


if __name__ == "__main__":
    main(*sys.argv[1:])
