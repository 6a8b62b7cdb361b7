// A workspace leaves the page as a link, or as a file: a zip of workspace.json and the large inputs that it names.

import { unzipSync, Zip, ZipPassThrough } from "fflate";

import type { Context } from "./bridge.ts";
import { packed, unpackedLink } from "./links.ts";
import { copy, download } from "./saving.ts";

const largestArchive = 2_000_000_000;

/** What follows "#w=" in a link to the workspace, or "#f=" in one to a live figure. */
export function packedWorkspace({ app }: Context): string {
    const text = app.workspaceFiles().length > 0 ? undefined : packed(app.workspace());
    if (text === undefined)
        throw new Error("These inputs are too large for a link. Use Export, then Workspace, and send that file.");
    return text;
}

export async function share(context: Context): Promise<void> {
    await copy(
        context,
        `${location.href.replace(/#.*/, "")}#w=${packedWorkspace(context)}`,
        "Copied a link that holds this workspace.",
    );
}

export function openLink({ app, wake }: Context): void {
    if (!/^#[wf]=/.test(location.hash)) return;
    try {
        const workspace = unpackedLink(location.hash.slice(3));
        if (location.hash.startsWith("#f=")) return void app.restore(new TextDecoder().decode(workspace));
        app.open({ name: "the link" }, workspace, "");
    } catch {
        app.say("This link is damaged or cut short. Your own work is unchanged.", true);
    }
    // Else a reload would put the link back over what has been done since.
    history.replaceState(null, "", location.href.replace(/#.*/, ""));
    wake();
}

export async function saveWorkspace({ app, files }: Context): Promise<void> {
    const entries = new Map([["workspace.json", new Blob([app.workspace()])]]);
    for (const key of app.workspaceFiles()) {
        const file = files.get(key);
        if (!file)
            throw new Error(
                `The browser no longer has ${key.slice(key.indexOf("/") + 1)}. Open it again, or clear it.`,
            );
        entries.set(`files/${key}`, file);
    }
    if ([...entries.values()].reduce((size, entry) => size + entry.size, 0) > largestArchive) {
        throw new Error(
            "These inputs are above the 2 GB limit of a workspace file. Clear the largest, and save again.",
        );
    }
    const parts: Blob[] = [];
    const zip = new Zip((_error, bytes) => parts.push(new Blob([bytes])));
    for (const [name, blob] of entries) {
        const entry = new ZipPassThrough(name);
        zip.add(entry);
        const size = 1 << 21;
        for (let first = 0; first < blob.size; first += size)
            entry.push(new Uint8Array(await blob.slice(first, first + size).arrayBuffer()));
        entry.push(new Uint8Array(), true);
    }
    zip.end();
    download("workspace.trellis", new Blob(parts));
}

export async function openWorkspaceArchive({ app, files, wake }: Context, archive: Blob, name: string): Promise<void> {
    let room = largestArchive;
    const entries = unzipSync(new Uint8Array(await archive.arrayBuffer()), {
        filter: (entry) => (room -= entry.originalSize) >= 0,
    });
    const workspace = entries["workspace.json"];
    if (!workspace || room < 0) throw new Error("this is not a Trellis workspace, or it unpacks to more than 2 GB");
    for (const [path, bytes] of Object.entries(entries)) {
        if (path.startsWith("files/")) files.set(path.slice("files/".length), new Blob([bytes]));
    }
    app.open({ name }, workspace, "");
    wake();
}
