// Stand-ins for the courses that an exercise is put in.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";

import { file, output } from "../interfaces/support.js";

export const packageText = (path) => readFileSync(new URL(`../../node_modules/${path}`, import.meta.url), "utf8");

/** Serves `files` on an origin of their own while `use` runs. */
export async function serving(files, use) {
    const server = createServer((request, response) => {
        const path = request.url.replace(/\?.*/, "");
        const content = files[path];
        response
            .writeHead(content ? 200 : 204, { "content-type": path.endsWith(".js") ? "text/javascript" : "text/html" })
            .end(content);
    });
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    try {
        await use(`http://127.0.0.1:${server.address().port}`, server);
    } finally {
        server.close().closeAllConnections();
    }
}

/** Fills in the key of the variant that the form shows, and checks it. */
export async function answer(frame, set, record = 1) {
    const [, seed] = /Variant (\d+)/.exec(await frame.getByText(/Variant \d+/).textContent());
    const key = JSON.parse(
        output(["exercise", "key", file("set.json", JSON.stringify(set)), "--record", String(record), "--seed", seed]),
    );
    for (const [name, value] of Object.entries(key)) await frame.locator(`input[name="${name}"]`).fill(String(value));
    await frame.getByRole("button", { name: "Check" }).click();
    assert.match(await frame.locator(".status").textContent(), /^100%/);
}

export async function violations(page) {
    await page.evaluate(packageText("axe-core/axe.min.js"));
    const found = await page.evaluate(() => window.axe.run({ runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"] }));
    return found.violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}

/** Runs in the course's page. It is deaf for `delay` ms, sends what it has queued newest first, and makes a new frame after each Submit. */
export function edxCourse({ url, initialState, delay }) {
    let id = 4000;
    let state = initialState;
    let call;
    function show() {
        const frame = Object.assign(document.createElement("iframe"), { src: url, width: 760, height: 900 });
        frame.sandbox = "allow-scripts allow-popups allow-same-origin allow-forms allow-pointer-lock allow-downloads";
        document.body.replaceChildren(frame);
        const { origin } = new URL(url);
        const post = (message) => frame.contentWindow?.postMessage(JSON.stringify(message), origin);
        const replies = new Map();
        let queue = [];
        call = (method, params) =>
            new Promise((resolve) => {
                replies.set(++id, resolve);
                const message = { id, method: `JSInput::${method}`, params };
                if (queue) queue.unshift(message);
                else post(message);
            });
        call("setState", state);
        setTimeout(() => {
            addEventListener("message", (event) => {
                if (event.origin !== origin || event.source !== frame.contentWindow) return;
                const message = JSON.parse(event.data);
                if (message.method !== "JSInput::__ready") return replies.get(message.id)(message.result);
                if (queue && message.params === "ping") post({ method: message.method, params: "pong" });
                queue?.forEach(post);
                queue = undefined;
            });
            frame.contentWindow.postMessage(JSON.stringify({ method: "JSInput::__ready", params: "ping" }), "*");
        }, delay);
    }
    window.submit = async () => {
        const answer = decodeURI(await call("getGrade", ""));
        state = decodeURI(await call("getState", ""));
        show();
        return JSON.stringify({ answer, state });
    };
    show();
}
