"""Make the benchmark's tables from a file of numbers whose last column is a 0/1 label."""

import argparse
from collections.abc import Iterator

import numpy as np
import polars as pl
from folds import Array

GROWTH = 10
NOISE = 0.35  # of each column's standard deviation among the rows that are copied


def read(path: str) -> tuple[list[str], Array]:
    cells = pl.read_csv(path, has_header=False, infer_schema=False)
    numbers = cells.cast(pl.Float64, strict=False)
    has_header = None in numbers.row(0)
    names = list(cells.row(0)) if has_header else cells.columns
    return names, numbers[int(has_header) :].to_numpy()


def noisy_copies(rows: Array, count: int, random: np.random.Generator) -> Array:
    """Simulated rows with the same means, spreads and labels as the real ones."""
    copies: Array = rows[random.integers(len(rows), size=count)]
    mean, spread = rows[:, :-1].mean(axis=0), rows[:, :-1].std(axis=0)
    noise = NOISE * spread * random.standard_normal((count, len(spread)))
    copies[:, :-1] = mean + (copies[:, :-1] - mean + noise) / np.hypot(1, NOISE)
    return copies


def simulate(kind: str, table: Array, half_rows: int) -> Iterator[Array]:
    random = np.random.default_rng(1)
    negatives, positives = (table[table[:, -1] == label] for label in (0, 1))
    if kind == "more-rows":
        yield table
        for _ in range(GROWTH - 1):
            yield noisy_copies(negatives, len(table), random)
    elif kind == "more-positives":
        added = noisy_copies(positives, (GROWTH - 1) * len(positives), random)
        kept = random.permutation(negatives)[len(added) :]
        yield random.permutation(np.vstack([kept, positives, added]))
    else:
        # Two overlapping normal clouds, so that trees must grow deep.
        labels = random.permutation(half_rows) % 2
        width = table.shape[1] - 1
        values = random.standard_normal((half_rows, width))
        yield np.column_stack([values + np.outer(labels, np.linspace(0, 0.7, width)), labels])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=["arrays", "more-rows", "more-positives", "half-and-half"])
    parser.add_argument("file")
    parser.add_argument("out")
    parser.add_argument("--scores", help="what `fraudlens evaluate --scores` wrote")
    parser.add_argument("--rows", type=int, help="of the half-and-half table")
    options = parser.parse_args()
    names, table = read(options.file)

    if options.kind == "arrays":
        folds = pl.read_csv(options.scores).sort("row")["fold"].to_numpy()
        # A column of dates is read as blanks.
        values = np.ascontiguousarray(table[:, :-1][:, ~np.isnan(table[:, :-1]).all(axis=0)])
        np.savez(options.out, values=values, labels=table[:, -1].astype(int), folds=folds)
        return
    with open(options.out, "wb") as out:
        for part in simulate(options.kind, table, options.rows):
            frame = pl.DataFrame(part, schema=names, orient="row").cast({names[-1]: pl.Int8})
            frame.write_csv(out, include_header=out.tell() == 0, float_precision=6)


if __name__ == "__main__":
    main()
