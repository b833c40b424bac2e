"""Whether what validation promises is what the saved model delivers on the rows that follow."""

import csv
import lzma
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from statistics import mean

from bench import PROGRAMS, SHARED, Bench
from process import run
from report import table, verdict

BUDGET = 100
RAW_COLUMNS = [0, 1, 2, 3, 4, 7]
SCORED_DAYS = 28
# The shares of a log's rows that train, each in turn.
CUTS = (0.4, 0.5, 0.6, 0.7, 0.8, 0.9)


@dataclass(frozen=True)
class Log:
    name: str
    file: Path
    time: str
    budget: float
    options: tuple[str, ...] = ()


@dataclass(frozen=True)
class Delivery:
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


def day_of(cell: str) -> int:
    return int(cell) // 86400 if cell.isdigit() else date.fromisoformat(cell[:10]).toordinal()


def cuts_of(log: Log, earlier: Path, later: Path) -> Iterator[int]:
    """Writes the rows before each cut and those of the days after it, and yields how many days."""
    header, *lines = log.file.read_text().splitlines()
    place = next(csv.reader([header])).index(log.time)
    days = [day_of(cells[place]) for cells in csv.reader(lines)]
    ordered = sorted(days)
    for cut in sorted({ordered[int(share * len(days))] for share in CUTS}):
        for file, span in ((earlier, range(cut)), (later, range(cut, cut + SCORED_DAYS))):
            kept = (line for line, day in zip(lines, days, strict=True) if day in span)
            file.write_text("\n".join([header, *kept, ""]))
        yield max(day for day in days if day < cut + SCORED_DAYS) - cut + 1


def deliveries(scratch: Path, log: Log, goals: list[str]) -> dict[str, list[Delivery]]:
    program = PROGRAMS / "fraudlens"
    earlier, later, saved = (scratch / name for name in ("old.csv", "new.csv", "promise.flmodel"))
    found: dict[str, list[Delivery]] = defaultdict(list)
    for days in cuts_of(log, earlier, later):
        for goal in goals:
            train = [program, "train", earlier, "--model", "boosting", *log.options]
            run([*train, "--goal", goal, "--out", saved])
            scored = run([program, "score", saved, later, "--out", "/dev/null", "--json"]).json()
            ranges = [
                (scored["results"][name] or 0, *scored["promised"][f"{name}_interval"])
                for name in ("precision", "recall")
            ]
            inside = sum(low <= figure <= high for figure, low, high in ranges)
            width = mean(high - low for _, low, high in ranges)
            found[goal].append(Delivery(inside, width, scored["alerts"] / days))
    return found


def lines_for(scratch: Path, log: Log) -> list[list[str]]:
    budget = f"alerts-per-day:{log.budget}"
    lines = []
    for goal, results in deliveries(scratch, log, ["max-f1", budget]).items():
        inside, figures = sum(result.inside for result in results), 2 * len(results)
        used = [result.alerts_per_day / log.budget for result in results]
        spent = f"{mean(used):.0%} ({min(used):.0%} to {max(used):.0%})"
        lines.append(
            [
                log.name,
                goal,
                verdict(f"{inside} of {figures}", met=inside >= 0.85 * figures),
                f"{mean(result.width for result in results):.3f}",
                verdict(spent, met=abs(mean(used) - 1) <= 0.1) if goal == budget else "",
            ]
        )
    return lines


def public_logs() -> list[Log]:
    data = SHARED / "data"
    return [
        Log("cloudwalk", data / "logs/cloudwalk.csv", "transaction_date", 15),
        Log("bitcoin-otc", data / "real/bitcoin-otc.csv", "time", 3, ("--ignore", "rating")),
        Log("sparkov, simulated", data / "logs/sparkov-raw.csv", "trans_date", 2),
        Log("registrations, simulated", data / "logs/aws-registrations.csv", "EVENT_TIMESTAMP", 3),
    ]


def promised_and_delivered(bench: Bench) -> None:
    built_in = bench.scratch / "built-in.csv"
    run([PROGRAMS / "fraudlens", "simulate", "--out", built_in])
    logs = [
        Log("raw handbook, simulated", raw_handbook(bench)[0], "TX_DATETIME", BUDGET),
        Log("built-in, simulated", built_in, "time", 8),
        *public_logs(),
    ]
    table(
        "Promised and delivered",
        ["Log", "Goal", "Inside the range", "Mean width", "Budget used"],
        [line for log in logs for line in lines_for(bench.scratch, log)],
        "`train` with `boosting` on the first 40%, 50% … 90% of a log, and `score` the next four "
        "weeks, or what is left of them. Each gives a precision and a recall. 85% must lie inside, "
        "a budget must be used to within 10%, and the handbook's width must be at most 0.20.",
    )
