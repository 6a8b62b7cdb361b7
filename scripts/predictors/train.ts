// node scripts/predictors/train.ts DATA: writes the predictors' models to assets/models.

import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { records, trainNucleosome, trainPromoter, trainTopology } from "./training.ts";

const data = (path: string): ReturnType<typeof records> => records(join(process.argv[2] ?? "", path));

/** Four significant digits are more than the data support. */
function write(name: string, model: string): void {
    writeFileSync(
        join(import.meta.dirname, `../../assets/models/${name}.json`),
        model.replace(/\d\.\d{6,}(e-\d+)?/g, (number) => String(Number(Number(number).toPrecision(4)))),
    );
}

write("topology", trainTopology(data("transmembrane/tmbed_alpha.3line.gz"), data("transmembrane/set160.labels")).model);
write("promoter", trainPromoter(data("promoters/positive.fa"), data("promoters/negative.fa")));
write("nucleosome", trainNucleosome(data("nucleosomes/nucleosome.fa.gz"), data("nucleosomes/linker.fa.gz")));
