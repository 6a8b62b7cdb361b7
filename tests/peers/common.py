"""What the comparisons and the benchmarks share."""

import gzip
import json
import logging
import os
import subprocess
import unittest
from fractions import Fraction
from pathlib import Path

import numpy as np
from hmmlearn.hmm import CategoricalHMM

ROOT = Path(__file__).resolve().parents[2]
DATA = Path(os.environ.get("TRELLIS_DATA", ROOT.parent / "shared/data"))
NATIVE = [str(ROOT / "build/native/trellis")]
WASM = ["node", str(ROOT / "build/wasm/trellis.cjs")]

needs_data = unittest.skipUnless(DATA.exists(), "no comparison data: set TRELLIS_DATA")

logging.getLogger("hmmlearn").setLevel(logging.ERROR)


def trellis(*arguments, command=NATIVE) -> str:
    return subprocess.run([*command, *map(str, arguments)], check=True, capture_output=True, text=True).stdout


def read_text(path: Path) -> str:
    return (gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()).decode()


def letters_of(path: Path) -> str:
    """Of a FASTA file with one record."""
    return "".join(read_text(path).splitlines()[1:]).upper()


def encoded(letters: str, alphabet: str = "ACGT") -> np.ndarray:
    table = bytes.maketrans(alphabet.encode(), bytes(range(len(alphabet))))
    return np.frombuffer(letters.encode().translate(table), dtype=np.uint8).astype(np.int64).reshape(-1, 1)


def random_model(states: int, random: np.random.Generator) -> dict:
    names = [f"s{k}" for k in range(states)]
    row = lambda keys: dict(zip(keys, random.dirichlet(np.ones(len(keys)))))
    start = row(names)
    return {
        "format": "trellis-hmm/1",
        "alphabet": list("ACGT"),
        "states": [{"name": name, "start": start[name], "to": row(names), "emit": row("ACGT")} for name in names],
    }


def built_in(name: str) -> dict:
    return json.loads(trellis("model", name))


def as_hmmlearn(model: dict, implementation: str = "scaling", **options) -> CategoricalHMM:
    states = model["states"]
    number = lambda value: float(Fraction(value))
    peer = CategoricalHMM(len(states), n_features=len(model["alphabet"]), implementation=implementation, init_params="", **options)
    peer.startprob_ = np.array([number(state.get("start", 0)) for state in states])
    peer.transmat_ = np.array([[number(state["to"].get(other["name"], 0)) for other in states] for state in states])
    peer.emissionprob_ = np.array([[number(state["emit"].get(symbol, 0)) for symbol in model["alphabet"]] for state in states])
    return peer
