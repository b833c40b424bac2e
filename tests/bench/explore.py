"""The linked charts of the Explore page."""

import os
from statistics import median

from bench import PROGRAMS, Bench
from process import StepFailed, run
from promises import raw_handbook
from report import duration, speedup, table, verdict, within

RECOUNTED_ROWS = 2_000_000
DRAG_LIMITS = (0.1, 0.03)
VIEW_LIMITS = (0.3, 0.1)
STEPS = {
    "One step of a drag across a small chart": DRAG_LIMITS,
    "One step of a drag across two columns": DRAG_LIMITS,
    "Plot two columns": VIEW_LIMITS,
    "Plot the next pair": VIEW_LIMITS,
    "Count the groups": VIEW_LIMITS,
}


def recount(bench: Bench) -> None:
    header, *lines = bench.file.read_text().splitlines()
    repeated, bins = bench.scratch / "repeated.csv", bench.scratch / "bins"
    with repeated.open("w") as out:
        print(header, file=out)
        out.writelines(lines[row % len(lines)] + "\n" for row in range(RECOUNTED_ROWS))
    ours = bench.probe("recount", repeated, bins)
    peer = bench.python("recount.py", bins, ours["rows"], ours["last_bin"], bench.threads).json()
    if peer["counts"] != ours["counts"]:
        raise StepFailed("DuckDB counts other rows than FraudLens.")
    seconds = [ours["seconds"], peer["seconds"]]
    table(
        "Recounting 30 histograms",
        ["FraudLens", "DuckDB", "Speed", "Must", "Aim"],
        [[*map(duration, seconds), *speedup(seconds[1] / seconds[0], 4, 10)]],
        f"The main file repeated to {ours['rows']:,} rows, half of them selected and counted from "
        "nothing; the best of three. DuckDB has the same bins, and its quicker of two queries.",
    )


def linked_charts(bench: Bench) -> None:
    recount(bench)
    offscreen = {"QT_QPA_PLATFORM": "offscreen", **os.environ}
    rows = []
    for name, file in (("main file", bench.file), ("raw handbook log", raw_handbook(bench)[0])):
        tour = run([PROGRAMS / "window_probe", file], offscreen).json()
        for step, (must, aim) in STEPS.items():
            slowest, usual = tour[step]["seconds"], median(tour[step]["all"])
            met = verdict(duration(aim), met=slowest <= aim)
            rows.append([f"{step}, {name}", duration(usual), *within(slowest, must), met])
    table(
        "Explore",
        ["Step", "Median", "Slowest", "Must", "Aim"],
        rows,
        "The real window at 1920×1080, off screen, until every chart in sight is drawn again.",
    )
