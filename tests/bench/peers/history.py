"""Time polars on reading the raw handbook log and deriving its history: history.py FILE"""

import json
import sys
import timeit

import polars as pl

DELAY_DAYS = 7


def columns_of(entity: str) -> list[pl.Expr]:
    def total(column: str, window: str, *, left: bool) -> pl.Expr:
        sums = pl.col(column).rolling_sum_by(
            "TX_DATETIME", window, closed="none" if left else "right"
        )
        return sums.over(entity)

    def delayed(column: str, days: int) -> pl.Expr:
        whole = total(column, f"{days + DELAY_DAYS}d", left=False)
        return whole - total(column, f"{DELAY_DAYS}d", left=False)

    columns = []
    for window in ("1h", "1d", "7d", "30d"):
        count = total("one", window, left=True)
        columns.append(count.alias(f"{entity}_count_{window}"))
        columns.append(
            (total("TX_AMOUNT", window, left=True) / count).alias(f"{entity}_mean_{window}")
        )
    for days in (1, 7, 30):
        known = delayed("one", days)
        columns.append(known.alias(f"{entity}_known_{days}d"))
        columns.append((delayed("TX_FRAUD", days) / known).alias(f"{entity}_risk_{days}d"))
    return columns


def derive(file: str) -> pl.DataFrame:
    log = pl.scan_csv(file, schema_overrides={"TX_DATETIME": pl.Datetime})
    log = log.with_columns(one=pl.col("TX_FRAUD") * 0 + 1)
    return log.with_columns(*columns_of("CUSTOMER_ID"), *columns_of("TERMINAL_ID")).collect()


if __name__ == "__main__":
    seconds = timeit.repeat(lambda: derive(sys.argv[1]), number=1, repeat=2)
    print(json.dumps({"seconds": min(seconds)}))
