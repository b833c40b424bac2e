"""Time DuckDB on recounting binned columns for a selection: recount.py BINS ROWS LAST_BIN THREADS"""

import json
import sys
import timeit
from importlib import import_module
from typing import Any

import numpy as np


def main() -> None:
    file, rows, last_bin, threads = sys.argv[1], *map(int, sys.argv[2:5])
    *columns, labels = np.fromfile(file, dtype=np.uint8).reshape(-1, rows)
    binned = {f"c{place}": column for place, column in enumerate(columns)}
    database = import_module("duckdb").connect(config={"threads": threads})
    database.register("arrays", {**binned, "label": labels})
    database.execute("CREATE TABLE bins AS FROM arrays")

    def separately() -> Any:
        return [
            database.execute(
                f"SELECT {name}, count(*), sum(label) FROM bins WHERE c0 <= {last_bin} GROUP BY 1"
            ).fetchall()
            for name in binned
        ]

    def together() -> Any:
        names = ", ".join(binned)
        return database.execute(
            f"SELECT {names}, count(*), sum(label) FROM bins WHERE c0 <= {last_bin} "
            f"GROUP BY GROUPING SETS ({names})"
        ).fetchall()

    seconds = min(min(timeit.repeat(way, number=1, repeat=3)) for way in (separately, together))
    counts = [0] * 256
    for own_bin, count, _ in separately()[-1]:
        counts[own_bin] = count
    print(json.dumps({"seconds": seconds, "counts": counts}))


if __name__ == "__main__":
    main()
