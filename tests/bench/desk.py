"""A desk that runs for four months on the raw handbook log."""

import os
from collections import defaultdict
from datetime import date, timedelta
from pathlib import Path

from bench import PROGRAMS, Bench
from process import run
from promises import BUDGET, handbook_days
from report import duration, table, verdict, within

TRAINING_DAYS = 62
DESK_DAYS = 120
LIMITS = {"Open the book and add its inbox": (3.0, 3.0), "Show the monitor": (1.0, 0.2)}
QUEUE_LIMITS = (0.1, 0.02)


def write_days(folder: Path) -> list[tuple[Path, Path]]:
    """The training files, then each day's payments and its chargebacks, which take 2 to 7 days."""
    header, days = handbook_days(raw=True)
    payments: dict[int, list[str]] = defaultdict(list)
    lists: dict[int, list[str]] = defaultdict(list)
    for day, text in enumerate(days):
        for line in text.splitlines():
            cells, _, label = line.rpartition(",")
            payments[max(0, day + 1 - TRAINING_DAYS)].append(cells)
            if label == "1":
                key, time = cells.split(",")[:2]
                lag = 2 + int(key) % 6
                reported = date.fromisoformat(time[:10]) + timedelta(days=lag)
                lists[max(0, day + lag + 1 - TRAINING_DAYS)].append(f"{key},{reported}{time[10:]}")
    files = []
    for day in range(DESK_DAYS + 2):
        own, listed = folder / f"{day}-payments.csv", folder / f"{day}-list.csv"
        own.write_text("\n".join([header.rpartition(",")[0], *payments[day], ""]))
        listed.write_text("\n".join([header.split(",")[0] + ",chargeback_date", *lists[day], ""]))
        files.append((own, listed))
    return files


def months(bench: Bench) -> None:
    program = PROGRAMS / "fraudlens"
    model, book = bench.scratch / "desk.flmodel", bench.scratch / "desk.flbook"
    inbox = bench.scratch / "inbox"
    inbox.mkdir()
    (log, chargebacks), *days, last = write_days(bench.scratch)
    train: list[object] = [program, "train", log, "--positives-from", chargebacks]
    run([*train, "--model", "boosting", "--goal", f"alerts-per-day:{BUDGET}", "--out", model])
    run([program, "add", book, "--model", model, "--inbox", inbox])
    added = [run([program, "add", book, *files, "--threads", bench.threads]) for files in days]
    for file in last:
        file.rename(inbox / file.name)
    offscreen = {"QT_QPA_PLATFORM": "offscreen", **os.environ}
    tour = run([PROGRAMS / "window_probe", book], offscreen).json()

    def row(name: str, seconds: float, must: float, aim: float) -> list[str]:
        return [name, *within(seconds, must), verdict(duration(aim), met=seconds <= aim)]

    rows = [row(f"Add day {day}", added[day - 1].seconds, 1, 0.3) for day in (1, DESK_DAYS)]
    rows.append(row("Add the slowest day", max(one.seconds for one in added), 1, 0.3))
    rows += [row(name, tour[name]["seconds"], *LIMITS.get(name, QUEUE_LIMITS)) for name in tour]
    table(
        "The desk",
        ["Step", "Time", "Must", "Aim"],
        rows,
        f"Each day comes with its own list. Day {DESK_DAYS} takes "
        f"{duration(added[-1].cpu_seconds)} of CPU time, and the book has grown to "
        f"{book.stat().st_size / 1e6:,.0f} MB. The other steps are the real window's, off screen.",
    )
