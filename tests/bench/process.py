"""Run one program and measure it from outside."""

import json
import os
import shlex
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any


class StepFailed(Exception):
    """A program is missing or ended with an error."""


@dataclass(frozen=True)
class Finished:
    output: str
    seconds: float
    megabytes: float
    cpu_seconds: float

    def json(self) -> Any:
        return json.loads(self.output)


def run(command: Sequence[object], environment: Mapping[str, str] | None = None) -> Finished:
    words = [str(word) for word in command]
    print(f"+ {shlex.join(words)}", file=sys.stderr)
    # A child's peak memory starts from ours, so forget how high ours has been.
    Path("/proc/self/clear_refs").write_text("5")
    start = time.perf_counter()
    try:
        child = subprocess.Popen(words, stdout=subprocess.PIPE, text=True, env=environment)
    except OSError as error:
        raise StepFailed(f"Cannot run {words[0]}: {error.strerror}.") from error
    with child:
        assert child.stdout is not None
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
    seconds = time.perf_counter() - start
    if child.returncode != 0:
        raise StepFailed(f"{output}{words[0]} ended with status {child.returncode}.")
    return Finished(output, seconds, usage.ru_maxrss * 1024 / 1e6, usage.ru_utime + usage.ru_stime)
