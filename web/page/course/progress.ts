// A student's saved answers: "trellis-answers/1". Add fields, but do not rename or drop any.

import { packed, unpackedLink } from "../links.ts";

export interface Attempted {
    /** In the order of the form's boxes. */
    answers: string[];
    attempts: number;
    /** The best so far. */
    score: number;
    /** The answers have not changed since they were marked. */
    marked: boolean;
    /** The solution has been seen. */
    closed: boolean;
}

export interface Progress {
    format: "trellis-answers/1";
    seed: number;
    current: number;
    exercises: Attempted[];
}

const within = (value: unknown, most: number): number =>
    typeof value === "number" && value >= 0 && value <= most ? value : 0;

export function freshProgress(count: number, seed = 1 + Math.floor(Math.random() * 999_999)): Progress {
    const exercises = Array.from({ length: count }, () => ({
        answers: [],
        attempts: 0,
        score: 0,
        marked: false,
        closed: false,
    }));
    return { format: "trellis-answers/1", seed, current: 0, exercises };
}

/** ASCII of at most `room` characters. Where that is too little, marked answers give way first; scores never do. */
export function writeProgress(progress: Progress, room = Infinity): string {
    const kept = structuredClone(progress);
    const spare = kept.exercises
        .filter((_, index) => index !== kept.current)
        .sort((a, b) => Number(b.marked) - Number(a.marked));
    for (;;) {
        const text = packed(JSON.stringify(kept));
        const next = spare.shift();
        if (!next || (text !== undefined && text.length <= room)) return text ?? "";
        Object.assign(next, { answers: [], marked: false });
    }
}

/** Nothing if the text is damaged, or of another format. */
export function readProgress(text: string | null | undefined, count: number): Progress | undefined {
    try {
        const saved = JSON.parse(new TextDecoder().decode(unpackedLink(text ?? ""))) as Progress;
        if (saved.format !== "trellis-answers/1") return undefined;
        const progress = freshProgress(count, Math.floor(within(saved.seed, 2 ** 32 - 1)));
        progress.current = Math.floor(within(saved.current, count - 1));
        saved.exercises.slice(0, count).forEach(({ answers, attempts, score, marked, closed }, index) => {
            progress.exercises[index] = {
                answers: answers.map(String),
                attempts: within(attempts, 1e9),
                score: within(score, 1),
                marked: !!marked,
                closed: !!closed,
            };
        });
        return progress;
    } catch {
        return undefined;
    }
}

export function scoreOf({ exercises }: Progress): number {
    return exercises.reduce((sum, { score }) => sum + score, 0) / exercises.length;
}
