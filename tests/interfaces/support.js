import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const root = join(import.meta.dirname, "../..");
export const commands = {
    native: [join(root, "build/native/trellis")],
    wasm: [process.execPath, join(root, "build/wasm/trellis.cjs")],
};

export const scratch = mkdtempSync(join(tmpdir(), "trellis-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export function file(name, content) {
    writeFileSync(join(scratch, name), content);
    return join(scratch, name);
}

export function trellis(args, { build = "native", input } = {}) {
    const [program, ...before] = commands[build];
    return spawnSync(program, [...before, ...args], { input, encoding: "utf8", maxBuffer: 1 << 30, cwd: scratch });
}

/** The output of a command that must succeed. */
export function output(args, options) {
    const { status, stdout, stderr } = trellis(args, options);
    if (status !== 0) throw new Error(`trellis ${args.join(" ")} failed: ${stderr}`);
    return stdout;
}

/** Public data sets that are too large to ship. */
export const dataFolder = process.env.TRELLIS_DATA ?? join(root, "../shared/data");
export const data = (path) => join(dataFolder, path);
export const needsData = { skip: !existsSync(dataFolder) && "no comparison data: set TRELLIS_DATA" };
