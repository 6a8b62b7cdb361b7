// node scripts/predictors/train.ts DATA: writes the predictors' models to assets/models.

import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { file, trellis, records, trainNucleosome, trainPromoter, trainTopology } from "./training.ts";

const data = (path: string): ReturnType<typeof records> => records(join(process.argv[2] ?? "", path));

type Row = Record<string, number | string>;

/** To six places, which is more than the data support. The largest entry makes up the sum. */
function round(entries: [Row, string][]): void {
    const millionths = entries.map(([row, key]) =>
        Math.ceil(
            1e6 *
                Number(
                    String(row[key])
                        .split("/")
                        .map(Number)
                        .reduce((top, bottom) => top / bottom),
                ),
        ),
    );
    const largest = millionths.indexOf(Math.max(...millionths));
    const excess = millionths.reduce((sum, one) => sum + one, -1e6);
    entries.forEach(([row, key], i) => (row[key] = ((millionths[i] ?? 0) - (i === largest ? excess : 0)) / 1e6));
}

function write(name: string, text: string): void {
    const model = JSON.parse(text) as { states: (Row & { to: Row; emit: Row })[] };
    const entries = (row: Row, keys = Object.keys(row)): [Row, string][] =>
        keys.filter((key) => row[key]).map((key) => [row, key]);
    round(model.states.flatMap((state) => entries(state, ["start"])));
    for (const state of model.states) {
        round([...entries(state.to), ...entries(state, ["end"])]);
        round(entries(state.emit));
    }
    writeFileSync(
        join(import.meta.dirname, `../../assets/models/${name}.json`),
        trellis("model", file("rounded.json", JSON.stringify(model))),
    );
}

write("topology", trainTopology(data("transmembrane/tmbed_alpha.3line.gz"), data("transmembrane/set160.labels")).model);
write("promoter", trainPromoter(data("promoters/positive.fa"), data("promoters/negative.fa")));
write("nucleosome", trainNucleosome(data("nucleosomes/nucleosome.fa.gz"), data("nucleosomes/linker.fa.gz")));
