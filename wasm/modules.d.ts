// Made by Emscripten; scripts/bundle.ts says where they are.

declare module "trellis/engine-module" {
    export default function create(options: import("./engine.ts").EngineOptions): Promise<import("./engine.ts").Engine>;
}

declare module "trellis/engine-binary" {
    const bytes: Uint8Array;
    export default bytes;
}
