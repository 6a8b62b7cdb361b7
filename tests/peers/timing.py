"""What the benchmarks share."""

import json
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Callable

import common

scratch = Path(tempfile.mkdtemp(prefix="trellis-bench-"))


def best_of(work: Callable[[], object], times: int = 3) -> float:
    seconds = []
    for _ in range(times):
        start = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - start)
    return min(seconds)


def once(words: list) -> tuple[float, float]:
    """A process's seconds and peak MB. GNU time forks it, since a child of this one would count this one's memory."""
    start = time.perf_counter()
    report = subprocess.run(["/usr/bin/time", "-f", "%M", *map(str, words)], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE).stderr
    return time.perf_counter() - start, int(report.split()[-1]) / 1000


def command(program: list[str], *arguments) -> float:
    """The whole process, from its start to its last byte written."""
    return best_of(lambda: subprocess.run([*program, *map(str, arguments), "--cpu", "1", "-o", scratch / "output"], check=True, stderr=subprocess.DEVNULL))


def in_browser(*arguments) -> list[float]:
    result = subprocess.run(["node", common.ROOT / "tests/browser/bench.js", *arguments], check=True, stdout=subprocess.PIPE)
    return json.loads(result.stdout)


def as_json(calls) -> str:
    return json.dumps(calls, default=lambda path: {"path": str(path)})


def node_library(call: tuple[str, dict]) -> float:
    return in_browser("node", as_json(call))


def library(*calls: tuple[str, dict]) -> list[float]:
    """Each call of the JavaScript library, in Chromium. A Path stands for that file's bytes."""
    return in_browser("library", as_json(calls))


def table(title: str, *header: str):
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def beside(ours: float, peer: float, unit: float = 1) -> str:
    return f"{ours * unit:.3g} ({peer / ours:.1f}×)" if ours * unit < 100 else f"{ours * unit:,.0f} ({peer / ours:.1f}×)"
