// node scripts/predictors/measure.ts DATA: prints the accuracy tables of scripts/bench.

import { join } from "node:path";

import { chain, fasta, file, records, trainNucleosome, trainPromoter, trellis, type Labelled } from "./training.ts";

const data = (path: string): Labelled[] => records(join(process.argv[2] ?? "", path));
const helices = (labels: string): [number, number][] =>
    [...labels.matchAll(/M+/g)].map(({ 0: run, index }) => [index, index + run.length]);
const percent = (count: number, all: number): string => `${((100 * count) / all).toFixed(1)}% (${count} of ${all})`;
const predicted = (proteins: Labelled[]): Labelled[] =>
    records(
        file(
            "labels",
            trellis(
                "topology",
                "--model",
                join(import.meta.dirname, "../../assets/models/topology.json"),
                fasta("proteins.fa", proteins),
            ),
        ),
    );

function isRight(known: string, called: string): boolean {
    const [ours, theirs] = [helices(called), helices(known)];
    const overlap = (a: number[], b: number[] = []): number =>
        Math.min(a[1] ?? 0, b[1] ?? 0) - Math.max(a[0] ?? 0, b[0] ?? 0);
    const sideBefore = (labels: string): string | undefined => /([io])M/.exec(labels)?.[1];
    return (
        ours.length === theirs.length &&
        ours.every((helix, i) => overlap(helix, theirs[i]) >= 5) &&
        (sideBefore(known) ?? sideBefore(called)) === sideBefore(called)
    );
}

const tests = data("transmembrane/set160.labels");
const soluble = data("transmembrane/tmbed_globular.3line.gz").filter(({ labels }) => !labels.includes("S"));
const right = predicted(tests).filter(({ labels }, i) => isRight(tests[i]?.labels ?? "", labels)).length;
const wrong = predicted(soluble).filter(({ labels }) => labels.includes("M")).length;
console.log(
    "\n### Topology\n\n| Every helix and the orientation right, set160 | A helix in a soluble protein |\n|---|---|",
);
console.log(`| ${percent(right, tests.length)} | ${percent(wrong, soluble.length)} |`);

type Scorer = (positives: Labelled[], negatives: Labelled[], tests: Labelled[]) => number[];

/** Five folds of consecutive records, so that overlapping neighbours mostly share a fold. */
function auc(sets: [Labelled[], Labelled[]], score: Scorer): string {
    const scores: [number[], number[]] = [[], []];
    for (let fold = 0; fold < 5; fold++) {
        const part = (set: Labelled[], held: boolean): Labelled[] =>
            set.filter((_, i) => (Math.floor((5 * i) / set.length) === fold) === held);
        const held = part(sets[0], true);
        const found = score(part(sets[0], false), part(sets[1], false), [...held, ...part(sets[1], true)]);
        scores[0].push(...found.slice(0, held.length));
        scores[1].push(...found.slice(held.length));
    }
    const wins = scores[0].reduce(
        (sum, one) => sum + scores[1].reduce((own, other) => own + (Math.sign(one - other) + 1) / 2, 0),
        0,
    );
    const area = wins / scores[0].length / scores[1].length;
    return Math.max(area, 1 - area).toFixed(3);
}

function column(table: string, name: string): number[] {
    const [header = [], ...rows] = table
        .trim()
        .split("\n")
        .map((line) => line.split("\t"));
    return rows.map((cells) => Number(cells[header.indexOf(name)]));
}

const byGc: Scorer = (_, __, held) => held.map(({ letters }) => letters.replace(/[AT]/g, "").length);
const byChain: Scorer = (positives, negatives, held) =>
    column(
        trellis(
            "chain",
            "score",
            chain("a", positives, 2),
            fasta("held.fa", held),
            "--against",
            chain("b", negatives, 2),
        ),
        "log_odds_bits",
    );
console.log("\n### Cross-validated AUC\n\n| | GC content | Second-order chain | The HMM |\n|---|---|---|---|");
for (const [command, train, paths] of [
    ["promoters", trainPromoter, ["promoters/positive.fa", "promoters/negative.fa"]],
    ["nucleosomes", trainNucleosome, ["nucleosomes/nucleosome.fa.gz", "nucleosomes/linker.fa.gz"]],
] as const) {
    const sets: [Labelled[], Labelled[]] = [data(paths[0]), data(paths[1])];
    const byHmm: Scorer = (positives, negatives, held) =>
        column(
            trellis(command, fasta("held.fa", held), "--model", file("model.json", train(positives, negatives))),
            "bits",
        );
    console.log(`| ${command} | ${[byGc, byChain, byHmm].map((scorer) => auc(sets, scorer)).join(" | ")} |`);
}
