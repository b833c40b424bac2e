"""Write a simulated table of an awkward shape: shapes.py SHAPE OUT ROWS COLUMNS"""

import sys

import numpy as np
import polars as pl
from folds import Array

TELLING_COLUMNS = 10
SHARE_OF_POSITIVES = {"wide": 0.05, "common": 0.3}
THREE_YEARS_S = 3 * 365 * 86_400


def numbers(labels: Array, columns: int, random: np.random.Generator) -> Array:
    values = random.standard_normal((len(labels), columns), dtype=np.float32)
    values[:, :TELLING_COLUMNS] += np.outer(labels, np.linspace(1.2, 0.3, TELLING_COLUMNS))
    return values


def table(shape: str, rows: int, columns: int) -> pl.DataFrame:
    random = np.random.default_rng(1)
    labels = (random.random(rows) < SHARE_OF_POSITIVES.get(shape, 0.01)).astype(np.int8)
    values = numbers(labels, columns, random)
    if shape == "gaps":
        values[random.random(values.shape) < 0.6] = np.nan
    if shape == "counts":
        values = np.floor(np.exp(values))
    frame = pl.DataFrame(values, schema=[f"x{place}" for place in range(columns)]).fill_nan(None)
    if shape == "words":
        levels = np.geomspace(1, 1000, columns)
        frame = frame.select(
            pl.format("v{}", (pl.col(name) * count).floor().cast(pl.Int32)).alias(name)
            for name, count in zip(frame.columns, levels, strict=True)
        )
    if shape == "years":
        seconds = np.sort(random.integers(THREE_YEARS_S, size=rows))
        times = np.datetime64("2021-01-01", "ms") + seconds * 1000
        amounts = random.lognormal(3 + labels, 1).round(2)
        frame = frame.with_columns(time=pl.Series(times), amount=pl.Series(amounts))
    return frame.with_columns(is_fraud=pl.Series(labels))


if __name__ == "__main__":
    table(sys.argv[1], int(sys.argv[3]), int(sys.argv[4])).write_csv(
        sys.argv[2], float_precision=4, datetime_format="%F %T"
    )
