import { Gunzip } from "fflate";

/** Fills the buffer with the next bytes and returns their number, 0 at the end, or why it failed. */
export type ByteReader = (buffer: Uint8Array) => number | string;

export function isGzip(bytes: Uint8Array): boolean {
    return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

export function* pieces(bytes: Uint8Array, size: number): Generator<Uint8Array> {
    for (let first = 0; first < bytes.length; first += size) yield bytes.subarray(first, first + size);
}

/** Unpacks gzip as it goes. Unlike DecompressionStream, this needs no await and reads the many members of bgzip. */
export function* unpacked(chunks: Iterable<Uint8Array>): Generator<Uint8Array> {
    const ready: Uint8Array[] = [];
    let gunzip: Gunzip | null | undefined;
    const push = (bytes: Uint8Array, last: boolean): Uint8Array[] => {
        try {
            gunzip?.push(bytes, last);
        } catch {
            throw new Error("the gzip data are damaged or cut short");
        }
        return ready.splice(0);
    };
    for (const chunk of chunks) {
        if (gunzip === undefined) gunzip = isGzip(chunk) ? new Gunzip((bytes) => ready.push(bytes)) : null;
        if (gunzip === null) yield chunk;
        else for (const piece of pieces(chunk, 1 << 16)) yield* push(piece, false);
    }
    yield* push(new Uint8Array(), true);
}

export function messageOf(error: unknown): string {
    return error instanceof Error ? error.message : String(error);
}

/** As ByteReader, but it throws. */
export type Filler = (buffer: Uint8Array) => number;

export function unpacking(chunks: Iterable<Uint8Array>): Filler {
    const source = unpacked(chunks);
    let unread: Uint8Array = new Uint8Array();
    return (buffer) => {
        while (unread.length === 0) {
            const next = source.next();
            if (next.done) return 0;
            unread = next.value;
        }
        const count = Math.min(buffer.length, unread.length);
        buffer.set(unread.subarray(0, count));
        unread = unread.subarray(count);
        return count;
    };
}

export function byteReader(name: string, fill: Filler): ByteReader {
    return (buffer) => {
        try {
            return fill(buffer);
        } catch (error) {
            return `${name}: ${messageOf(error)}`;
        }
    };
}
