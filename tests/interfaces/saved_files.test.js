// Files as other programs and spreadsheets save them.

import assert from "node:assert/strict";
import { renameSync, utimesSync } from "node:fs";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";

import { load } from "../../dist/trellis.js";
import { file, output, trellis as command } from "./support.js";

const trellis = await load();
const family = ">a\nMKWCHEYFDPRW\n>b\nMKWCHDYFDPKW\n>c\nMRWCHEYFNPRW\n";
const profiles = trellis.profiles({ profile: family, format: "hmmer3" }).text;
const [one, two] = ["GGSMKWCHEYFDPRWGGS", "AAMKWCHDYFDPKWAA"];

/** "name from-to" for each domain. */
function found(sequences) {
    const [header, ...rows] = trellis
        .search({ profiles, sequences, format: "tsv" })
        .text.trim()
        .split("\n")
        .map((line) => line.split("\t"));
    const cell = (row, name) => row[header.indexOf(name)];
    return rows.map((row) => `${cell(row, "sequence")} ${cell(row, "from")}-${cell(row, "to")}`).sort();
}
const savings = (text) => [text, text.trimEnd(), text.replaceAll("\n", "\r\n"), text.replaceAll("\n", "\n\n")];
const rowsOf = (alignment) =>
    trellis
        .alignment({ alignment, format: "fasta" })
        .text.split("\n")
        .filter((line) => /^[^>]/.test(line));

test("a table with a sequence in each row gives a record for each", () => {
    for (const [first, second, table] of [
        ["P12345", "Q99999", `Entry\tGene\tSequence\nP12345\tthrA\t${one}\nQ99999\t\t${two}\n`],
        ["P1", "Q9", `Entry\tEntry Name\tLength\tSequence\nP1\tA_ECOLI\t18\t${one}\nQ9\tB_ECOLI\t16\t${two}\n`],
        ["clone_1", "clone_2", `clone 1\t${one}\nclone 2\t${two}\n`],
        ["P12345", "Q99999", `P12345\t${one}\thuman\nQ99999\t${two}\tmouse\n`],
        ["a", "b", `My clones,,\nid,note,protein\na,"big, red",${one}\nb,small,${two}\n`],
        ["a", "b", `Peptide;Name;Mass\n${one};a;2,1\n${two};b;1,9\n`],
        ["a", "b", `Lab,Lab,Result\nLength,Sequence,ID\n18,${one},a\n16,${two},b\n`],
        ["seq_1", "seq_2", `seq_1,x1,${one}\nseq_2,x2,${two}\n`],
        ["1", "2", `1\t${one}\n2\t${two}\n`],
        ["HBA", "HBB", `HBA ${one}\nHBB ${two}\n`],
        ["t1", "t2", `>P1;t1\ntest protein\n${one}*\n>P1;t2\nother\n${two}\n*\n`],
    ]) {
        for (const saved of table.startsWith(">") ? savings(table).slice(0, 3) : savings(table))
            assert.deepEqual(found(saved), [`${first} 4-15`, `${second} 3-14`], saved);
    }
});

test("one sequence in blocks, or under a heading, stays one", () => {
    for (const text of [
        "GGSMKWCHEY\tFDPRWGGSAA\tGG\n",
        "1\tGGSMKWCHEY\t10\n11\tFDPRWGGS\t18\n",
        "GGS,MKW,CHE\nYFD,PRW,GGS\n",
        `Sequence\n${one}\n`,
    ])
        assert.deepEqual(found(text), ["sequence 4-15"], text);
});

test("a table with two columns of sequences asks which", () => {
    assert.throws(
        () => found(`id\theavy\tlight\nab1\t${one}\t${two}\nab2\t${two}\t${one}\n`),
        /:2: .*heading Sequence/,
    );
});

test("a spoilt sequence in a table is named, and no other column is read in its place", () => {
    const rows = `P1\tthrA\t${one}\nP2\tthrB\t${two.replace("C", "(")}\n`;
    assert.throws(() => found(rows), /:2: expected a name and its sequence/);
    assert.throws(
        () => found(`Entry\tGene\tSequence\n${rows.replace(one, "n/a")}`),
        /:2: expected a name and its sequence/,
    );
});

test("a dot is an uncalled base in FASTQ", () => {
    const scan = (read) =>
        trellis.scan({
            motifs: "TATAAT\nTATAAT\nTATGAT",
            sequences: `@q\n${read}\n+\n${"I".repeat(11)}\n`,
            pvalue: 1e-3,
        });
    assert.deepEqual([...scan("GGTAT.AATGG").hits.start], []);
    assert.deepEqual([...scan("G.GTATAATGG").hits.start], [4]);
});

test("PHYLIP's dots repeat the first row, unless the rows spell its letters out", () => {
    assert.deepEqual(rowsOf(" 2 6\nalpha     MKWCHE\nbeta      .R..-D\n"), ["MKWCHE", "MRWC-D"]);
    assert.deepEqual(rowsOf(" 2 6\nalpha     MKWCHE\nbeta      MR..HD\n"), ["MKWCHE", "MR--HD"]);
});

test("degenerate DNA is DNA", () => {
    const nexus =
        "#NEXUS\nbegin data;\ndimensions nchar=8;\nformat datatype=dna;\nmatrix\na ACGTACGT\nc AC{AG}T(CT)CGT\n;\n";
    assert.deepEqual(rowsOf(nexus), ["ACGTACGT", "ACRTYCGT"]);
    assert.equal(trellis.motifs({ motifs: ">a\nTATAWT\n>b\nTRTAAT\n>c\nTAYAAK\n" }).motifs[0].counts.length, 4 * 6);
    assert.equal(trellis.motifs({ motifs: ">a\nGGGGS\n>b\nGGGGS\n" }).motifs[0].counts.length, 20 * 5);
});

test("the zeros between MMseqs2's entries are passed over", () => {
    assert.deepEqual(rowsOf(">a\nMKWC\n\0>b\nMRWC\n\0"), ["MKWC", "MRWC"]);
});

test("a motif's name reads back without the mark that protects it", () => {
    for (const name of ["#1", '"q"', "=1+1"]) {
        const motifs = trellis.motifs({
            motifs: `>m1 ${name}\nA [4 0]\nC [0 3]\nG [0 0]\nT [0 1]\n`,
            format: "jaspar",
        }).text;
        assert.equal(trellis.motifs({ motifs }).motifs[0].name, name);
    }
});

test("one interval on a sequence named like a base is BED", () => {
    const args = (name) => [
        "decode",
        "cpg-human",
        file("c.fa", `>${name}\nACGTACGTACGCGCGCGCGC\n`),
        "--labels",
        file("c.bed", `${name}\t10\t20\n`),
    ];
    assert.equal(output(args("c")), output(args("x")).replace(/\bx\b(?!\))/, "c"));
});

test("a binary library beside its text is read only while the text is unchanged", async () => {
    const named = (name) => profiles.replace(/NAME .*/, `NAME  ${name}`);
    const [library, newer] = [file("library.hmm", named("text")), file("newer.hmm", named("newer"))];
    const scanned = () => output(["hmmscan", "--tsv", library, file("one.fa", `>t\n${one}\n`)]);
    await setTimeout(1100);
    output(["hmmconvert", "-b", file("other.hmm", named("binary")), "-o", `${library}.h3m`]);
    assert.match(scanned(), /binary/);
    assert.match(command(["hmmindex", `${library}.h3m`]).stderr, /only unpacked text/);
    utimesSync(newer, 1000, 1000);
    renameSync(newer, library);
    assert.match(scanned(), /newer/);
});
