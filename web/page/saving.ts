import type { Context } from "./bridge.ts";

export function download(name: string, content: Blob): void {
    const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: name });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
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
