// Rosalind's conventions: equal start probabilities, which training leaves alone, and rows used as written.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { load } from "../../dist/trellis.js";
import { data, needsData } from "./support.js";

const trellis = await load();
const words = (line) => line.trim().split(/\s+/);
const parts = (name) =>
    readFileSync(data(`rosalind/${name}.txt`), "utf8")
        .split(/^-{8}$/m)
        .map((part) => part.trim());
const numbers = (table) =>
    table
        .split("\n")
        .slice(1)
        .map((line) =>
            words(line)
                .map(Number)
                .filter((value) => !Number.isNaN(value)),
        );

function model(alphabet, states, transitions, emissions) {
    const [symbols, names] = [words(alphabet), words(states)];
    const row = (keys, table, k) =>
        Object.fromEntries(keys.map((key, i) => [key, table ? numbers(table)[k][i] : 1 / keys.length]));
    const listed = names.map((name, k) => ({
        name,
        start: 1 / names.length,
        to: row(names, transitions, k),
        emit: row(symbols, emissions, k),
    }));
    return JSON.stringify({ format: "trellis-hmm/1", rescale: false, alphabet: symbols, states: listed });
}

function assertClose(found, expected, margin) {
    assert.equal(found.length, expected.length);
    found.forEach((value, i) => assert.ok(Math.abs(value - expected[i]) <= margin, `${value} is not ${expected[i]}`));
}

const assertProbability = (nats, [expected]) => assertClose([nats], [Math.log(Number(expected))], 1e-9);

function assertModel(trained, expected) {
    const { alphabet, states } = JSON.parse(trained);
    const value = (entry = 0) =>
        String(entry)
            .split("/")
            .map(Number)
            .reduce((top, bottom) => top / bottom);
    const rows = [
        ...states.map((state) => states.map(({ name }) => state.to[name])),
        ...states.map((state) => alphabet.map((symbol) => state.emit[symbol])),
    ];
    assertClose(
        rows.flat().map((entry) => value(entry)),
        expected.flatMap(numbers).flat(),
        0.00051,
    );
}

const training =
    (method) =>
    ([iterations, sequences, ...rest], expected) =>
        assertModel(
            trellis.train({
                model: model(...rest),
                sequences,
                method,
                iterations: Number(iterations),
                freeze_start: true,
            }).model,
            expected,
        );

const problems = {
    a: ([states, names, transitions], expected) =>
        assertProbability(
            trellis.path({ model: model("x", names, transitions), sequences: "x".repeat(states.length), states })
                .log_transitions,
            expected,
        ),
    b: ([sequences, alphabet, states, names, emissions], expected) =>
        assertProbability(
            trellis.path({ model: model(alphabet, names, null, emissions), sequences, states }).log_emissions,
            expected,
        ),
    c: ([sequences, ...rest], [expected]) =>
        assert.equal(trellis.path({ model: model(...rest), sequences }).best_states, expected),
    d: ([sequences, ...rest], expected) =>
        assertProbability(trellis.decode({ model: model(...rest), sequences }).sequences[0].log_likelihood, expected),
    h: ([sequences, alphabet, known_labels, names], expected) =>
        assertModel(trellis.train({ model: model(alphabet, names), sequences, known_labels }).model, expected),
    i: training("viterbi"),
    j: ([sequences, ...rest], [expected]) =>
        assertClose(
            trellis.decode({ model: model(...rest), sequences, posteriors: true }).sequences[0].posteriors,
            numbers(expected).flat(),
            0.000051,
        ),
    k: training("baum_welch"),
};

for (const [letter, check] of Object.entries(problems)) {
    test(`Rosalind BA10${letter.toUpperCase()}`, needsData, () =>
        check(parts(`ba10${letter}.in`), parts(`ba10${letter}.out`)),
    );
}

/** A profile problem's input: the settings, the alphabet and the rows come last. */
function profileSource(name) {
    const [settings, letters, profile] = parts(`${name}.in`).slice(-3);
    const [threshold, pseudocount = 0] = words(settings).map(Number);
    return { profile, letters, threshold, pseudocount, convention: "rosalind" };
}

for (const name of ["ba10e", "ba10f"]) {
    test(`Rosalind ${name}: a profile's transitions and emissions`, needsData, () => {
        const { nats } = trellis.profiles(profileSource(name)).profiles[0];
        const [transitions, emissions] = parts(`${name}.out`).map(numbers);
        const width = nats.letters.length;
        const chances = (values, first, count) => [...values.subarray(first, first + count)].map(Math.exp);
        // Rosalind lists S, I0, M1, D1, I1 and so on, and then E.
        const index = (state, node) => (node === 0 ? [0, 1][state] : 3 * node + [-1, 1, 0][state]);
        for (let node = 0; node <= nats.length; node++) {
            for (const from of node === 0 ? [0, 1] : [0, 1, 2]) {
                const row = transitions[index(from, node)];
                const expected = [row[index(0, node + 1)], row[index(1, node)], row[index(2, node + 1)] ?? 0];
                assertClose(chances(nats.moves, 9 * node + 3 * from, 3), expected, 0.00051);
            }
            assertClose(chances(nats.matches, width * node, width), emissions[index(0, node)], 0.00051);
            assertClose(chances(nats.inserts, width * node, width), emissions[index(1, node)], 0.00051);
        }
    });
}

test("Rosalind ba10g: the best path through a profile", needsData, () => {
    const { path } = trellis.decodeProfile({ ...profileSource("ba10g"), sequences: parts("ba10g.in")[0] });
    assert.equal(path, parts("ba10g.out")[0]);
});
