// Runs before the command line's WebAssembly under Node: it sets up the engine and its threads, and reads input files.

import { closeSync, openSync, readSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { Worker, isMainThread, type WorkerOptions } from "node:worker_threads";
import { zlibSync } from "fflate";

import { byteReader, isGzip, unpacking, type ByteReader, type Filler } from "./chunks.ts";

declare const Module: { openFile?: (path: string) => ByteReader; compress?: (bytes: Uint8Array) => Uint8Array };

function readSome(file: number, buffer: Uint8Array): number {
    for (;;) {
        try {
            return readSync(file, buffer);
        } catch (error) {
            // A pipe that another Node process made does not block.
            if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
        }
    }
}

function fileFiller(path: string): Filler {
    let file: number | undefined;
    let ended = false;
    return (buffer) => {
        if (ended) return 0;
        try {
            const count = readSome((file ??= path === "-" ? 0 : openSync(path, "r")), buffer);
            ended = count === 0;
            if (ended && path !== "-") closeSync(file);
            return count;
        } catch (error) {
            // "ENOENT: no such file or directory, open 'x'"
            const cause = /^\w+: (.)(.*?),/.exec((error as Error).message);
            throw cause ? new Error(`${cause[1]?.toUpperCase()}${cause[2]}`) : error;
        }
    };
}

function* chunksAfter(first: Uint8Array, fill: Filler): Generator<Uint8Array> {
    yield first;
    const buffer = new Uint8Array(1 << 20);
    for (let count; (count = fill(buffer)) > 0;) yield buffer.subarray(0, count);
}

/** A plain file is read straight into the heap, since V8 copies into shared memory slowly. */
function openFile(path: string): ByteReader {
    const raw = fileFiller(path);
    let fill: Filler | undefined;
    return byteReader(path, (buffer) => {
        if (fill) return fill(buffer);
        const first = buffer.subarray(0, raw(buffer));
        fill = isGzip(first) ? unpacking(chunksAfter(first.slice(), raw)) : raw;
        return fill === raw ? first.length : fill(buffer);
    });
}

// A command uses a small part of the module, once. V8's defaults suit a server: they check every function first, and
// optimise so many lukewarm ones that the kernels queue behind them.
if (isMainThread) setFlagsFromString("--wasm-lazy-validation --wasm-tiering-budget=60000000");

// A worker that shares this process's streams makes their pipes non-blocking, and a large write then fails.
class QuietWorker extends Worker {
    constructor(script: string, options: WorkerOptions) {
        super(script, { ...options, stdout: true, stderr: true });
    }
}
Object.assign(globalThis, { Worker: QuietWorker });

Module.compress = (bytes) => zlibSync(bytes);
Module.openFile = openFile;
