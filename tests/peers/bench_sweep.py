"""Every operation that takes an input of any size, tiny, large and ten times as large, through each interface."""

import json
import math
import os
import random
import re
from dataclasses import dataclass
from pathlib import Path

from Bio import SeqIO
from common import NATIVE, ROOT, WASM, trellis
from timing import in_browser, library, once, row, scratch, table

chooser = random.Random()
IN = object()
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


def ring(states: int) -> str:
    rows = [{"name": f"s{k}", "start": 1 / states, "to": {f"s{k}": 0.5, f"s{(k + 1) % states}": 0.5}, "emit": dict.fromkeys("ACGT", 0.25)} for k in range(states)]
    return json.dumps({"format": "trellis-hmm/1", "alphabet": list("ACGT"), "states": rows})


def matrices(count: int) -> str:
    return "".join(f">M{n} m{n}\n" + "".join(f"{base} [ {' '.join(map(str, row))} ]\n" for base, row in zip("ACGT", zip(*(chooser.sample([1, 2, 5, 32], 4) for _ in range(12))))) for n in range(count))


def made_by(*command, of: str) -> str:
    (scratch / "source.txt").write_text(of)
    return trellis(*(scratch / "source.txt" if word is IN else word for word in command))


INPUTS = {
    "bases": lambda n: fasta([drawn(n)]),
    "bases of genes": lambda n: fasta([(CODING * (n // len(CODING) + 1))[:n]]),
    "reads": lambda n: fasta(drawn(150) for _ in range(n)),
    "features": entry,
    "proteins": lambda n: fasta(mutated(chooser.choice(GLOBINS)) for _ in range(n)),
    "unrelated proteins": lambda n: fasta(drawn(250, "ACDEFGHIKLMNPQRSTVWY") for _ in range(n)),
    "residues each": lambda n: fasta(drawn(n, "ACDEFGHIKLMNPQRSTVWY") for _ in range(2)),
    "rows": lambda n: fasta(GLOBINS[0][:5] + mutated(GLOBINS[0][5:]) for _ in range(n)),
    "columns": lambda n: fasta(map(mutated, [drawn(n)] * 20, ["ACGT"] * 20)),
    "residues": lambda n: fasta([mutated((GLOBINS[0] * n)[:n])]),
    "states": ring,
    "matrices": matrices,
    "contexts": lambda n: made_by("chain", "train", IN, "--order", int(math.log(n, 4)), "--pseudocount", 1, of=fasta([drawn(100_000)])),
    "profiles": lambda n: made_by("hmmbuild", "-", "four-globins", of="") * n,
    "hits": lambda n: made_by("hmmsearch", "--shard", "1/1", "starter-library", IN, of=INPUTS["proteins"](n)),
}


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
    Job("model IN", "states", 2, 400, "model", {"model": IN}),
    Job("decode cpg IN --bed", "bases", 100, 1_000_000, "decode", {"model": CPG, "sequences": IN, "format": "bed"}, "HMM/Decode"),
    Job("decode cpg IN --json", "reads", 2, 5_000, "decode", {"model": CPG, "sequences": IN}),
    Job("decode cpg IN --table", "bases", 100, 100_000, "decode", {"model": CPG, "sequences": IN, "format": "table"}),
    Job("train cpg IN --iterations 5", "bases", 100, 200_000, "train", {"model": CPG, "sequences": IN, "iterations": 5}, "HMM/Train"),
    Job("sample cpg --length N", "symbols", 100, 1_000_000, "sample", {"model": CPG, "length": IN, "format": "fasta"}),
    Job("matrix cpg IN", "bases", 10, 10_000, "matrix", {"model": CPG, "sequences": IN, "format": "tsv"}, "HMM/Trellis"),
    Job("explain cpg IN --kind posterior", "bases", 10, 1_000_000, "explain", {"model": CPG, "sequences": IN, "kind": "posterior"}),
    Job("paths cpg IN", "bases", 10, 2_000, "paths", {"model": CPG, "sequences": IN}, "HMM/Paths"),
    Job("path cpg IN", "bases", 10, 100_000, "path", {"model": CPG, "sequences": IN}),
    Job("chain train IN --order 5", "bases", 100, 1_000_000, "trainChain", {"sequences": IN, "order": 5}),
    Job("chain score cpg-plus IN", "reads", 2, 10_000, "scoreChain", {"chain": example("cpg-plus"), "sequences": IN}, "Chains/One chain"),
    Job("chain steps IN", "contexts", 5, 300, "stepChain", {"chain": IN}),
    Job("chain sample cpg-plus --length N", "symbols", 100, 1_000_000, "sampleChain", {"chain": example("cpg-plus"), "length": IN}),
    Job("chain odds IN IN", "contexts", 5, 7_000, "compareChains", {"chain": IN, "against": IN}),
    Job("chain hmm IN IN", "contexts", 5, 100, "joinChains", {"chain": IN, "against": IN}),
    Job("chain windows cpg-plus cpg-minus IN", "bases", 500, 1_000_000, "slide", {**CHAINS, "sequences": IN}, "Chains/Two chains as a classifier"),
    Job("chain classify cpg-plus cpg-minus IN IN", "reads", 2, 10_000, "classify", {**CHAINS, "positives": IN, "negatives": IN}),
    Job("pair IN", "residues each", 30, 500, "pair", {"sequences": IN}, "Pair/Alignment"),
    Job("pair-matrix IN", "residues each", 10, 80, "pairMatrix", {"sequences": IN, "format": "tsv"}),
    Job("motif IN --format meme", "matrices", 1, 1_000, "motifs", {"motifs": IN, "format": "meme"}),
    Job("compare cap-sites IN", "matrices", 1, 1_000, "compare", {"motifs": example("cap-sites"), "library": IN}),
    Job("scan cap-sites IN --pvalue 0.05", "bases", 100, 1_000_000, "scan", {"motifs": example("cap-sites"), "sequences": IN, "pvalue": 0.05}, "Motifs/Scan"),
    Job("logo IN", "columns", 10, 500, "logo", {"motifs": IN, "format": "svg"}, "Motifs/Logo"),
    Job("pattern N-{P}-[ST]-{P} IN", "unrelated proteins", 2, 5_000, "pattern", {"patterns": "N-{P}-[ST]-{P}", "sequences": IN}, "Motifs/Pattern"),
    Job("derive-pattern IN", "rows", 3, 5_000, "derivePattern", {"alignment": IN}),
    Job("fingerprint globin-alignment IN", "proteins", 2, 1_000, "fingerprint", {"motifs": example("globin-alignment"), "sequences": IN}, "Motifs/Fingerprint/A globin fingerprint"),
    Job("discover IN --width 12", "reads", 5, 100, "discover", {"sequences": IN, "width": 12}, "Motifs/Discover"),
    Job("alignment IN --outformat stockholm", "rows", 3, 5_000, "alignment", {"alignment": IN, "format": "stockholm"}),
    Job("hmmbuild - IN", "rows", 3, 2_000, "profiles", {"profile": IN, "format": "hmmer3"}, "Profiles/Alignment"),
    Job("hmmconvert -b IN", "profiles", 1, 100, "profiles", {"profile": IN, "format": "binary"}),
    Job("profile explain IN M5", "rows", 3, 2_000, "explainProfile", {"profile": IN, "state": "M5"}),
    Job("profile logo IN", "columns", 10, 100, "profileLogo", {"profile": IN}),
    Job("profile decode GLOBINS IN", "residues", 150, 2_000, "decodeProfile", {"profile": GLOBIN, "sequences": IN}, "Profiles/Path"),
    Job("profile matrix GLOBINS IN", "residues", 20, 400, "profileMatrix", {"profile": GLOBIN, "sequences": IN, "format": "tsv"}, "Profiles/Matrices"),
    Job("profile compare four-globins IN", "proteins", 2, 1_000, "threeMethods", {"alignment": GLOBIN, "members": IN}, "Profiles/Compare"),
    Job("hmmalign GLOBINS IN", "proteins", 2, 1_000, "alignToProfile", {"profile": GLOBIN, "sequences": IN, "format": "stockholm"}),
    Job("hmmemit -N N GLOBINS", "sequences", 2, 5_000, "emit", {"profile": GLOBIN, "count": IN}),
    Job("profile train IN --iterations 3", "proteins", 3, 30, "trainProfile", {"sequences": IN, "iterations": 3}, "Profiles/Train"),
    Job("hmmsearch starter-library IN", "proteins", 2, 1_000, "search", {"profiles": example("starter-library"), "sequences": IN}, "Profiles/Search"),
    Job("merge IN", "hits", 2, 500, "mergeSearches", {"shards": IN, "format": "report"}),
    Job("explain-hit starter-library IN s0", "proteins", 2, 1_000, "explainHit", {"profiles": example("starter-library"), "sequences": IN, "sequence": "s0"}),
    Job("msa IN", "proteins", 3, 100, "msa", {"sequences": IN}, "Families/Align"),
    Job("jackhmmer -N 2 beta-globin IN", "proteins", 3, 500, "iterate", {"query": example("beta-globin"), "sequences": IN, "rounds": 2}, "Families/Iterate"),
    Job("align-profiles four-globins IN", "profiles", 1, 100, "alignProfiles", {"query": GLOBIN, "library": IN}),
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
