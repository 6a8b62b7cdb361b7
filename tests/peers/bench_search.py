"""The benchmarks of profile searches, beside HMMER."""

import random
import subprocess
from pathlib import Path

from Bio import SeqIO
from common import NATIVE, WASM, read_text, trellis
from hmmer import Agreement, hmmer, read_domtblout
from timing import beside, best_of, in_browser, library, node_library, once, row, scratch, table


def measured(*command) -> float:
    """The best of three whole processes."""
    return best_of(lambda: subprocess.run(list(map(str, command)), stdout=subprocess.DEVNULL, check=True))


def written(name: str, text: str) -> Path:
    (scratch / name).write_text(text)
    return scratch / name


def fasta(records) -> str:
    return "".join(f">s{i}\n{letters}\n" for i, letters in enumerate(records))


def compare(title: str, program: str, first: Path, second: Path, ours_reads: Path | None = None):
    theirs, ours = scratch / "theirs", scratch / "ours"
    own = ours_reads or first
    commands = [[*command, program, "--cpu", threads, "--domtblout", table, profiles, second] for command, threads, table, profiles in (([], 0, theirs, first), (WASM, 1, ours, own), (NATIVE, 1, ours, own))]
    peer, node, native = (measured(*command) for command in commands)
    call = "search", {"profiles": own, "sequences": second, "program": program, "format": "report"}
    times = *library(call), node_library(call), node, native
    result = Agreement.of(theirs, ours)
    peaks = " / ".join(f"{once(command)[1]:.0f}" for command in commands)
    row(title, f"{peer:.2f}", *(beside(time, peer) for time in times), f"{result.found:,} of {result.hits:,}", result.strong_missed, f"{result.alike:,}", peaks)


def searches(data: Path):
    table("Searches on one thread, seconds", "Job", "HMMER", "Chromium", "Node library", "Node command", "Native", "Found", "Lost", "Alike", "MB")
    chooser = random.Random()
    profiles = [profile + "//\n" for profile in read_text(data / "hmms/pfam.hmm.gz").split("//\n")[:-1]]
    length_of = lambda profile: int(profile.split("\nLENG")[1].split()[0])
    pfam, proteome = written("pfam.hmm", "".join(profiles)), written("proteome.fa", read_text(data / "proteins/ecoli_k12.faa.gz"))
    proteins = [str(record.seq) for record in SeqIO.parse(proteome, "fasta")]
    domains = [str(record.seq) for record in SeqIO.parse(written("scop.fa", read_text(data / "scop40/scop40.fa.gz")), "fasta")]
    large = written("large.fa", fasta((proteins + domains) * 3))
    compare("187 profiles, E. coli", "hmmsearch", pfam, proteome)
    compare("The same, SCOP40", "hmmsearch", pfam, scratch / "scop.fa")
    compare("One profile, 10 million residues", "hmmsearch", data / "hmms/hmmer3/Pkinase.hmm", large)
    compare("Profiles under 50 nodes", "hmmsearch", written("short.hmm", "".join(profile for profile in profiles if length_of(profile) < 50)), large)
    trellis("hmmbuild", scratch / "long.hmm", data / "alignments/PF02463_SMC_N.sto")
    compare("A profile of over 1,000 nodes", "hmmsearch", scratch / "long.hmm", large)
    members = written("members.fa", hmmer("hmmemit", "-N", 4000, data / "hmms/hmmer3/Pkinase.hmm"))
    compare("4,000 true hits", "hmmsearch", data / "hmms/hmmer3/Pkinase.hmm", members)
    compare("`phmmer`, 30 queries", "phmmer", written("queries.fa", fasta(chooser.sample(proteins, 30))), proteome)
    copies = lambda count: "".join(profile.replace("\nNAME  ", f"\nNAME  c{n}_").replace("\nACC   ", f"\nACC   c{n}_") for n in range(count) for profile in profiles)
    hmmer("hmmpress", "-f", pressed := written("library.hmm", copies(54)))
    few = written("few.fa", fasta(chooser.sample(proteins, 5)))
    compare("`hmmscan`, 5 proteins, 10,098 pressed profiles", "hmmscan", pressed, few, scratch / "library.hmm.h3m")
    (scratch / "text.hmm").hardlink_to(pressed)
    compare("The same, with Trellis reading the text", "hmmscan", pressed, few, scratch / "text.hmm")

    table("Two cores, 748 profiles against E. coli, seconds", "Where", "One", "Two")
    fourfold = written("fourfold.hmm", copies(4))
    timings = [("Page, from dropping the library to the table", in_browser("search", fourfold, proteome))]
    timings += [(name, [measured(*command, "hmmsearch", "--cpu", threads, fourfold, proteome) for threads in (1, 2)]) for name, command in (("Node command", WASM), ("Native", NATIVE))]
    for name, (one, two) in timings:
        row(name, f"{one:.2f}", beside(two, one))

    table("Building and aligning, seconds", "Job", "HMMER", "Chromium", "Node command", "Native")
    seeds = written("seeds.sto", "".join(path.read_text() for path in sorted((data / "alignments").glob("PF*.sto"))) * 3)
    kinase = data / "hmms/hmmer3/Pkinase.hmm"
    for title, program, arguments, call in (
        ("`hmmbuild`, 60 seeds", "hmmbuild", ["--cpu", 0, scratch / "built.hmm", seeds], ("profiles", {"profile": seeds, "format": "hmmer3"})),
        ("`hmmalign`, 4,000 kinases", "hmmalign", [kinase, members], ("alignToProfile", {"profile": kinase, "sequences": members, "format": "stockholm"})),
    ):
        peer = measured(program, *arguments)
        own = ["--cpu", 1, *arguments[2:]] if "--cpu" in arguments else ["--cpu", 1, *arguments]
        row(title, f"{peer:.2f}", beside(library(call)[0], peer), *(beside(measured(*command, program, *own), peer) for command in (WASM, NATIVE)))


def sensitivity(data: Path):
    table("Relatives at E ≤ 0.001 for every eightieth SCOP40 domain, by a profile of its `phmmer` hits", "HMMER `--max`", "HMMER", "Trellis")
    scop = written("scop.fa", read_text(data / "scop40/scop40.fa.gz"))
    queries = written("queries.fa", "".join(record.format("fasta") for record in list(SeqIO.parse(scop, "fasta"))[::80]))
    trellis("phmmer", "-A", scratch / "hits.sto", queries, scop)
    trellis("hmmbuild", "--hand", scratch / "queries.hmm", scratch / "hits.sto")
    superfamily = lambda name: name.split("/")[1].rsplit(".", 1)[0]
    found = []
    for run, flags in (hmmer, ["--max"]), (hmmer, []), (trellis, []):
        run("hmmsearch", *flags, "-o", scratch / "output", "--domtblout", scratch / "hits", scratch / "queries.hmm", scop)
        found.append({(target, query) for (target, query), hit in read_domtblout(scratch / "hits").items() if hit.evalue <= 1e-3 and target != query and superfamily(target) == superfamily(query)})
    row(*(f"{len(pairs & found[0]):,}" for pairs in found))
