"""Time FraudLens and its peers in turn, on the same file, folds and threads."""

import argparse
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import against_peers
import busy_log
import desk
import explore
import five_models
import install
import on_its_own
import promises
import shapes
from bench import ROOT, SHARED, Bench
from process import StepFailed, run

SECTIONS: dict[str, Callable[[Bench], None]] = {
    "models": five_models.against_peers,
    "raw-log": against_peers.raw_log,
    "busy-log": busy_log.growth,
    "default-run": five_models.default_run,
    "shapes": shapes.models,
    "importance": shapes.importance,
    "commands": shapes.commands,
    "threads": five_models.threads,
    "instruction-sets": five_models.instruction_sets,
    "xgboost": against_peers.xgboost,
    "boosting": against_peers.boosting,
    "blend": against_peers.blend,
    "history": against_peers.history,
    "linear": against_peers.linear,
    "common": against_peers.common_positives,
    "scoring": against_peers.scoring,
    "reading": against_peers.reading,
    "promises": promises.promised_and_delivered,
    "growth": on_its_own.growth,
    "cancel": on_its_own.cancel,
    "window": on_its_own.window,
    "desk": desk.months,
    "explore": explore.linked_charts,
}


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tests/bench/run", description=__doc__)
    parser.add_argument(
        "file",
        nargs="?",
        type=Path,
        help="numbers with a header and a 0/1 label last (default: a full-size, mostly simulated "
        "ULB file, written by ../shared/tools/make-full-size)",
    )
    parser.add_argument(
        "--only",
        action="append",
        choices=SECTIONS,
        metavar="SECTION",
        help=f"may be repeated; one of: {', '.join(SECTIONS)}",
    )
    parser.add_argument("--threads", type=int, default=2, help="for both sides (default: 2)")
    parser.add_argument(
        "--peers",
        type=Path,
        default=ROOT / "build/peers",
        help="the conda environment of the peers, made if absent (default: build/peers)",
    )
    parser.add_argument(
        "--half-rows",
        type=int,
        default=200_000,
        help="rows of the half-and-half table (default: 200000)",
    )
    options = parser.parse_args()
    if options.file and not options.file.is_file():
        parser.error(f"{options.file} is not a file")
    if options.threads < 1:
        parser.error("--threads must be at least 1")
    return options


def full_size_file() -> Path:
    file = ROOT / "build/full-size.csv"
    if not file.exists():
        draft = file.with_suffix(".part")
        run([SHARED / "tools/make-full-size", draft])
        draft.rename(file)
    return file


def processor() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return next(names, "an unnamed processor")


def main() -> None:
    options = parse_options()
    sections = options.only or list(SECTIONS)
    install.build_programs(with_window=not {"window", "desk", "explore"}.isdisjoint(sections))
    install.conda_peers(options.peers)
    if "xgboost" in sections:
        install.debian_xgboost()
    file = options.file or full_size_file()
    with tempfile.TemporaryDirectory(prefix="bench-", dir=ROOT / "build") as scratch:
        bench = Bench(file, options.threads, options.peers, Path(scratch), options.half_rows)
        print(f"{file.name} on {processor()}, {options.threads} threads.")
        print(f"Peers: {bench.peer_versions()}.\n")
        for name in sections:
            SECTIONS[name](bench)


if __name__ == "__main__":
    try:
        main()
    except StepFailed as failure:
        sys.exit(str(failure))
