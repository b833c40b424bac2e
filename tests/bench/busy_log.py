"""Time and memory as a raw log grows to ten million rows."""

from pathlib import Path

from bench import PROGRAMS, Bench
from process import Finished, run
from promises import raw_handbook
from report import MOST_GROWTH, duration, table, times, verdict

MOST_BYTES_A_ROW = 450
TENTHS = (6, 10, 60)


def write_traffic(source: Path, file: Path, tenths: int) -> int:
    """So many tenths of the customers, on the same days. Returns the rows.

    Each further copy of the log has its own customers and terminals.
    """
    rows = 0
    with source.open() as lines, file.open("w") as out:
        out.write(next(lines))
        for line in lines:
            _, time, customer, terminal, rest = line.split(",", 4)
            for copy, _ in enumerate(range(int(customer) % 10, tenths, 10)):
                shift = 100_000 * copy
                out.write(f"{rows},{time},{int(customer) + shift},{int(terminal) + shift},{rest}")
                rows += 1
    return rows


def every_command(bench: Bench, file: Path) -> dict[str, Finished]:
    model = bench.scratch / "busy.flmodel"
    windows: list[object] = ["--by-time", "28,7,7", "--windows", 12]
    commands: dict[str, list[object]] = {
        "describe": [file],
        "features": [file, "--out", "/dev/null"],
        "evaluate": [file, *windows],
        "explain": [file, "--model", "boosting", *windows],
        "train": [file, "--model", "auto", "--out", model, *windows],
        "score": [model, file, "--out", "/dev/null"],
    }
    return {
        name: run([PROGRAMS / "fraudlens", name, *options, "--threads", bench.threads])
        for name, options in commands.items()
    }


def growth(bench: Bench) -> None:
    source, _ = raw_handbook(bench)
    file = bench.scratch / "busy.csv"
    sizes = []
    runs = []
    for tenths in TENTHS:
        sizes.append(write_traffic(source, file, tenths))
        runs.append(every_command(bench, file))

    def cell(finished: Finished, rows: int) -> str:
        bytes_a_row = 1e6 * finished.megabytes / rows
        figures = f"{duration(finished.seconds)}, {bytes_a_row:.0f} bytes a row"
        return verdict(figures, met=bytes_a_row <= MOST_BYTES_A_ROW)

    lines = []
    for name, smallest in runs[0].items():
        slower = runs[-1][name].seconds / smallest.seconds
        cells = [cell(own[name], rows) for own, rows in zip(runs[1:], sizes[1:], strict=True)]
        lines.append([name, *cells, verdict(times(slower), met=slower <= MOST_GROWTH)])
    table(
        "A busier log",
        ["Command", *(f"{rows:,} rows" for rows in sizes[1:]), "Ten times the rows"],
        lines,
        f"The simulated handbook log with more customers and terminals. The peak memory must be at "
        f"most {MOST_BYTES_A_ROW} bytes a row. The last column is the growth in time from "
        f"{sizes[0]:,} rows, which must be at most {times(MOST_GROWTH)}.",
    )
