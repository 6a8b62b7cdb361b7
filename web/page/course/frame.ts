// The messages between an embedded page and its host: see docs/teaching.md.

import type { Assignment, Host } from "./hosts.ts";
import { scoreOf, writeProgress } from "./progress.ts";

const protocol = "trellis/1";

interface Load {
    protocol?: unknown;
    type?: unknown;
    exercises?: unknown;
    state?: unknown;
    seed?: unknown;
}

/** A host that says nothing leaves the answers to `own`. */
export function frameHost(linked: Assignment, own: Host): Host {
    const post = (type: string, fields: object = {}): void => parent.postMessage({ protocol, type, ...fields }, "*");
    let loaded = false;
    return {
        start(play) {
            addEventListener("message", ({ source, data }: MessageEvent<Load | null>) => {
                if (source !== parent || data?.protocol !== protocol || data.type !== "load") return;
                const { exercises = linked.exercises, state, seed } = data;
                loaded = true;
                play({
                    exercises: typeof exercises === "string" ? exercises : JSON.stringify(exercises),
                    saved: typeof state === "string" ? state : undefined,
                    seed: typeof seed === "number" ? seed >>> 0 : linked.seed,
                });
            });
            new ResizeObserver(() => {
                const height = Math.ceil(document.body.getBoundingClientRect().height);
                post("resize", { height });
                parent.postMessage({ subject: "lti.frameResize", height }, "*");
            }).observe(document.body);
            if (linked.exercises) own.start(play);
            post("ready");
        },
        changed(progress, marked) {
            if (!loaded) own.changed(progress, marked);
            post("state", { state: writeProgress(progress) });
            if (marked)
                post("result", {
                    score: scoreOf(progress),
                    scores: progress.exercises.map(({ score }) => score),
                    seed: progress.seed,
                });
        },
    };
}
