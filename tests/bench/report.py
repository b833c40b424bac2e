"""Markdown tables, and figures set against their targets."""

from collections.abc import Sequence

MOST_GROWTH = 13


def table(title: str, header: Sequence[str], rows: Sequence[Sequence[str]], note: str) -> None:
    print(f"### {title}\n")
    for cells in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(cells)} |")
    print(f"\n{note}\n", flush=True)


def duration(seconds: float) -> str:
    if seconds < 1:
        return f"{seconds * 1000:.0f} ms" if seconds >= 0.01 else f"{seconds * 1000:.1f} ms"
    return f"{seconds:.1f} s" if seconds < 100 else f"{seconds:,.0f} s"


def memory(megabytes: float) -> str:
    return f"{megabytes:,.0f} MB"


def times(ratio: float) -> str:
    return f"{ratio:,.0f}×" if ratio >= 100 else f"{ratio:.3g}×"


def verdict(target: str, *, met: bool) -> str:
    return f"{target}: {'met' if met else '**missed**'}"


def at_least(ratio: float, target: float) -> str:
    return verdict(times(target), met=ratio >= target)


def speedup(ratio: float, must: float, aim: float | None = None) -> list[str]:
    """Cells for a ratio, its Must and, if it has one, its Aim."""
    return [times(ratio), *(at_least(ratio, target) for target in (must, aim) if target)]


def within(seconds: float, limit: float) -> list[str]:
    return [duration(seconds), verdict(duration(limit), met=seconds <= limit)]
