// The native and WebAssembly builds, and the library, give the same answers.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { load } from "../../dist/trellis.js";
import { file, output, root } from "./support.js";

const trellis = await load();
const example = (name) => ({ example: name });
const fixture = (name) => join(root, "tests/fixtures", name);

test("every kind of exercise has the same keys", () => {
    const exercises = trellis.exerciseKinds({}).kinds.map(({ id }) => ({ kind: id }));
    const all = file("all.json", JSON.stringify({ format: "trellis-exercises/1", exercises }));
    const args = ["exercise", "export", all, "--sheet", "--variants", "20"];
    assert.equal(output(args, { build: "wasm" }), output(args));
    for (const { kind } of exercises)
        assert.equal(
            trellis.question({ exercises: kind, seed: 9 }).key,
            output(["exercise", "key", kind, "--seed", "9"]),
        );
});

test("the library aligns, clusters and predicts as the command does", () => {
    assert.equal(
        trellis.msa({ sequences: example("globins"), format: "fasta" }).text,
        output(["msa", "globins", "--outformat", "afa"]),
    );
    assert.equal(
        trellis.cluster({ sequences: example("distant-globins"), format: "tsv" }).text,
        output(["cluster", "distant-globins"]),
    );
    assert.equal(
        trellis.genes({ genome: example("ecoli-fragment"), format: "gff" }).text,
        output(["genes", "ecoli-fragment"]),
    );
    assert.equal(
        trellis.topology({ sequences: example("membrane-proteins"), three_lines: true }).text,
        output(["topology", "membrane-proteins"]),
    );
    assert.equal(
        trellis.iterate({ query: example("beta-globin"), sequences: example("proteins"), rounds: 2 }).rounds.length,
        2,
    );
});

test("hits and gene models that were stored in their first formats still open", () => {
    assert.match(output(["genes", "ecoli-fragment", "--model", fixture("genes-1.json.gz")]), /\tCDS\t51232\t52422\t/);
    assert.match(readFileSync(fixture("hits-1.json"), "utf8"), /trellis-hits\/1/);
    assert.match(output(["merge", fixture("hits-1.json"), "--tsv"]), /globins4/);
});

test("models and chains that were stored in their first formats still open", () => {
    const [rolls] = JSON.parse(output(["decode", fixture("hmm-1.json"), "-", "--json"], { input: "316664" }));
    assert.ok(Math.abs(Math.exp(rolls.log_likelihood) / 7.304641916e-5 - 1) < 1e-9);
    assert.match(output(["chain", "score", fixture("chain-1.json"), "one-island"]), /\t3000\t-4358\.9570/);
});
