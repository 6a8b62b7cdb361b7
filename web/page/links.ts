import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";

const longestLink = 32_000;
const longestUnpacked = 4_000_000;

/** Deflated, in base64url; nothing if that is too long for a link. */
export function packed(text: string): string | undefined {
    const letters = btoa(strFromU8(deflateSync(strToU8(text), { level: 9 }), true))
        .replaceAll("+", "-")
        .replaceAll("/", "_")
        .replaceAll("=", "");
    return letters.length > longestLink ? undefined : letters;
}

/** Throws if the letters are damaged. */
export function unpackedLink(letters: string): Uint8Array {
    const bytes = strToU8(atob(letters.slice(0, longestLink).replaceAll("-", "+").replaceAll("_", "/")), true);
    return inflateSync(bytes, { out: new Uint8Array(longestUnpacked) });
}
