"""Build our programs and install the peers."""

import os
import subprocess
from pathlib import Path

from bench import DEBIAN_PYTHON, ROOT
from process import run

# This scikit-learn-intelex works with no later scikit-learn.
CONDA_PACKAGES = [
    "python=3.12",
    "scikit-learn=1.7",
    "scikit-learn-intelex=2025.11",
    "polars",
    "lightgbm",
    "catboost",
    "python-duckdb",
]


def build_programs(*, with_window: bool) -> None:
    targets = ["fraudlens", "core_probe", *(["window_probe"] if with_window else [])]
    run(["cmake", "-S", ROOT, "--preset", "release", "-DBUILD_TESTING=ON"])
    run(["cmake", "--build", ROOT / "build/release", "--target", *targets])


def conda_peers(folder: Path) -> None:
    if not (folder / "bin/python").exists():
        channel = ["--override-channels", "--channel", "conda-forge"]
        run(
            [
                "micromamba",
                "create",
                "--yes",
                "--prefix",
                folder.resolve(),
                *channel,
                *CONDA_PACKAGES,
            ]
        )


def debian_xgboost() -> None:
    found = subprocess.run(
        [DEBIAN_PYTHON, "-c", "import xgboost"], capture_output=True, check=False
    )
    if found.returncode != 0:
        sudo = [] if os.geteuid() == 0 else ["sudo"]
        run([*sudo, "apt-get", "install", "--yes", "--no-install-recommends", "python3-xgboost"])
