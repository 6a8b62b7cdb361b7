"""Running HMMER, and comparing its tables with ours."""

import subprocess
from dataclasses import dataclass, field
from pathlib import Path


def hmmer(program: str, *arguments) -> str:
    return subprocess.run([program, *map(str, arguments)], check=True, capture_output=True, text=True).stdout


@dataclass
class Hit:
    evalue: float
    bits: float
    domains: list[tuple[int, int]] = field(default_factory=list)

    def has_domains_of(self, other: "Hit") -> bool:
        """As many, each sharing nine tenths of its alignment with its counterpart."""
        shared = lambda a, b: (min(a[1], b[1]) - max(a[0], b[0]) + 1) / (max(a[1], b[1]) - min(a[0], b[0]) + 1)
        return len(self.domains) == len(other.domains) and all(shared(a, b) >= 0.9 for a, b in zip(self.domains, other.domains))


def read_domtblout(path: Path) -> dict[tuple[str, str], Hit]:
    hits = {}
    for words in (line.split() for line in path.read_text().splitlines() if not line.startswith("#")):
        hits.setdefault((words[0], words[3]), Hit(float(words[6]), float(words[7]))).domains.append((int(words[17]), int(words[18])))
    return hits


@dataclass
class Agreement:
    hits: int  # HMMER's, at E ≤ 1e-3
    found: int
    alike: int  # within half a bit, and with the same domains
    strong_missed: int  # at E ≤ 1e-5

    @classmethod
    def of(cls, theirs: Path, ours: Path) -> "Agreement":
        found = read_domtblout(ours)
        wanted = {key: hit for key, hit in read_domtblout(theirs).items() if hit.evalue <= 1e-3}
        alike = [key for key, hit in wanted.items() if key in found and abs(hit.bits - found[key].bits) <= 0.5 and hit.has_domains_of(found[key])]
        return cls(len(wanted), len(wanted.keys() & found.keys()), len(alike), sum(hit.evalue <= 1e-5 and key not in found for key, hit in wanted.items()))
