// The headless module in Chromium, beside what a portal would write itself.
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { folder } from "../tests/support/command.js";
import { host, root } from "../tests/support/host.js";
import { ms, printRaces, printTable, SEED, withChromium } from "./measure.js";

/** These give the page a fine clock. */
const ISOLATED = { "cross-origin-opener-policy": "same-origin", "cross-origin-embedder-policy": "require-corp" };

const JOBS = [
  ...["XML", "JSON"].flatMap((format) =>
    [1000, 10_000].map((count) => [`${format}, ${count.toLocaleString("en")} locks and 1,000 objects, bytes to report`, format === "XML" ? 3 : 2, "bytesToReport", format, count]),
  ),
  ["Loaded, 1,000 stretches against 10,000 locks", 2, "loaded", 10_000, { sequences: 1_000_000 }],
  ["Loaded, against 100,000 locks", 2, "loaded", 100_000, { sequences: 1_000_000 }],
  ["Loaded, against 50,000 stretches on one sequence", 2, "loaded", 2500, { sequences: 1, longest: 0.0001 }],
];

export default async function module() {
  const files = folder();
  cpSync(join(root, "pkg"), join(files, "pkg"), { recursive: true });
  writeFileSync(join(files, "index.html"), '<script type="importmap">{"imports":{"veglas":"./pkg/index.js"}}</script><script type="module" src="race.js"></script>');
  await build({ entryPoints: [join(root, "bench/peers/race.js")], bundle: true, format: "esm", external: ["veglas"], outdir: files });
  const [site, races] = [await host(files, ISOLATED), []];
  const lexing = await withChromium(async (browser) => {
    const inNewPage = async (run, values) => {
      const page = await browser.newPage();
      await page.goto(site.url);
      return page.evaluate(([run, values]) => window[run](...values), [run, [SEED, ...values]]).finally(() => page.close());
    };
    for (const [job, goal, run, ...values] of JOBS) races.push({ job, goal: `${goal}×`, ...(await inNewPage(run, values)) });
    return inNewPage("lexing", [10_000]);
  });
  site.close();
  printRaces("Module in Chromium", races);
  console.log(`The lexer alone passes over the JSON of 10,000 locks in ${ms(lexing)}.\n`);
  printTable(["The first call on a page, loading the wasm included", "Veglås", "The same peer"], races.filter(({ cold }) => cold).map(({ job, cold }) => [job, ...cold.map(ms)]));
}
