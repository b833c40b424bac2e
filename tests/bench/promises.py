"""Whether what validation promises is what the saved model delivers, week after week."""

import lzma
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from typing import Any

from bench import PROGRAMS, SHARED, Bench
from process import run
from report import table, verdict

TRAINING_DAYS = 49
GAP_DAYS = 7
BUDGET = 100
RAW_COLUMNS = [0, 1, 2, 3, 4, 7]


@dataclass(frozen=True)
class Week:
    inside: int
    width: float
    alerts_per_day: float


def handbook_days(*, raw: bool) -> tuple[str, list[str]]:
    """The header, and the lines of each day."""
    days: dict[str, list[str]] = defaultdict(list)
    with lzma.open(SHARED / "data/handbook.csv.xz", "rt") as file:
        for line in file:
            cells = line.rstrip("\n").split(",")
            kept = ",".join(cells[place] for place in RAW_COLUMNS) + "\n" if raw else line
            days[cells[1][:10]].append(kept)
    header, *lines = ("".join(day) for day in days.values())
    return header, lines


def raw_handbook(bench: Bench) -> tuple[Path, Path]:
    """The raw log up to its last day, and that day."""
    log, last = bench.scratch / "raw.csv", bench.scratch / "last-day.csv"
    if not log.exists():
        header, days = handbook_days(raw=True)
        log.write_text(header + "".join(days[:-1]))
        last.write_text(header + days[-1])
    return log, last


def one_week(bench: Bench, model: str, earlier: Path, gap: Path, later: Path) -> list[Week]:
    """Scored by the fallback without history, and with the gap's rows by the model itself."""
    saved = bench.scratch / "promise.flmodel"
    program = PROGRAMS / "fraudlens"
    goal = f"alerts-per-day:{BUDGET}"
    run([program, "train", earlier, "--model", model, "--goal", goal, "--out", saved])
    score = [program, "score", saved, later, "--out", "/dev/null", "--json"]
    return [week_of(run([*score, *more]).json()) for more in ([], ["--earlier", gap])]


def week_of(scored: Any) -> Week:
    ranges = {name: scored["promised"][f"{name}_interval"] for name in ("precision", "recall")}
    return Week(
        sum(low <= (scored["results"][name] or 0) <= high for name, (low, high) in ranges.items()),
        mean(high - low for low, high in ranges.values()),
        scored["alerts"] / 7,
    )


def handbook_weeks(bench: Bench) -> None:
    rows = []
    for raw in (False, True):
        header, days = handbook_days(raw=raw)
        weeks: dict[tuple[str, str], list[Week]] = defaultdict(list)
        earlier, gap, later = (bench.scratch / f"{name}.csv" for name in ("old", "gap", "new"))
        for start in range(0, len(days) - TRAINING_DAYS - GAP_DAYS - 6, 7):
            scored = start + TRAINING_DAYS + GAP_DAYS
            earlier.write_text(header + "".join(days[start : start + TRAINING_DAYS]))
            later.write_text(header + "".join(days[scored : scored + 7]))
            gap.write_text(header + "".join(days[start + TRAINING_DAYS : scored]))
            for model in ("logistic", "forest"):
                without, with_history = one_week(bench, model, earlier, gap, later)
                weeks[model, "fallback"].append(without)
                weeks[model, "history"].append(with_history)
        for (model, scorer), results in weeks.items():
            inside, figures = sum(week.inside for week in results), 2 * len(results)
            width = mean(week.width for week in results)
            alerts = [week.alerts_per_day for week in results]
            rows.append(
                [
                    "raw" if raw else "prepared",
                    f"{model}, {scorer}",
                    f"{inside} of {figures}",
                    f"{width:.3f}",
                    f"{mean(alerts):.1f} ({min(alerts):.0f} to {max(alerts):.0f})",
                    verdict(
                        "85%, 0.25, 90 to 110",
                        met=inside >= 0.85 * figures
                        and width <= 0.25
                        and 90 <= mean(alerts) <= 110,
                    ),
                ]
            )
    table(
        "Promised and delivered",
        ["Columns", "Model", "Inside the range", "Mean width", "Alerts a day", "Must"],
        rows,
        f"The simulated handbook log. For each week: `train` with `--goal alerts-per-day:{BUDGET}` "
        "on seven weeks, skip one, and `score` the next. A week gives a precision and a recall. "
        "History needs the skipped week as `--earlier`; without it the fallback scores.",
    )
