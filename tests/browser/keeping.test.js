import { readFileSync } from "node:fs";

import { output } from "../interfaces/support.js";
import { pageTest, pageUrl, Workbench } from "./workbench.js";

const genome = output(["sample", "cpg", "--length", "400000"]);

async function reload(bench) {
    await bench.page.reload();
    await bench.settle();
}

pageTest("work survives a reload, large inputs included", async (bench) => {
    await bench.type("Sequence", "316664");
    await reload(bench);
    await bench.expect("forward: −9.52441544");
    await bench.drop("genome.fa", genome);
    await bench.page.waitForTimeout(1000);
    await reload(bench);
    await bench.expect("sample: 400,000 symbols");
});

pageTest(
    "the page works where storage is denied, and says so",
    async (bench) => {
        await bench.type("Sequence", "316664");
        await bench.expect("forward: −9.52441544");
        await bench.page.waitForTimeout(400);
        await bench.expect("will not keep your work");
    },
    {
        prepare: () => {
            for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
                Object.defineProperty(window, name, {
                    get() {
                        throw new DOMException("denied", "SecurityError");
                    },
                });
            }
        },
    },
);

pageTest(
    "a link carries the workspace, and a damaged one changes nothing",
    async (bench, browser) => {
        await bench.click("Pair tab");
        await bench.choose("Example", "GATTACA and GCTCAG");
        await bench.click("Alignment tab");
        await bench.click("Share");
        const link = await bench.page.evaluate(() => navigator.clipboard.readText());
        const other = await Workbench.open(browser, { url: link });
        await other.expect("P(x, y): 3.754788e-11");
        await other.page.goto(link.slice(0, -40));
        await other.expect(/link is damaged|not valid JSON/);
        await other.expect("P(x, y): 3.754788e-11");
        await other.page.context().close();
    },
    { permissions: ["clipboard-read", "clipboard-write"] },
);

pageTest("a workspace file holds what a link cannot", async (bench, browser) => {
    await bench.drop("genome.fa", genome);
    await bench.click("Share");
    await bench.expect("too large for a link");
    const other = await Workbench.open(browser);
    await other.drop("workspace.trellis", await bench.exported("Workspace, with all inputs"));
    await other.expect("sample: 400,000 symbols");
    await other.page.context().close();
});

pageTest("the stored workspace and link of format 1 open", async (bench) => {
    const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url));
    await bench.drop("workspace-1.trellis", fixture("workspace-1.trellis"));
    await bench.expect("forward: −9.52441544");
    await bench.page.goto(pageUrl + String(fixture("link-1.txt")).trim());
    await bench.expect("P(x, y): 3.754788e-11");
});
