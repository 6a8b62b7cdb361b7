import createModule from "trellis/page-module";

import type { App } from "./bridge.ts";

/** The page and its workers share one compiled module. */
export function instantiate(module: WebAssembly.Module, canvas?: HTMLCanvasElement): Promise<App> {
    return new Promise((resolve, reject) => {
        createModule({
            canvas,
            locateFile: (name) => name,
            instantiateWasm(imports, receive) {
                WebAssembly.instantiate(module, imports).then(receive, reject);
                return {};
            },
        }).then(resolve, reject);
    });
}
