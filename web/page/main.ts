import { zlibSync } from "fflate";

import { messageOf } from "../../wasm/chunks.ts";
import { Autosave, recall, remember } from "./autosave.ts";
import { element, type App, type Context, type Page } from "./bridge.ts";
import { Fields } from "./fields.ts";
import { Frames } from "./frames.ts";
import { listenForInput } from "./input.ts";
import { instantiate } from "./instantiate.ts";
import { chooseFiles, listenForFiles } from "./opening.ts";
import { copy, download } from "./saving.ts";
import { Workers } from "./workers.ts";
import { openLink, saveWorkspace, share } from "./workspace.ts";

const themeKey = "trellis-theme";

async function embeddedModule(): Promise<WebAssembly.Module> {
    const binary = atob(element("engine", HTMLScriptElement).text);
    const bytes = new Uint8Array(binary.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
    const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    return WebAssembly.compile(await new Response(unpacked).arrayBuffer()).catch(() => {
        throw new Error(
            "This browser lacks WebAssembly SIMD. Trellis needs Chrome 95, Firefox 113, Safari 16.4 or later.",
        );
    });
}

function addFonts(app: App): void {
    document.fonts.add(new FontFace("Source Sans 3", app.fontBytes("regular")));
    document.fonts.add(new FontFace("Source Code Pro", app.fontBytes("mono")));
}

function setTheme({ app, wake }: Context): void {
    const dark =
        (recall(themeKey) ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light")) === "dark";
    applyTheme(app, dark);
    wake();
}

function applyTheme(app: App, dark: boolean): void {
    document.documentElement.classList.toggle("dark", dark);
    app.setDark(dark);
}

function pageFor(context: Context, workers: Workers, autosave: Autosave): Page {
    const { app, attempt } = context;
    const fields = new Fields(context);
    return {
        showFields: (shown, covers) => fields.show(shown, covers),
        submit: (id, lane, interrupts, operation, request) =>
            workers.submit(lane, {
                id,
                operation,
                request,
                interrupts,
                finish: ({ result, error }) => app.deliver(id, result, error ?? ""),
            }),
        withdraw: (id) => workers.withdraw(id),
        cancel: () => workers.cancel(),
        cores: () => navigator.hardwareConcurrency,
        saveOutput: (id, lane, operation, request, fileName) =>
            workers.submit(lane, {
                id,
                operation,
                request,
                interrupts: false,
                finish({ output, error }) {
                    if (output && error === undefined) download(fileName, output);
                    else app.say(error ?? "", true);
                    setTimeout(() => workers.retire("export"));
                },
            }),
        save: (fileName, bytes) => download(fileName, new Blob([bytes.slice()])),
        compress: (bytes) => zlibSync(bytes, { level: 3 }),
        saveWorkspace: () => attempt(saveWorkspace(context)),
        share: () => attempt(share(context)),
        copy: (text, confirmation) => attempt(copy(context, text, confirmation)),
        chooseFiles,
        documentChanged: () => autosave.changed(),
        chooseTheme(dark) {
            remember(themeKey, dark ? "dark" : "light");
            queueMicrotask(() => applyTheme(app, dark));
            context.wake();
        },
        showAbout: () => element("about", HTMLDialogElement).showModal(),
    };
}

async function start(source: string): Promise<void> {
    const canvas = element("workbench", HTMLCanvasElement);
    const module = await embeddedModule();
    const app = await instantiate(module, canvas);
    let frames: Frames | undefined = undefined;
    const context: Context = {
        app,
        files: new Map(),
        wake: () => frames?.wake(),
        attempt: (task) =>
            void task.catch((error: unknown) => {
                app.say(messageOf(error), true);
                context.wake();
            }),
    };
    const workers = new Workers(context, module, source);
    const autosave = new Autosave(context);
    if (!app.start(pageFor(context, workers, autosave))) {
        throw new Error("This browser has WebGL2 switched off or lacks it. Trellis needs it to draw.");
    }
    addFonts(app);
    setTheme(context);
    await autosave.restore();
    openLink(context);

    const started = (frames = new Frames(app, canvas));
    listenForInput(context, canvas);
    listenForFiles(context);
    addEventListener("hashchange", () => openLink(context));
    matchMedia("(prefers-color-scheme: dark)").onchange = () => setTheme(context);
    element("notice", HTMLElement).hidden = true;
    started.wake();
    // For tests, and for scripts that drive the page.
    Object.assign(window, {
        trellis: { items: () => app.items(), frames: () => started.count, idle: () => started.idle && !workers.busy },
    });
}

export function runPage(source: string): void {
    start(source).catch((error: unknown) => (element("notice", HTMLElement).textContent = messageOf(error)));
}
