"""Time and peak memory of a function or a command, each in a fresh process."""

import multiprocessing
import os
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

PANLEX_MWE = Path(sys.executable).with_name("panlex-mwe")
_RSS_PER_GB = 1e9 if sys.platform == "darwin" else 1e9 / 1024


@dataclass
class Timed:
    seconds: float
    gigabytes: float
    answer: Any = None

    def __str__(self) -> str:
        shown = f"{self.seconds * 1000:.3g} ms" if self.seconds < 0.1 else f"{self.seconds:,.2f} s"
        return f"{shown}, {self.gigabytes:.2f} GB"


def timed(work: Callable[..., Any], *arguments: Any, **options: Any) -> Timed:
    start = time.perf_counter()
    answer = work(*arguments, **options)
    seconds = time.perf_counter() - start
    return Timed(seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / _RSS_PER_GB, answer)


def apart(work: Callable[..., Any], *arguments: Any) -> Any:
    """A child starts from its parent's peak memory, so the parent does no heavy work itself."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def command(*words: object, repeats: int = 1) -> Timed:
    """The median of the repeats. The answer is the command's output."""
    runs = []
    for _ in range(repeats):
        start = time.perf_counter()
        with subprocess.Popen(list(map(str, words)), stdout=subprocess.PIPE, text=True) as child:
            output = child.stdout.read() if child.stdout else ""
            _, status, usage = os.wait4(child.pid, 0)
        runs.append(time.perf_counter() - start)
        if status:
            raise SystemExit(f"failed: {words}")
    return Timed(statistics.median(runs), usage.ru_maxrss / _RSS_PER_GB, output)
