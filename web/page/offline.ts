// A service worker: the page comes from the server while there is one, so new versions are seen at once, and else from
// its last copy. Other pages in the same folder are left alone.

interface WorkerEvent extends Event {
    request: Request;
    respondWith(response: Promise<Response>): void;
    waitUntil(work: Promise<unknown>): void;
}

const page = new URL(new URLSearchParams(location.search).get("page") ?? "", location.href).href;
const cache = (): Promise<Cache> => caches.open("trellis");

async function freshOrKept(): Promise<Response> {
    const response = await fetch(page, { cache: "no-cache", redirect: "manual" }).catch(() => Response.error());
    if (response.ok) await (await cache()).put(page, response.clone()).catch(() => undefined);
    return response.ok || response.type === "opaqueredirect"
        ? response
        : ((await (await cache()).match(page)) ?? response);
}

addEventListener("install", (event) => (event as WorkerEvent).waitUntil(freshOrKept()));
addEventListener("fetch", (event) => {
    const { mode, url } = (event as WorkerEvent).request;
    if (mode === "navigate" && url.replace(/[?#].*/, "") === page) (event as WorkerEvent).respondWith(freshOrKept());
});

export {};
