"""The usual ULB comparison, run through the command line."""

from bench import FOLDS, PROGRAMS, TREES, Bench, Fold
from process import run
from report import duration, memory, speedup, table, times, verdict

MODELS = ["cart", "knn", "bagging", "forest", "extra-trees"]
REPEATS = 3
SCIKIT_TREES_PER_THREAD = {"bagging": 2, "forest": 4, "extra-trees": 10}


def scikit_fold(bench: Bench, model: str) -> tuple[Fold, str]:
    """One fold, and how it was shortened."""
    if model in SCIKIT_TREES_PER_THREAD:
        trees = SCIKIT_TREES_PER_THREAD[model] * bench.threads
        return bench.peer_fold(bench.file, model, trees=trees), f" ({trees} trees)"
    fold = bench.peer_fold(bench.file, model)
    if model == "cart":
        return Fold(fold.seconds / bench.threads, fold.ap, fold.megabytes), ""
    return fold, ""


def against_peers(bench: Bench) -> None:
    splits = FOLDS * REPEATS
    details: list[list[str]] = []
    targets: list[list[str]] = []
    totals = {"scikit-learn": 0.0, "oneDAL": 0.0}
    for model in MODELS:
        ours = bench.evaluate([model], repeats=REPEATS)
        ap = ours.json()["models"][0]["average_precision"]["folds"][0]
        details.append(
            [model, "FraudLens", duration(ours.seconds), "", memory(ours.megabytes), f"{ap:.3f}"]
        )
        peers = {"scikit-learn": scikit_fold(bench, model)}
        if model != "cart":
            peers["oneDAL"] = bench.peer_fold(bench.file, model, onedal=True), ""
        for name, (fold, shortened) in peers.items():
            seconds = fold.seconds * splits
            totals[name] += seconds
            ratio = seconds / ours.seconds
            figures = [duration(seconds), times(ratio), memory(fold.megabytes), f"{fold.ap:.3f}"]
            details.append(["", name + shortened, *figures])
            if name == "oneDAL":
                targets.append([f"{model}, against oneDAL", *speedup(ratio, 2, 5)])

    together = bench.evaluate(MODELS, repeats=REPEATS)
    peak = together.megabytes
    details.append(["all five", "FraudLens", duration(together.seconds), "", memory(peak), ""])
    for name, must, aim in (("scikit-learn", 300, 600), ("oneDAL", 24, 35)):
        ratio = totals[name] / together.seconds
        details.append(["", name, duration(totals[name]), times(ratio), "", ""])
        targets.append([f"all five, against {name}", *speedup(ratio, must, aim)])
    limits = [verdict(memory(limit), met=peak <= limit) for limit in (600, 350)]
    targets.append(["peak memory of all five", memory(peak), *limits])

    table(
        f"Five models, {FOLDS} folds × {REPEATS}",
        ["Model", "Program", "Time", "Time against ours", "Peak memory", "AP, first fold"],
        details,
        f"FraudLens ran all {splits} folds, and its times include reading the file. Each peer ran "
        f"the first fold, without reading, and its time is multiplied by {splits}. Where fewer "
        f"trees are named, the time is scaled to {TREES} and the AP is that of the few. "
        "scikit-learn's cart uses one thread, so its time is divided by the threads. "
        "A peer's memory includes its interpreter and its copies of the table.",
    )
    table(
        "Five models: targets",
        ["Measure", "Measured", "Must", "Aim"],
        targets,
        "oneDAL bins its trees and has no cart, so its total has four models to our five.",
    )


def default_run(bench: Bench) -> None:
    five = bench.evaluate(MODELS, repeats=REPEATS).seconds
    command: list[object] = [PROGRAMS / "fraudlens", "evaluate", bench.file]
    default = run([*command, "--threads", bench.threads]).seconds
    ratio = default / five
    limits = [verdict(times(limit), met=ratio <= limit) for limit in (2, 1.4)]
    table(
        "The default run",
        ["Default run", "Five models", "Ratio", "Must", "Aim"],
        [[duration(default), duration(five), times(ratio), *limits]],
        f"The five models run {FOLDS} folds × {REPEATS}. Both times include reading the file.",
    )


def threads(bench: Bench) -> None:
    one, two = (bench.evaluate(MODELS, repeats=REPEATS, threads=count).seconds for count in (1, 2))
    table(
        "Two threads against one",
        ["One thread", "Two threads", "Gain", "Must"],
        [[duration(one), duration(two), *speedup(one / two, 1.8)]],
        f"The five models, {FOLDS} folds × {REPEATS}, reading included.",
    )


def instruction_sets(bench: Bench) -> None:
    rows = []
    for model in MODELS:
        best = bench.evaluate([model])
        avx2 = bench.evaluate([model], "--instruction-set", "avx2")
        same = "yes" if best.output == avx2.output else "**no**"
        figures = [duration(best.seconds), duration(avx2.seconds)]
        rows.append([model, *figures, times(avx2.seconds / best.seconds), same])
    table(
        "Instruction sets",
        ["Model", "The machine's best", "AVX2", "AVX2 takes", "Same figures"],
        rows,
        f"{FOLDS} folds, reading included.",
    )
