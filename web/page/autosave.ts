// The document goes to session storage, so that each tab reloads its own, and to local storage for the next visit.
// Large inputs go to IndexedDB. Any of these may be denied or full; the page then works without.

import { createStore, del, entries, get, set } from "idb-keyval";

import type { Context } from "./bridge.ts";

interface StoredFile {
    blob: Blob;
    stored: number;
}

const workspaceKey = "trellis-workspace";
const unusedFileLife = 7 * 24 * 3600 * 1000; // another tab may still want it
const storages = [() => sessionStorage, () => localStorage];

export function recall(key: string): string | null {
    try {
        return sessionStorage.getItem(key) ?? localStorage.getItem(key);
    } catch {
        return null;
    }
}

export function remember(key: string, value: string): boolean {
    try {
        for (const storage of storages) storage().setItem(key, value);
        return true;
    } catch {
        return false;
    }
}

export class Autosave {
    readonly #context: Context;
    readonly #stored = new Set<string>();
    #store: ReturnType<typeof createStore> | undefined;
    #timer: ReturnType<typeof setTimeout> | undefined;
    #saved = "";
    #warned = false;

    constructor(context: Context) {
        this.#context = context;
        addEventListener("pagehide", () => this.#save());
    }

    async restore(): Promise<void> {
        const { app, files } = this.#context;
        const saved = recall(workspaceKey);
        // One that cannot be read, perhaps from a later release, is set aside rather than overwritten.
        if (saved !== null && !app.restore(saved)) remember(`${workspaceKey}-unread`, saved);
        this.#saved = app.workspace();
        for (const key of app.workspaceFiles()) {
            const file = await this.#withFiles((store) => get<StoredFile>(key, store));
            if (!file) continue;
            files.set(key, file.blob);
            this.#stored.add(key);
        }
    }

    changed(): void {
        clearTimeout(this.#timer);
        this.#timer = setTimeout(() => this.#save(), 300);
    }

    #save(): void {
        const { app, files } = this.#context;
        const workspace = app.workspace();
        if (workspace === this.#saved) return;
        if (remember(workspaceKey, workspace)) this.#saved = workspace;
        else this.#warn();
        const used = app.workspaceFiles();
        for (const key of used.filter((key) => files.has(key) && !this.#stored.has(key))) {
            this.#stored.add(key);
            void this.#withFiles(async (store) => {
                for (const [old, file] of await entries<string, StoredFile>(store)) {
                    const ours = this.#stored.has(old);
                    if (used.includes(old) || (!ours && Date.now() - file.stored < unusedFileLife)) continue;
                    this.#stored.delete(old);
                    await del(old, store);
                }
                await set(key, { blob: files.get(key), stored: Date.now() }, store);
            });
        }
    }

    async #withFiles<T>(task: (store: ReturnType<typeof createStore>) => Promise<T>): Promise<T | undefined> {
        try {
            return await task((this.#store ??= createStore("trellis", "files")));
        } catch {
            this.#warn();
            return undefined;
        }
    }

    #warn(): void {
        if (!this.#warned)
            this.#context.app.say(
                "This browser will not keep your work after a reload. Use Export, then Workspace, to save it.",
                false,
            );
        this.#warned = true;
        this.#context.wake();
    }
}
