"""The programs of both sides, and the files that they share."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from process import Finished, run

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
SHARED = ROOT.parent / "shared"
PROGRAMS = ROOT / "build/release/bin"
DEBIAN_PYTHON = Path("/usr/bin/python3")
FOLDS = 10
TREES = 100


@dataclass(frozen=True)
class Fold:
    """Fitting and scoring one fold, averaged over those that ran."""

    seconds: float
    ap: float
    megabytes: float


@dataclass(frozen=True)
class Bench:
    file: Path
    threads: int
    peers: Path
    scratch: Path
    half_rows: int

    def evaluate(
        self,
        models: list[str],
        *options: object,
        repeats: int = 1,
        threads: int = 0,
        file: Path | None = None,
        folds: int = FOLDS,
    ) -> Finished:
        """The real command line, so its time includes reading the file."""
        command: list[object] = [PROGRAMS / "fraudlens", "evaluate", file or self.file, "--json"]
        command += ["--models", ",".join(models), "--threads", threads or self.threads]
        return run([*command, "--folds", folds, "--repeats", repeats, *options])

    def probe(self, job: str, file: Path, *arguments: object) -> Any:
        return run([PROGRAMS / "core_probe", job, file, self.threads, *arguments]).json()

    def our_folds(self, file: Path, models: list[str], folds: int = 1) -> dict[str, Fold]:
        results = self.probe("fit", file, folds, *models)
        return {model: Fold(**results[model]) for model in models}

    def python(self, script: str, *arguments: object, interpreter: Path | None = None) -> Finished:
        # Settings that pin OpenBLAS to one processor would slow the peers on any other.
        environment = {k: v for k, v in os.environ.items() if not k.startswith("OPENBLAS_")}
        for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "POLARS_MAX_THREADS"):
            environment[name] = str(self.threads)
        python = interpreter or self.peers / "bin/python"
        return run([python, "-B", HERE / "peers" / script, *arguments], environment)

    def peer_versions(self) -> str:
        return self.python("versions.py").output.strip()

    def arrays(self, file: Path, folds: int = FOLDS) -> Path:
        """The file's numbers, and the folds that FraudLens deals, in a form that NumPy loads."""
        arrays = self.scratch / f"{file.stem}-{folds}.npz"
        if not arrays.exists():
            scores = self.scratch / "scores.csv"
            self.evaluate(["constant"], "--scores", scores, file=file, folds=folds)
            self.python("tables.py", "arrays", file, arrays, "--scores", scores)
        return arrays

    def simulated(self, kind: str) -> Path:
        """A table made from the main file; see peers/tables.py."""
        file = self.scratch / f"{kind}.csv"
        if not file.exists():
            self.python("tables.py", kind, self.file, file, "--rows", self.half_rows)
        return file

    def scikit(self, file: Path, model: str, *options: object) -> Finished:
        return self.python("scikit.py", self.arrays(file), model, self.threads, *options)

    def peer_fold(
        self, file: Path, model: str, *, onedal: bool = False, trees: int = TREES, folds: int = 1
    ) -> Fold:
        """With fewer trees than ours, the time is scaled up to as many."""
        options = ["--trees", trees, "--folds", folds, *(["--onedal"] if onedal else [])]
        finished = self.scikit(file, model, *options)
        result = finished.json()
        return Fold(result["seconds"] * TREES / trees, result["ap"], finished.megabytes)
