"""Every operation that takes an input of any size, tiny, large and ten times as large, through each interface."""

import os
import random
import re
from dataclasses import dataclass
from pathlib import Path

from Bio import SeqIO
from common import NATIVE, ROOT, WASM, trellis
from timing import in_browser, library, once, row, scratch, table

chooser = random.Random()
GLOBINS = [str(record.seq) for record in SeqIO.parse(ROOT / "assets/sequences/globins.fa", "fasta")]
CODING = "".join(str(record.seq) for record in SeqIO.parse(ROOT / "assets/sequences/ecoli-fragment.fa", "fasta"))


def fasta(records) -> str:
    return "".join(f">s{i}\n{letters}\n" for i, letters in enumerate(records))


def drawn(count: int, letters: str = "ACGT") -> str:
    return "".join(chooser.choices(letters, k=count))


def mutated(letters: str, among: str = "ACDEFGHIKLMNPQRSTVWY") -> str:
    return "".join(chooser.choice(among) if chooser.random() < 0.15 else letter for letter in letters)


def entry(features: int) -> str:
    rows = "".join(f'     CDS             {100 * n + 1}..{100 * n + 90}\n                     /gene="g{n}"\n' for n in range(features))
    return f"LOCUS       X {100 * features} bp DNA\nFEATURES\n{rows}ORIGIN\n" + "".join(f"{drawn(100)}\n" for _ in range(features)) + "//\n"


INPUTS = {
    "bases": lambda n: fasta([drawn(n)]),
    "bases of genes": lambda n: fasta([(CODING * (n // len(CODING) + 1))[:n]]),
    "reads": lambda n: fasta(drawn(150) for _ in range(n)),
    "features": entry,
    "proteins": lambda n: fasta(mutated(chooser.choice(GLOBINS)) for _ in range(n)),
    "unrelated proteins": lambda n: fasta(drawn(250, "ACDEFGHIKLMNPQRSTVWY") for _ in range(n)),
    "residues each": lambda n: fasta(drawn(n, "ACDEFGHIKLMNPQRSTVWY") for _ in range(2)),
    "rows": lambda n: fasta(mutated(GLOBINS[0]) for _ in range(n)),
    "columns": lambda n: fasta(map(mutated, [drawn(n)] * 20, ["ACGT"] * 20)),
}
IN = object()


def example(name: str) -> dict:
    return {"example": name}


@dataclass
class Job:
    command: str  # IN stands for the input, and N for its size
    unit: str
    tiny: int
    large: int
    operation: str
    request: dict
    place: str = ""  # the page's view and tab, and perhaps an example to start from

    def input(self, size: int) -> Path | int:
        if self.unit not in INPUTS:
            return size
        if not (path := scratch / f"{size}-{self.unit.replace(' ', '-')}.txt").exists():
            path.write_text(INPUTS[self.unit](size))
        return path

    def run(self, program: list[str], size: int) -> tuple[float, float]:
        return once([*program, *(self.input(size) if word in ("IN", "N") else scratch / word if word == "GLOBINS" else word for word in self.command.split()), "--cpu", 1])

    def call(self, size: int) -> tuple[str, dict]:
        return self.operation, {name: self.input(size) if value is IN else value for name, value in self.request.items()}


CPG, GLOBIN, CHAINS = example("cpg"), example("four-globins"), {"chain": example("cpg-plus"), "against": example("cpg-minus")}
JOBS = [
    Job("info IN", "reads", 2, 50_000, "info", {"file": IN}),
    Job("features IN", "features", 2, 10_000, "features", {"sequences": IN}),
    Job("decode cpg IN --bed", "bases", 100, 1_000_000, "decode", {"model": CPG, "sequences": IN, "format": "bed"}, "HMM/Decode"),
    Job("decode cpg IN --json", "reads", 2, 5_000, "decode", {"model": CPG, "sequences": IN}),
    Job("decode cpg IN --table", "bases", 100, 100_000, "decode", {"model": CPG, "sequences": IN, "format": "table"}),
    Job("train cpg IN --iterations 5", "bases", 100, 200_000, "train", {"model": CPG, "sequences": IN, "iterations": 5}, "HMM/Train"),
    Job("sample cpg --length N", "symbols", 100, 1_000_000, "sample", {"model": CPG, "length": IN, "format": "fasta"}),
    Job("matrix cpg IN", "bases", 10, 10_000, "matrix", {"model": CPG, "sequences": IN, "format": "tsv"}, "HMM/Trellis"),
    Job("paths cpg IN", "bases", 10, 2_000, "paths", {"model": CPG, "sequences": IN}, "HMM/Paths"),
    Job("chain train IN --order 5", "bases", 100, 1_000_000, "trainChain", {"sequences": IN, "order": 5}),
    Job("chain score cpg-plus IN", "reads", 2, 10_000, "scoreChain", {"chain": example("cpg-plus"), "sequences": IN}, "Chains/One chain"),
    Job("chain windows cpg-plus cpg-minus IN", "bases", 500, 1_000_000, "slide", {**CHAINS, "sequences": IN}, "Chains/Two chains as a classifier"),
    Job("chain classify cpg-plus cpg-minus IN IN", "reads", 2, 10_000, "classify", {**CHAINS, "positives": IN, "negatives": IN}),
    Job("pair IN", "residues each", 30, 500, "pair", {"sequences": IN}, "Pair/Alignment"),
    Job("scan cap-sites IN --pvalue 0.05", "bases", 100, 1_000_000, "scan", {"motifs": example("cap-sites"), "sequences": IN, "pvalue": 0.05}, "Motifs/Scan"),
    Job("logo IN", "columns", 10, 500, "logo", {"motifs": IN, "format": "svg"}, "Motifs/Logo"),
    Job("pattern N-{P}-[ST]-{P} IN", "unrelated proteins", 2, 5_000, "pattern", {"patterns": "N-{P}-[ST]-{P}", "sequences": IN}, "Motifs/Pattern"),
    Job("fingerprint globin-alignment IN", "proteins", 2, 1_000, "fingerprint", {"motifs": example("globin-alignment"), "sequences": IN}, "Motifs/Fingerprint/A globin fingerprint"),
    Job("discover IN --width 12", "reads", 5, 100, "discover", {"sequences": IN, "width": 12}, "Motifs/Discover"),
    Job("alignment IN --outformat stockholm", "rows", 3, 5_000, "alignment", {"alignment": IN, "format": "stockholm"}),
    Job("hmmbuild - IN", "rows", 3, 2_000, "profiles", {"profile": IN, "format": "hmmer3"}, "Profiles/Alignment"),
    Job("hmmalign GLOBINS IN", "proteins", 2, 1_000, "alignToProfile", {"profile": GLOBIN, "sequences": IN, "format": "stockholm"}),
    Job("hmmemit -N N GLOBINS", "sequences", 2, 5_000, "emit", {"profile": GLOBIN, "count": IN}),
    Job("profile train IN --iterations 3", "proteins", 3, 30, "trainProfile", {"sequences": IN, "iterations": 3}, "Profiles/Train"),
    Job("hmmsearch starter-library IN", "proteins", 2, 1_000, "search", {"profiles": example("starter-library"), "sequences": IN}, "Profiles/Search"),
    Job("msa IN", "proteins", 3, 100, "msa", {"sequences": IN}, "Families/Align"),
    Job("jackhmmer -N 2 beta-globin IN", "proteins", 3, 500, "iterate", {"query": example("beta-globin"), "sequences": IN, "rounds": 2}, "Families/Iterate"),
    Job("cluster IN", "unrelated proteins", 3, 100, "cluster", {"sequences": IN}, "Families/Cluster"),
    Job("genes IN", "bases of genes", 30_000, 500_000, "genes", {"genome": IN}, "Predict/Genes"),
    Job("topology IN", "unrelated proteins", 2, 200, "topology", {"sequences": IN}, "Predict/Topology"),
    Job("promoters IN", "reads", 2, 1_000, "elements", {"model": example("promoter"), "sequences": IN}, "Predict/Promoters"),
    Job("nucleosomes IN", "bases", 200, 100_000, "elements", {"model": example("nucleosome"), "sequences": IN}, "Predict/Nucleosomes"),
]


def sweep(_data: Path):
    table("Every operation, milliseconds: tiny / large / ten times that", "Command", "Large", "Native", "Its MB", "Node command", "Chromium", "Page", "Longest task")
    trellis("hmmbuild", scratch / "GLOBINS", "four-globins")
    jobs = [job for job in JOBS if re.search(os.environ.get("TRELLIS_ONLY", ""), job.command)]
    calls = iter(library(*(job.call(size) for job in jobs for size in (job.tiny, job.large, 10 * job.large))))
    pages = iter(in_browser("sweep", *(part for job in jobs if job.place for part in (job.place, job.input(job.tiny), job.input(10 * job.large)))))
    shown = lambda *values, unit=1000: " / ".join(f"{value * unit:,.0f}" if value * unit >= 10 else f"{value * unit:.1f}" for value in values)
    for job in jobs:
        sizes = job.tiny, job.large, 10 * job.large
        native = [job.run(NATIVE, size) for size in sizes]
        tiny, huge, longest = next(pages) if job.place else (None, None, None)
        row(
            f"`{job.command.replace(' IN', '')}`",
            f"{job.large:,} {job.unit}",
            shown(*(seconds for seconds, _ in native)),
            shown(*(peak for _, peak in native[1:]), unit=1),
            shown(*(job.run(WASM, size)[0] for size in sizes)),
            shown(next(calls), next(calls), next(calls)),
            shown(tiny, huge) if job.place else "",
            "" if longest is None else f"{longest:.0f}" if longest else "under 50",
        )
