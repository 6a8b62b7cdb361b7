// Made by Emscripten; scripts/bundle.ts says where it is.

declare module "trellis/page-module" {
    export default function create(
        options: import("../../wasm/engine.ts").EngineOptions,
    ): Promise<import("./bridge.ts").App>;
}

declare class FileReaderSync {
    readAsArrayBuffer(blob: Blob): ArrayBuffer;
}
