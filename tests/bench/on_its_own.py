"""Targets that need no peer: growth, cancelling and the window."""

import os
from itertools import islice
from pathlib import Path
from typing import Any

from bench import PROGRAMS, Bench
from five_models import MODELS
from process import run
from promises import raw_handbook
from report import MOST_GROWTH, duration, memory, table, times, verdict, within
from shapes import SHAPES

LONGEST_STALL = 0.1


def growth(bench: Bench) -> None:
    models = [*MODELS, "handmade", "logistic", "svm", "xgboost", "rules", "isolation"]
    base = bench.our_folds(bench.file, models)
    grown = [
        bench.our_folds(bench.simulated(kind), models) for kind in ("more-rows", "more-positives")
    ]
    rows = []
    for model, fold in base.items():
        ratios = [
            ratio
            for larger in grown
            for ratio in (
                larger[model].seconds / fold.seconds,
                larger[model].megabytes / fold.megabytes,
            )
        ]
        must = verdict(times(MOST_GROWTH), met=max(ratios) <= MOST_GROWTH)
        rows.append(
            [model, duration(fold.seconds), memory(fold.megabytes), *map(times, ratios), must]
        )
    table(
        "Ten times the rows, and ten times the positives",
        [
            "Model",
            "Time",
            "Memory",
            "Rows: time",
            "Rows: memory",
            "Positives: time",
            "Positives: memory",
            "At most",
        ],
        rows,
        "One fold with every thread, its preparation included. Memory is the process's peak, the "
        "table included. The added rows are simulated: copies with noise.",
    )


def cancel(bench: Bench) -> None:
    waits = bench.probe("cancel", bench.file)
    table(
        "Cancelling",
        ["Model", "Longest wait", "Must"],
        [[model, *within(seconds, 0.2)] for model, seconds in waits.items()],
        "From the request until the work has ended, at five moments of one fold.",
    )


def window_figures(file: Path, new_rows: Path) -> Any:
    command = [PROGRAMS / "window_probe", file, new_rows, "logistic", "boosting"]
    return run(command, {"QT_QPA_PLATFORM": "offscreen", **os.environ}).json()


def window(bench: Bench) -> None:
    tours = {"the raw handbook log": window_figures(*raw_handbook(bench))}
    for shape in SHAPES:
        file = shape.file(bench)
        new_rows = bench.scratch / "new-rows.csv"
        with file.open() as lines:
            new_rows.write_text("".join(islice(lines, shape.rows // 10)))
        tours[shape.title()] = window_figures(file, new_rows)

    def cell(step: Any) -> str:
        figures = f"{duration(step['seconds'])} ({step['stall'] * 1000:.0f})"
        return verdict(figures, met=step["stall"] <= LONGEST_STALL)

    steps = max(tours.values(), key=len)
    table(
        "The window",
        ["Step", *tours],
        [
            [name, *(cell(tour[name]) if name in tour else "" for tour in tours.values())]
            for name in steps
        ],
        "The real window, drawn off screen, with logistic regression and boosting. In brackets is "
        f"its longest stall in ms, which must be at most {duration(LONGEST_STALL)}.",
    )
