"""Time polars on a file of numbers with a header: reading.py FILE"""

import json
import sys
import timeit

import polars as pl


def main(file: str) -> None:
    # Left to guess, polars takes the times for integers and fails at the one spelt 1e+05.
    schema = dict.fromkeys(pl.read_csv(file, n_rows=1, infer_schema=False).columns, pl.Float64)
    seconds = timeit.repeat(lambda: pl.read_csv(file, schema=schema), number=1, repeat=3)
    print(json.dumps({"seconds": min(seconds)}))


if __name__ == "__main__":
    main(sys.argv[1])
