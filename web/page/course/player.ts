import type { Exercise, ExerciseSet, MarkResult } from "trellis/types";

import { messageOf } from "../../../wasm/chunks.ts";
import type { Engine } from "../../../wasm/engine.ts";
import { button, make, row } from "./dom.ts";
import { ask } from "./engine.ts";
import { freshProgress, readProgress, scoreOf, type Attempted, type Progress } from "./progress.ts";

export interface PlayerOptions {
    /** A file of exercises, or the id of a kind. */
    exercises: string;
    saved?: string | null;
    seed?: number;
    /** Nothing depends on the score, so the student may start again with other numbers. */
    practice?: boolean;
    changed?: (progress: Progress, marked: boolean) => void;
    openWorkbench: (fields: string) => void;
}

const percent = (score: number): string => `${Math.floor(100 * score + 1e-9)}%`;
const verdictWords = { right: "right", follows: "follows", wrong: "wrong", unreadable: "unreadable", empty: "empty" };

/** A set of exercises as a form. The engine writes the questions, with all text escaped, and marks them. */
export class Player {
    readonly element = make("div", { className: "player" });
    readonly #engine: Engine;
    readonly #options: PlayerOptions;
    readonly #set: ExerciseSet;
    readonly #list = make("div", { className: "row" });
    progress: Progress;

    constructor(engine: Engine, options: PlayerOptions) {
        this.#engine = engine;
        this.#options = options;
        this.#set = ask(engine, "exercises", { exercises: options.exercises }).set;
        const count = this.#set.exercises.length;
        this.progress = readProgress(options.saved, count) ?? freshProgress(count, options.seed);
        this.#show(false);
        // The variant must outlast a reload, even if the student works on paper.
        if (!options.saved) options.changed?.(this.progress, false);
    }

    get title(): string {
        return this.#set.title || "Exercises";
    }

    /** How the engine marks what stands in each exercise now. */
    markAll(): MarkResult[] {
        return this.progress.exercises.map((_, index) => this.#mark(index, this.#form(index)));
    }

    #variant(index: number): { exercises: string; index: number; seed: number } {
        return { exercises: this.#options.exercises, index, seed: this.progress.seed };
    }

    #form(index: number, html = ask(this.#engine, "question", this.#variant(index)).html): HTMLFormElement {
        const form = make("form", { innerHTML: html });
        form.querySelectorAll("input").forEach(
            (input, box) => (input.value = this.progress.exercises[index]?.answers[box] ?? ""),
        );
        return form;
    }

    #mark(index: number, form: HTMLFormElement): MarkResult {
        const answers = Object.fromEntries(
            [...form.querySelectorAll("input")].map(({ name, value }) => [name, value.replace(/\p{Cs}/gu, "")]),
        );
        return ask(this.#engine, "mark", { ...this.#variant(index), answers: JSON.stringify(answers) });
    }

    /** Takes every filled box to be right, so that the first fault is the first empty one. */
    #markAsIfRight(index: number, inputs: HTMLInputElement[]): MarkResult {
        const key = JSON.parse(ask(this.#engine, "question", this.#variant(index)).key) as Record<string, unknown>;
        const filled = inputs.filter(({ value }) => value.trim() !== "");
        const answers = filled.length < inputs.length ? filled.map(({ name }) => [name, key[name]]) : [];
        return ask(this.#engine, "mark", {
            ...this.#variant(index),
            answers: JSON.stringify(Object.fromEntries(answers)),
        });
    }

    #go(index: number): void {
        this.progress.current = index;
        this.#show(true);
        this.#options.changed?.(this.progress, false);
    }

    #showList(): void {
        const { exercises, current } = this.progress;
        const buttons = exercises.map(({ attempts, score }, index) =>
            Object.assign(
                button(`Exercise ${index + 1}${attempts > 0 ? `: ${percent(score)}` : ""}`, () => this.#go(index)),
                { ariaCurrent: String(index === current) },
            ),
        );
        this.#list.replaceChildren(
            ...(exercises.length > 1
                ? [...buttons, make("span", {}, `In all: ${percent(scoreOf(this.progress))}`)]
                : []),
        );
    }

    #show(takesFocus: boolean): void {
        const index = this.progress.current;
        const [exercise, attempted] = [this.#set.exercises[index], this.progress.exercises[index]];
        if (!exercise || !attempted) return;
        this.#showList();
        const heading = make("h2", { tabIndex: -1 }, `Exercise ${index + 1}`);
        try {
            const { title, html, workspace } = ask(this.#engine, "question", this.#variant(index));
            heading.textContent = title;
            const form = this.#form(index, html);
            if (workspace)
                form.querySelector(".given")?.append(
                    button("Open it in the workbench", () => this.#options.openWorkbench(workspace)),
                );
            this.element.replaceChildren(this.#list, heading, form, ...this.#wire(form, exercise, attempted));
        } catch (error) {
            this.element.replaceChildren(
                this.#list,
                heading,
                make("p", { className: "error", role: "alert" }, `This exercise cannot be shown: ${messageOf(error)}.`),
            );
        }
        if (takesFocus) heading.focus();
    }

    #wire(form: HTMLFormElement, exercise: Exercise, attempted: Attempted): HTMLElement[] {
        const index = this.progress.current;
        const inputs = [...form.querySelectorAll("input")];
        const status = make("p", { role: "status", className: "status" });
        const help = make("div", { className: "help", ariaLive: "polite" });
        const left = make("span", { className: "note" });
        const isOver = (): boolean =>
            attempted.closed || (exercise.attempts > 0 && attempted.attempts >= exercise.attempts);

        const showMarks = (result?: MarkResult): void => {
            form.querySelectorAll(".verdict").forEach((old) => old.remove());
            for (const input of inputs) {
                const verdict = result?.blanks.find(({ id }) => id === input.name)?.verdict;
                input.ariaInvalid = String(verdict !== undefined && verdict !== "right" && verdict !== "follows");
                input.readOnly = isOver();
                if (verdict) input.after(make("span", { className: `verdict ${verdict}` }, verdictWords[verdict]));
            }
            if (result) status.textContent = `${percent(result.score)}. ${result.feedback}`;
            check.disabled = isOver();
            solution.hidden = !exercise.solution || (exercise.attempts > 0 && !isOver() && attempted.score < 1);
            const attempts =
                exercise.attempts > 0
                    ? `Attempts left: ${attempted.closed ? 0 : Math.max(0, exercise.attempts - attempted.attempts)}. `
                    : "";
            left.textContent = `${attempts}${attempted.attempts > 1 ? `Your best, ${percent(attempted.score)}, counts. ` : ""}Variant ${exercise.seed ?? this.progress.seed}.`;
        };
        // Without form submission, which a sandboxed frame forbids.
        const check = button(
            "Check",
            () => {
                const result = this.#mark(index, form);
                const unread = result.blanks.find(({ verdict }) => verdict === "unreadable");
                if (unread || inputs.every(({ value }) => value.trim() === "")) {
                    const input = inputs.find(({ name }) => name === unread?.id) ?? inputs[0];
                    const cause =
                        input?.className === "words"
                            ? result.feedback
                            : `"${input?.value}" cannot be read as a number.`;
                    status.textContent = `${unread ? cause : "Nothing is filled in yet."} That was not counted as an attempt.`;
                    return input?.focus();
                }
                Object.assign(attempted, {
                    attempts: attempted.attempts + 1,
                    score: Math.max(attempted.score, result.score),
                    marked: true,
                });
                help.replaceChildren();
                showMarks(result);
                this.#showList();
                this.#options.changed?.(this.progress, true);
            },
            "primary",
        );
        // The hint is for the first box that is empty, or that has been marked wrong: it must not do the marking.
        const hint = button("Hint", () => {
            const result = attempted.marked ? this.#mark(index, form) : this.#markAsIfRight(index, inputs);
            help.innerHTML = result.hint || "<p>Nothing is left to put right.</p>";
        });
        const solution = button("Finish and see the solution", () => {
            attempted.closed = true;
            help.innerHTML = this.#mark(index, form).solution;
            showMarks(this.#mark(index, form));
            this.#options.changed?.(this.progress, false);
        });
        hint.hidden = !exercise.hints;
        const again = button("Other numbers", () => {
            this.progress = { ...freshProgress(this.progress.exercises.length), current: index };
            this.#go(index);
        });
        again.hidden = !this.#options.practice;
        form.onsubmit = (event) => event.preventDefault();
        form.onkeydown = (event) => {
            if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
            event.preventDefault();
            (inputs[inputs.indexOf(event.target) + 1] ?? check).focus();
        };
        form.oninput = () => {
            Object.assign(attempted, { answers: inputs.map(({ value }) => value), marked: false });
            this.#options.changed?.(this.progress, false);
        };
        showMarks(attempted.marked ? this.#mark(index, form) : undefined);
        return [row(check, hint, solution, again, left), status, help];
    }
}
