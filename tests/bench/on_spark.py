"""Compare a model's SQL on Spark in local mode with `score`: on_spark.py PROGRAM MODEL LOG

LOG is a CSV whose first column is a unique id. Needs pyspark and Java, so it is no part of CI.
"""

import sys
import tempfile
from importlib import import_module
from pathlib import Path

from process import run

TOLERANCE = 1e-6


def main(program: str, model: str, log: str) -> None:
    session = import_module("pyspark.sql").SparkSession.builder.master("local[2]")
    session = session.config("spark.driver.host", "localhost").config("spark.ui.enabled", "false")
    session = session.config("spark.sql.shuffle.partitions", 8).config("spark.driver.memory", "3g")
    spark = session.config("spark.sql.session.timeZone", "UTC").getOrCreate()
    query = run([program, "export", model, "--sql", "spark", "--table", "log", "--out", "-"]).output
    with tempfile.TemporaryDirectory() as scratch:
        scored = Path(scratch) / "scored.csv"
        run([program, "score", model, log, "--out", scored])
        table = spark.read.csv(log, header=True, inferSchema=True)
        table.createTempView("log")
        spark.sql(query).createTempView("theirs")
        spark.read.csv(str(scored), header=True, inferSchema=True).createTempView("ours")
        outcome = "decision" if "decision" in spark.table("ours").columns else "alert"
        rows, gap, flipped = spark.sql(
            "SELECT count(theirs.score), max(abs(theirs.score - ours.score)), "
            f"count_if(theirs.{outcome} <> ours.{outcome}) "
            f"FROM theirs JOIN ours USING (`{table.columns[0]}`)"
        ).first()
        print(
            f"{rows:,} rows; scores differ by at most {gap:.2g}, and {flipped} {outcome}s differ."
        )
        if rows != table.count() or gap > TOLERANCE or flipped:
            sys.exit(1)


if __name__ == "__main__":
    main(*sys.argv[1:])
