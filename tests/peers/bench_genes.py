"""Gene finding beside Prodigal, and the other predictors beside their baselines."""

import gzip
import lzma
import subprocess
from pathlib import Path

from bench_families import timed
from common import NATIVE, ROOT, WASM, read_text
from timing import beside, row, scratch, table

# From Debian's kleborate-examples and ragout-examples.
OTHERS = {
    "*Klebsiella*, 57% GC": Path("/usr/share/doc/kleborate/examples/data/Klebs_HS11286.fna.xz"),
    "*S. aureus*, 33% GC": Path("/usr/share/doc/ragout/examples/S.Aureus/references/N315.fasta.gz"),
    "*E. coli* in contigs": Path("/usr/share/doc/ragout/examples/E.Coli/mg1655_contigs.fasta.gz"),
}


def calls(gff: str) -> dict[tuple, int]:
    """Each gene's start, by its stop."""
    rows = (line.split("\t") for line in gff.splitlines() if "\tCDS\t" in line and "pseudo=true" not in line)
    return {(name, strand, end if strand == "+" else first): first if strand == "+" else end for name, _, _, first, end, _, strand, *_ in rows}


def agreement(called: dict, known: dict) -> list[str]:
    shared = called.keys() & known.keys()
    return [f"{len(shared) / len(known):.1%}", f"{len(shared) / len(called):.1%}", f"{sum(called[stop] == known[stop] for stop in shared) / len(known):.1%}"]


def genes(data: Path):
    table("Genes", "Genome", "Measured against", "Found", "Precision", "Exact start", "Prodigal, seconds", "Node command", "Native")
    genome = scratch / "genome.fa"
    for name, path in {"*E. coli*": data / "genome/ecoli_k12.fna.gz", **OTHERS}.items():
        if not path.exists():
            row(name, f"skipped: there is no {path}")
            continue
        genome.write_bytes((lzma if path.suffix == ".xz" else gzip).decompress(path.read_bytes()))
        (peer, theirs), (node, _), (native, ours) = (timed(*command, genome) for command in (["prodigal", "-q", "-f", "gff", "-i"], [*WASM, "genes"], [*NATIVE, "genes", "--cpu", 1]))
        known = calls(theirs if name in OTHERS else read_text(data / "genome/ecoli_k12.gff.gz"))
        row(name, "Prodigal" if name in OTHERS else "RefSeq", *agreement(calls(ours), known), f"{peer:.2f}", beside(node, peer), beside(native, peer))
        if name not in OTHERS:
            row("The same, by Prodigal", "RefSeq", *agreement(calls(theirs), known), "", "", "")


def predictors(data: Path):
    subprocess.run(["node", ROOT / "scripts/predictors/measure.ts", data], check=True)
