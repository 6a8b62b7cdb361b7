import { recall, remember } from "../autosave.ts";
import { element } from "../bridge.ts";
import { unpackedLink } from "../links.ts";
import { edxHost } from "./edx.ts";
import { frameHost } from "./frame.ts";
import type { Player } from "./player.ts";
import { writeProgress, type Progress } from "./progress.ts";
import { scormHost } from "./scorm.ts";

export interface Assignment {
    exercises: string;
    saved?: string | null;
    seed?: number;
}

/** Where a student's exercises come from, and where the answers and the score go. */
export interface Host {
    /** `play` may be called again, for other exercises or saved answers. */
    start(play: (assignment: Assignment) => Player): void;
    changed(progress: Progress, marked: boolean): void;
    /** Said above the exercises. */
    notice?: string;
}

/** The answers stay in this browser, if it keeps anything. */
export function localHost(assignment: Assignment): Host {
    const key = `trellis-answers:${assignment.seed ?? ""}:${assignment.exercises}`;
    return {
        start: (play) => play({ ...assignment, saved: recall(key) }),
        changed: (progress) => remember(key, writeProgress(progress)),
    };
}

/** Nothing if the page is the workbench. A link is "#x=…", perhaps with "&seed=N"; "#x=" alone waits for a frame's host. */
export function findHost(): Host | undefined {
    if (location.hash === "#edx") return edxHost();
    const link = new URLSearchParams(location.hash.slice(1));
    let exercises = element("exercises", HTMLScriptElement).text;
    if (!exercises && !link.has("x")) return undefined;
    try {
        if (link.get("x")) exercises = new TextDecoder().decode(unpackedLink(link.get("x") ?? ""));
    } catch {
        throw new Error("This link is damaged or cut short. Ask your teacher for it again.");
    }
    const assignment = {
        exercises,
        seed: /^\d{1,9}$/.test(link.get("seed") ?? "") ? Number(link.get("seed")) : undefined,
    };
    return (
        scormHost(assignment) ??
        (window.parent === window ? localHost(assignment) : frameHost(assignment, localHost(assignment)))
    );
}
