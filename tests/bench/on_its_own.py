"""Targets that need no peer: growth, cancelling and the window."""

import os
from pathlib import Path
from typing import Any

from bench import PROGRAMS, Bench
from five_models import MODELS
from process import run
from report import duration, memory, table, times, verdict, within

MOST_GROWTH = 13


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


def window_figures(file: Path) -> Any:
    return run(
        [PROGRAMS / "window_probe", file], {"QT_QPA_PLATFORM": "offscreen", **os.environ}
    ).json()


def window(bench: Bench) -> None:
    usual = window_figures(bench.file)
    large = window_figures(bench.simulated("more-rows"))
    table(
        "The window",
        ["Measure", "Measured", "Must"],
        [
            ["from Run to the first curve", *within(usual["first_curve_s"], 1)],
            ["the longest stall", *within(usual["longest_stall_ms"] / 1000, 0.1)],
            ["one slider step, ten times the rows", *within(large["slider_step_ms"] / 1000, 0.016)],
        ],
        "The real window, drawn off screen.",
    )
