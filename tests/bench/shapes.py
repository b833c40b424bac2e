"""Tables of awkward shapes: every model against its peers, and every command's growth."""

from dataclasses import dataclass
from pathlib import Path

from bench import PROGRAMS, Bench
from process import Finished, run
from report import MOST_GROWTH, duration, memory, table, times, verdict

QUARTERS = 4
# A peer is stopped once it has taken this many times as long as we did.
PATIENCE = 2.5
IMPORTANCE_PATIENCE = 25
# Each model's counterparts: a name in peers/scikit.py, and whether oneDAL has it too.
COUNTERPARTS = {
    "cart": ("cart", False),
    "knn": ("knn", True),
    "bagging": ("bagging", True),
    "forest": ("forest", True),
    "extra-trees": ("extra-trees", True),
    "logistic": ("logistic:lbfgs", True),
    "svm": ("svm:primal", False),
    "isolation": ("isolation", False),
    "xgboost": ("boosting:depth", False),
    "boosting": ("boosting:leaves", False),
}


@dataclass(frozen=True)
class Shape:
    name: str
    words: str
    rows: int
    columns: int

    def file(self, bench: Bench, *, tenth: bool = False) -> Path:
        file = bench.scratch / f"{self.name}{'-tenth' if tenth else ''}.csv"
        rows, columns = self.rows, self.columns
        if tenth:
            rows, columns = (rows, columns // 10) if columns > rows else (rows // 10, columns)
        if not file.exists():
            bench.python("shaped_tables.py", self.name, file, rows, columns)
        return file

    def title(self) -> str:
        return f"{self.rows:,} × {self.columns:,}, {self.words}"


NUMERIC = [
    Shape("wide", "wide", 2_000, 5_000),
    Shape("gaps", "60% missing", 100_000, 400),
    Shape("common", "30% positives", 300_000, 20),
    Shape("years", "three years", 300_000, 12),
    Shape("counts", "small counts", 200_000, 50),
]
SHAPES = [*NUMERIC, Shape("words", "categories", 200_000, 20)]


def peer_seconds(bench: Bench, file: Path, model: str, limit: float, *options: str) -> float | None:
    """The quicker of scikit-learn and oneDAL, or None if neither ends within the limit."""
    name, in_onedal = COUNTERPARTS[model]
    best = None
    for library in (["--onedal"], []) if in_onedal else ([],):
        arguments = [name, bench.threads, "--limit", best or limit, *library, *options]
        finished = bench.python("scikit.py", bench.arrays(file, QUARTERS), *arguments)
        best = finished.json()["seconds"] or best
    return best


def against(ours: float, peer: float | None, patience: float, must: float) -> str:
    ratio = f"over {times(patience)}" if peer is None else times(peer / ours)
    return verdict(f"{duration(ours)}, {ratio}", met=peer is None or peer >= must * ours)


def models(bench: Bench) -> None:
    cells: dict[str, list[str]] = {model: [] for model in COUNTERPARTS}
    for shape in NUMERIC:
        file = shape.file(bench)
        for model, fold in bench.probe("quarter", file, *COUNTERPARTS).items():
            peer = peer_seconds(bench, file, model, PATIENCE * fold["seconds"])
            cells[model].append(against(fold["seconds"], peer, PATIENCE, 1))
    table(
        "Every model on awkward shapes",
        ["Model", *(shape.title() for shape in NUMERIC)],
        [[model, *row] for model, row in cells.items()],
        "Our time to fit three quarters of the rows and score the rest, and how many times as long "
        "the quicker of scikit-learn and oneDAL takes. It must be 1×, and the aim is 2×. A peer is "
        f"stopped at {times(PATIENCE)}. Both fill missing values with the median and flag them.",
    )


def importance(bench: Bench) -> None:
    files = {"the full-size file": bench.file}
    files |= {f"a tenth of {shape.title()}": shape.file(bench, tenth=True) for shape in NUMERIC[:3]}
    names = ["logistic", "forest", "boosting", "knn"]
    rows = []
    for title, file in files.items():
        cells = []
        for model in names:
            ours = bench.probe("importance", file, model)["seconds"]
            limit = min(IMPORTANCE_PATIENCE * ours, max(10, 6 * ours))
            peer = peer_seconds(bench, file, model, limit, "--importance")
            cells.append(against(ours, peer, limit / ours, 5))
        rows.append([title, *cells])
    table(
        "Importance",
        ["Table", *names],
        rows,
        "One shuffle of each column on a held-out quarter, without the fit, against scikit-learn's "
        "`permutation_importance` on the quicker library's model. It must be 5×, and the aim is 20×.",
    )


def every_command(bench: Bench, shape: Shape, file: Path) -> dict[str, Finished]:
    model, scored, book = (bench.scratch / name for name in ("m.flmodel", "s.csv", "b.flbook"))
    book.unlink(missing_ok=True)
    split = [] if shape.name == "years" else ["--holdout", 0.25]
    out = ["--out", bench.scratch / "out.csv"]
    commands: dict[str, list[object]] = {
        "describe": [file],
        "features": [file, *out],
        "unusual": [file],
        "evaluate": [file, "--models", "logistic,boosting,rules,handmade", *split],
        "explain": [file, "--model", "boosting", *split],
        "report": [file, "--models", "boosting", "--out", bench.scratch / "r.pdf", *split],
        "train": [file, "--model", "boosting", "--out", model, *split],
        "score": [model, file, "--out", scored],
        "score --book": [model, file, "--book", book, *out],
        "verdicts": [book, *out],
        "threshold": [scored, "--score", "score"],
        "export": [model, "--sql", "duckdb", "--table", "t", "--out", bench.scratch / "q.sql"],
    }
    return {
        name: run([PROGRAMS / "fraudlens", name.split()[0], *options, "--threads", bench.threads])
        for name, options in commands.items()
    }


def commands(bench: Bench) -> None:
    cells: dict[str, list[str]] = {}
    for shape in SHAPES:
        small = every_command(bench, shape, shape.file(bench, tenth=True))
        for name, large in every_command(bench, shape, shape.file(bench)).items():
            slower = large.seconds / small[name].seconds
            larger = large.megabytes / small[name].megabytes
            figures = f"{duration(large.seconds)} ({slower:.1f}×), {memory(large.megabytes)}"
            cells.setdefault(name, []).append(
                verdict(f"{figures} ({larger:.1f}×)", met=max(slower, larger) <= MOST_GROWTH)
            )
    table(
        "Every command on awkward shapes",
        ["Command", *(shape.title() for shape in SHAPES)],
        [[name, *row] for name, row in cells.items()],
        "Time and peak memory, and in brackets their growth from a tenth of the rows or, on the wide "
        f"table, of the columns. It must be at most {times(MOST_GROWTH)}.",
    )
