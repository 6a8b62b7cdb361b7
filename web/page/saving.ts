import type { Context } from "./bridge.ts";

export function download(name: string, content: Blob): void {
    const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: name });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function base64(bytes: Uint8Array): string {
    return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** At four pixels to each of the figure's, which prints at 384 dpi, or as many as a canvas allows. */
export async function savePng({ app }: Context, name: string, svg: string): Promise<void> {
    // An SVG image cannot use the page's fonts, so it gets copies.
    const face = (family: string, weight: number, font: Uint8Array): string =>
        `@font-face{font-family:"${family}";font-weight:${weight};src:url(data:font/ttf;base64,${base64(font)})}`;
    const fonts =
        face("Source Sans 3", 400, app.fontBytes("regular")) +
        face("Source Sans 3", 600, app.fontBytes("bold")) +
        face("Source Code Pro", 400, app.fontBytes("mono"));
    const image = new Image();
    image.src = URL.createObjectURL(
        new Blob([svg.replace("<title>", `<style>${fonts}</style><title>`)], { type: "image/svg+xml" }),
    );
    await image.decode();
    const scale = Math.min(
        4,
        16_000 / Math.max(image.width, image.height),
        Math.sqrt(6e7 / (image.width * image.height)),
    );
    const canvas = new OffscreenCanvas(image.width * scale, image.height * scale);
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    URL.revokeObjectURL(image.src);
    download(name, await canvas.convertToBlob());
}

export async function copy({ app, wake }: Context, text: string, confirmation: string): Promise<void> {
    try {
        await navigator.clipboard.writeText(text);
        app.say(confirmation, false);
    } catch {
        window.prompt("The browser does not allow copying here. Copy this yourself:", text);
    }
    wake();
}
