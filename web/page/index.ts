// One script serves as the page and, from a Blob, as its workers.

import { runPage } from "./main.ts";
import { runWorker } from "./worker.ts";

if (typeof document === "undefined") runWorker();
else runPage(document.currentScript?.textContent ?? "");
