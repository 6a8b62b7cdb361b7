// Serves dist/ to this machine alone, on PORT, or on 8000 or any free port.

import { context } from "esbuild";

const server = await context({});
const { port } = await server.serve({
    servedir: "dist",
    host: "127.0.0.1",
    port: process.env.PORT ? Number(process.env.PORT) : undefined,
});
console.log(`Trellis is at http://localhost:${port}/ (Ctrl+C stops it)`);
