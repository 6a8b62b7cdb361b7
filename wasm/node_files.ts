// Runs before the command line's WebAssembly under Node, and reads its input files.

import { closeSync, openSync, readSync } from "node:fs";
import { deflateSync } from "node:zlib";

import { byteReader, type ByteReader } from "./chunks.ts";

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

function* fileChunks(path: string): Generator<Uint8Array> {
    try {
        const file = path === "-" ? 0 : openSync(path, "r");
        const buffer = new Uint8Array(1 << 20);
        for (let count; (count = readSome(file, buffer)) > 0;) yield buffer.subarray(0, count);
        if (path !== "-") closeSync(file);
    } catch (error) {
        // "ENOENT: no such file or directory, open 'x'"
        const cause = /^\w+: (.)(.*?),/.exec((error as Error).message);
        throw cause ? new Error(`${cause[1]?.toUpperCase()}${cause[2]}`) : error;
    }
}

Module.compress = (bytes) => deflateSync(bytes);
Module.openFile = (path) => byteReader(path, fileChunks(path));
