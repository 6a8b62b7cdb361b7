// Puts what the canvas shows where a screen reader finds it.

import { element, type Item } from "./bridge.ts";

const holding = (tag: string, textContent: string): HTMLElement =>
    Object.assign(document.createElement(tag), { textContent });

function elementsOf(items: Item[]): HTMLElement[] {
    const elements: HTMLElement[] = [];
    for (const { role, label, cells } of items) {
        if (role === "header") elements.push(document.createElement("table"));
        const last = elements.at(-1);
        if ((role === "header" || role === "row") && last instanceof HTMLTableElement)
            last.insertRow().append(...cells.map((cell) => holding(role === "header" && cell ? "th" : "td", cell)));
        else elements.push(holding(role === "heading" ? "h2" : "p", label));
    }
    return elements;
}

/** A live region speaks whenever it is written. */
function say(id: string, text: string): void {
    const region = element(id, HTMLElement);
    if (region.textContent !== text) region.textContent = text;
}

export function transcribe(items: Item[]): void {
    const transcript = element("transcript", HTMLElement);
    const elements = elementsOf(items.filter((item) => item.role !== "control"));
    if (transcript.textContent !== elements.map((each) => each.textContent).join(""))
        transcript.replaceChildren(...elements);
    const alerts = items.filter((item) => item.role === "alert");
    say("alerts", alerts.map((item) => item.label).join(" "));
    // A list's row is named by its cells, which come just before it.
    const focus = items.findLastIndex((item) => item.focused);
    const named = items.slice(items[focus - 1]?.role === "row" ? focus - 1 : focus, focus + 1);
    say(
        "focused",
        named
            .map((item) => item.label)
            .reverse()
            .join(": "),
    );
}
