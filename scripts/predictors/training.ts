// Trains the predictors with the project's own command, and measures them on what they were not trained on.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

import { promoter, topology } from "./architectures.ts";

export interface Labelled {
    name: string;
    letters: string;
    labels: string;
}

const scratch = mkdtempSync(join(tmpdir(), "trellis-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export function trellis(...words: (string | number)[]): string {
    return execFileSync(join(import.meta.dirname, "../../build/native/trellis"), words.map(String), {
        encoding: "utf8",
        maxBuffer: 1 << 30,
        stdio: ["ignore", "pipe", "pipe"],
    });
}

export function file(name: string, content: string): string {
    writeFileSync(join(scratch, name), content);
    return join(scratch, name);
}

export const fasta = (name: string, records: Labelled[]): string =>
    file(name, records.map((one) => `>${one.name}\n${one.letters}\n`).join(""));

/** Each record is a header, a line of letters and perhaps one of labels. */
export function records(path: string): Labelled[] {
    const text = String(path.endsWith(".gz") ? gunzipSync(readFileSync(path)) : readFileSync(path));
    return text
        .split(/^>/m)
        .slice(1)
        .map((record) => {
            const [name = "", letters = "", labels = ""] = record
                .split("\n")
                .map((line) => line.replace(/^#/, "").trim());
            return { name: name.split(/\s/)[0] ?? "", letters, labels };
        });
}

const normalised = (model: string): string => trellis("model", file("raw.json", model), "--normalise");

type Stretch = [first: number, end: number, label: string];

/** What no stretch covers is marked as unknown. */
function bed(name: string, length: number, stretches: Stretch[]): string {
    const known = stretches.filter(([first, end]) => first < end);
    const unknown = [...known, [length]].map(([first], i): Stretch => [known[i - 1]?.[1] ?? 0, first ?? 0, "gap"]);
    return [...known, ...unknown.filter(([first, end]) => first < end)]
        .map((row) => `${name}\t${row.join("\t")}\n`)
        .join("");
}

/** The sides alternate, so one known loop gives them all. Where a helix ends is left open by a few residues. */
function knownSides({ name, labels }: Labelled): string {
    const slack = 3;
    const loops = [...labels.matchAll(/(?<=^|[HhS])[^HhS]+/g)];
    const helices = [...labels.matchAll(/H+|h+/g)];
    const crossings = (index: number): number => helices.filter((helix) => helix.index < index).length;
    // 0 if the first loop is inside.
    const turns = new Set(
        loops.flatMap(({ 0: loop, index }) =>
            Array.from(loop.replace(/[^12]/g, ""), (side) => (Number(side) - 1 + crossings(index)) % 2),
        ),
    );
    const signal = labels.lastIndexOf("S") + 1;
    const [turn] = turns;
    if (turn === undefined || turns.size > 1 || (signal > 0 && turn === 0)) return "";
    const rows: Stretch[] = [
        [0, signal, "signal"],
        ...helices.map(({ 0: helix, index }): Stretch => [index + slack, index + helix.length - slack, "membrane"]),
        ...loops.map(({ 0: loop, index }): Stretch => {
            const end = index + loop.length;
            return [
                index + (index > signal ? slack : 0),
                end - (end < labels.length ? slack : 0),
                (turn + crossings(index)) % 2 === 0 ? "inside" : "outside",
            ];
        }),
    ];
    return bed(
        name,
        labels.length,
        rows.sort(([a], [b]) => a - b),
    );
}

/** Without the relatives of `tests`, by E ≤ 1e-5. */
export function trainTopology(proteins: Labelled[], tests: Labelled[]): { model: string; used: number } {
    const hits =
        tests.length === 0
            ? ""
            : trellis("phmmer", "--tsv", "-E", 1e-5, fasta("tests.fa", tests), fasta("all.fa", proteins));
    const related = new Set(hits.split("\n").map((line) => line.split("\t")[0]));
    let kept = proteins.filter((protein) => !related.has(protein.name) && knownSides(protein) !== "");
    const start = file("start.json", normalised(topology()));
    // Some proteins have helices or loops that no path of the model allows.
    for (;;) {
        try {
            const labels = file("sides.bed", `${kept.map(knownSides).join("")}`);
            const model = JSON.parse(
                trellis(
                    "train",
                    start,
                    fasta("train.fa", kept),
                    "--labels",
                    labels,
                    "--iterations",
                    12,
                    "--pseudocount",
                    0.5,
                ),
            ) as { states: { name: string; start?: number | string }[] };
            // No soluble protein was trained on, but about half of all proteins are.
            Object.assign(model.states.at(-1) ?? {}, { start: 1, to: { soluble: 0.997 }, end: 0.003 });
            return { model: normalised(JSON.stringify(model)), used: kept.length };
        } catch (error) {
            const impossible = /trellis: (\S+) is impossible/.exec(String(error))?.[1];
            if (!impossible) throw error;
            kept = kept.filter(({ name }) => name !== impossible);
        }
    }
}

export function trainPromoter(promoters: Labelled[], others: Labelled[]): string {
    const known = [
        ...promoters.map(({ name, letters }) =>
            bed(name, letters.length, [
                [0, 1, "upstream"],
                [62, 63, "downstream"],
            ]),
        ),
        ...others.map(({ name, letters }) => `${name}\t0\t${letters.length}\tbackground\n`),
    ];
    const start = file("start.json", normalised(promoter()));
    const trained = JSON.parse(
        trellis(
            "train",
            start,
            fasta("train.fa", [...promoters, ...others]),
            "--labels",
            file("known.bed", known.join("")),
            "--iterations",
            25,
            "--pseudocount",
            2,
        ),
    ) as { states: object[] };
    // The examples never show a promoter after background; a genome has about one in every 2,000 bases of a strand.
    Object.assign(trained.states.at(-1) ?? {}, { to: { background: 0.9995, u1: 0.0005 } });
    return normalised(JSON.stringify(trained));
}

export function chain(name: string, sequences: Labelled[], order: number): string {
    return file(
        `${name}.json`,
        trellis("chain", "train", fasta("train.fa", sequences), "--order", order, "--pseudocount", 1, "--name", name),
    );
}

export function trainNucleosome(nucleosomes: Labelled[], linkers: Labelled[]): string {
    const joined = trellis(
        "chain",
        "hmm",
        chain("nucleosome", nucleosomes, 3),
        chain("linker", linkers, 3),
        "--first-length",
        147,
        "--second-length",
        147,
    );
    const known = Object.entries({ nucleosome: nucleosomes, linker: linkers }).flatMap(([label, set]) =>
        set.map(({ name, letters }) => bed(name, letters.length, [[0, letters.length, label]])),
    );
    // The start probabilities are still to be counted.
    return trellis(
        "train",
        file("joined.json", joined),
        fasta("train.fa", [...nucleosomes, ...linkers]),
        "--labels",
        file("known.bed", known.join("")),
        "--freeze-transitions",
        "--freeze-emissions",
        "--iterations",
        20,
        "--pseudocount",
        1,
    );
}
