"""Single comparisons with a peer. Both sides fit one fold at a time with every thread."""

from bench import DEBIAN_PYTHON, FOLDS, PROGRAMS, SHARED, TREES, Bench, Fold
from process import run
from promises import raw_handbook
from report import at_least, duration, memory, speedup, table, times

SOLVERS = {"logistic": ["lbfgs", "newton-cholesky", "newton-cg", "liblinear"], "svm": ["primal"]}


def side_by_side(ours: Fold, peer: Fold) -> list[str]:
    return [
        f"{duration(fold.seconds)}, {memory(fold.megabytes)}, AP {fold.ap:.3f}"
        for fold in (ours, peer)
    ]


def xgboost(bench: Bench) -> None:
    folds = 5
    ours = bench.our_folds(bench.file, ["xgboost"], folds)["xgboost"]
    rows = []
    for matrix in ("DMatrix", "QuantileDMatrix"):
        arguments = [bench.arrays(bench.file), matrix, bench.threads, folds]
        finished = bench.python("boosting.py", *arguments, interpreter=DEBIAN_PYTHON)
        peer = Fold(**finished.json(), megabytes=finished.megabytes)
        rows.append([matrix, *side_by_side(ours, peer), *speedup(peer.seconds / ours.seconds, 1)])
    table(
        "XGBoost against the same library from Python",
        ["Python's input", "FraudLens", "Python", "Speed", "Must"],
        rows,
        f"The same settings; the mean of the first {folds} folds. The two draw different columns.",
    )


def boosting(bench: Bench) -> None:
    folds, model = 5, "boosting:trees=200"
    ours = bench.our_folds(bench.file, [model], folds)[model]
    finished = bench.python("leafwise.py", bench.arrays(bench.file), bench.threads, folds)
    peer = Fold(**finished.json(), megabytes=finished.megabytes)
    table(
        "Boosting against LightGBM",
        ["FraudLens", "LightGBM", "Speed", "Must", "Aim"],
        [[*side_by_side(ours, peer), *speedup(peer.seconds / ours.seconds, 3, 6)]],
        f"200 trees of 15 leaves; the mean of the first {folds} folds. Ours draws a sample of the "
        "negatives for each tree, and LightGBM uses every row.",
    )


def blend(bench: Bench) -> None:
    tables = [
        "mammography",
        "oil-spill",
        "phoneme",
        "german",
        "bank",
        "fraud_oracle",
        "Telco-Customer-Churn",
        "adult-train",
    ]
    files = [
        *(SHARED / f"data/small/{name}.csv" for name in tables),
        SHARED / "data/ulb-sample.csv",
    ]
    program = PROGRAMS / "fraudlens"
    written, described, scores = (bench.scratch / name for name in ("r.csv", "c.json", "s.csv"))
    figures = []
    for file in files:
        run([program, "features", file, "--out", written])
        described.write_text(run([program, "describe", file, "--json"]).output)
        options = ["--folds", 5, "--repeats", 1, "--threads", 1, "--scores", scores, "--json"]
        ours = run([program, "evaluate", file, "--models", "auto", *options])
        peer = bench.python("stock_catboost.py", written, described, scores).json()
        ap = ours.json()["models"][0]["average_precision"]["mean"]
        figures.append((ap, peer["ap"], ours.cpu_seconds, peer["seconds"]))
    means = [sum(column) / len(files) for column in zip(*figures, strict=True)]
    rows = [
        [name, f"{ap:.3f}", f"{peer_ap:.3f}", duration(seconds), duration(peer_seconds)]
        for name, (ap, peer_ap, seconds, peer_seconds) in zip(
            [*(file.stem for file in files), "mean"], [*figures, means], strict=True
        )
    ]
    table(
        "The blend against CatBoost",
        ["Table", "AP of `auto`", "AP of CatBoost", "Time of `auto`", "Time of CatBoost"],
        rows,
        "The same five folds; CPU time on one thread. CatBoost has its stock settings. Our "
        "defaults were chosen with these tables in view.",
    )


def raw_log(bench: Bench) -> None:
    log, _ = raw_handbook(bench)
    options = ["--by-time", "28,7,7", "--windows", 12, "--threads", bench.threads, "--json"]
    peer = bench.python("raw_log.py", log, bench.threads)
    seconds = peer.json()["seconds"]
    jobs: dict[str, tuple[list[object], float, float]] = {
        "`boosting`": (["evaluate", log, "--models", "boosting"], 7, 10),
        "The default models": (["evaluate", log], 3, 5),
        "`train --model auto`": (["train", log, "--model", "auto", "--out", "/dev/null"], 2.5, 4),
    }
    rows = []
    for name, (arguments, must, aim) in jobs.items():
        command = [PROGRAMS / "fraudlens", *arguments, *options]
        ours = sorted((run(command) for _ in range(3)), key=lambda one: one.seconds)[1]
        cells = [name, duration(ours.seconds), memory(ours.megabytes)]
        rows.append([*cells, *speedup(seconds / ours.seconds, must, aim)])
    table(
        "From a raw log to validated models",
        ["Job", "Time", "Peak memory", "Speed", "Must", "Aim"],
        rows,
        "The simulated handbook log: reading, history and 12 windows of 28, 7 and 7 days. Ours is "
        "the median of three. polars and LightGBM, with 200 trees of 15 leaves, take "
        f"{duration(seconds)} and {memory(peer.megabytes)}, for an AP of {peer.json()['ap']:.3f}.",
    )


def history(bench: Bench) -> None:
    log, _ = raw_handbook(bench)
    command = [PROGRAMS / "fraudlens", "describe", log, "--json", "--threads", bench.threads]
    ours = min(run(command).seconds for _ in range(2))
    peer = bench.python("history.py", log).json()["seconds"]
    table(
        "History features",
        ["FraudLens", "polars", "Speed", "Must", "Aim"],
        [[duration(ours), duration(peer), *speedup(peer / ours, 2, 4)]],
        "The simulated handbook log, 1.75 million rows, reading included; the best of two. polars "
        "derives the 28 counts, means and risks. Ours is all of `describe`, which derives more.",
    )


def linear(bench: Bench) -> None:
    folds = 3
    rows = []
    for model, ours in bench.our_folds(bench.file, list(SOLVERS), folds).items():
        tried = {
            solver: bench.peer_fold(bench.file, f"{model}:{solver}", folds=folds)
            for solver in SOLVERS[model]
        }
        solver, peer = min(tried.items(), key=lambda item: item[1].seconds)
        rows.append(
            [model, *side_by_side(ours, peer), solver, *speedup(peer.seconds / ours.seconds, 3)]
        )
    table(
        "Linear models",
        ["Model", "FraudLens", "scikit-learn", "Its quickest solver", "Speed", "Must"],
        rows,
        f"The mean of the first {folds} folds, standardising included. scikit-learn stops at its "
        "default tolerance, which is looser than ours.",
    )


def common_positives(bench: Bench) -> None:
    few_trees = 4 * bench.threads
    files = [
        (SHARED / "data/small/phoneme.csv", FOLDS, TREES),
        (bench.simulated("half-and-half"), 1, few_trees),
    ]
    rows = []
    for file, folds, trees in files:
        for model, ours in bench.our_folds(file, ["forest", "extra-trees"], folds).items():
            scikit = bench.peer_fold(file, model, trees=trees, folds=folds)
            onedal = bench.peer_fold(file, model, onedal=True, folds=folds)
            rows.append(
                [
                    f"{file.stem}, {model}",
                    *side_by_side(ours, scikit),
                    *speedup(scikit.seconds / ours.seconds, 3),
                    side_by_side(ours, onedal)[1],
                    times(onedal.seconds / ours.seconds),
                    at_least(onedal.seconds / ours.seconds, 1),
                ]
            )
    table(
        "Common positives",
        ["Table and model", "FraudLens", "scikit-learn", "Speed", "Must", "oneDAL", "Speed", "Aim"],
        rows,
        f"Time per fold: the mean of {FOLDS} on phoneme, and one on the {bench.half_rows:,} "
        f"simulated rows. There scikit-learn grew {few_trees} trees, and its time is scaled to {TREES}.",
    )


def scoring(bench: Bench) -> None:
    trees = 4 * bench.threads
    ours = bench.probe("score", bench.file, "forest")["seconds"]
    peer = bench.scikit(bench.file, "forest", "--trees", trees, "--score-with", TREES).json()
    table(
        "Scoring every row with a forest",
        ["FraudLens", "scikit-learn", "Speed", "Must"],
        [[duration(ours), duration(peer["seconds"]), *speedup(peer["seconds"] / ours, 3)]],
        f"{TREES} trees, the best of three, without reading or writing. scikit-learn's forest "
        f"repeats {trees} fitted trees, which if anything favours it.",
    )


def reading(bench: Bench) -> None:
    ours = bench.probe("read", bench.file)["seconds"]
    peer = bench.python("reading.py", bench.file).json()["seconds"]
    table(
        f"Reading {memory(bench.file.stat().st_size / 1e6)}",
        ["FraudLens", "polars", "Speed", "Must", "Aim"],
        [[duration(ours), duration(peer), *speedup(peer / ours, 1, 1.5)]],
        "The best of three. polars is told that every column holds numbers.",
    )
