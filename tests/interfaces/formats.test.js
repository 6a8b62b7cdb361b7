// Real files of every format, as they are and as people's editors save them.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";

import { load } from "../../dist/trellis.js";
import { data, needsData } from "./support.js";

const trellis = await load();
const fieldOf = { total_residues: "residues", width: "columns", match_columns: "match_columns" };

// The known width is hmmbuild's, which counts columns without any letter that its own -O leaves out.
const padding = { "easel_selex.good.3": 12 };

const savings = {
    "as it is": (text) => text,
    CRLF: (text) => text.replaceAll("\n", "\r\n"),
    CR: (text) => text.replaceAll("\n", "\r"),
    BOM: (text) => `\uFEFF${text}`,
    "blank lines": (text) => `\n\n${text.replaceAll("\n>", "\n\n>")}\n\n`,
    "no final line break": (text) => text.trimEnd(),
    gzip: (text) => gzipSync(text),
    // In A2M and A3M, case has a meaning.
    "lower case": (text, name) =>
        /a[23]m/.test(name) ? text : text.replace(/^[A-Z*.-]{20,}$/gm, (line) => line.toLowerCase()),
};

test("each file of each format has its known counts", needsData, () => {
    const faults = [];
    for (const format of readdirSync(data("formats"))) {
        const [header, ...rows] = readFileSync(data(`formats/${format}/expected.tsv`), "utf8")
            .trim()
            .split("\n")
            .map((line) => line.split("\t"));
        for (const [name, records, size] of rows) {
            const bytes = readFileSync(data(`formats/${format}/${name}`));
            const text = String(name.endsWith(".gz") ? gunzipSync(bytes) : bytes).replaceAll("\r\n", "\n");
            for (const [saving, saved] of Object.entries(savings)) {
                try {
                    const info = trellis.info({ file: { name, data: saved(text, name) } });
                    assert.equal(
                        `${info.records} ${info[fieldOf[header[2]]]}`,
                        `${records} ${size - (padding[name] ?? 0)}`,
                    );
                } catch (error) {
                    faults.push(`${format}/${name}, ${saving}: ${error.message.replace(/\s+/g, " ")}`);
                }
            }
        }
    }
    assert.deepEqual(faults, []);
});
