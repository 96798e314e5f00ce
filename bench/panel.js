// The panel, from the user's action to the painted frame.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { host, root } from "../tests/support/host.js";
import { catalogue, road } from "./data.js";
import { ms, printTable, repeat, SEED, withChromium } from "./measure.js";
import { open, timed } from "./stopwatch.js";

/** Between two drops, as a hand needs. */
const USER_PAUSE_MS = 500;

const file = (name, value) => [name, JSON.stringify(value)];

async function dropToVerdict(browser, url, evidence, changeSet) {
  return repeat(7, async () => {
    const page = await open(browser, url);
    await timed(page, "drop", evidence, ".entries");
    await page.waitForTimeout(USER_PAUSE_MS);
    const time = await timed(page, "drop", [changeSet], "[part=verdict]");
    await page.close();
    return time;
  });
}

async function editLock(browser, url, evidence) {
  const page = await open(browser, url);
  await timed(page, "drop", evidence, ".entries");
  await page.getByRole("button", { name: "Compose a lock" }).click();
  await page.getByLabel("Object type").fill("105");
  await page.keyboard.press("Enter");
  const stretches = (nth) => [1, 2, 3].map((n) => `0.1-0.9@${100 + nth * 3 + n}`).join("\n");
  const time = await repeat(31, (nth) => timed(page, "type", "textarea", stretches(nth), ".result"));
  await page.close();
  return time;
}

/** From navigation to the paint of the first text, with nothing cached. */
async function firstPaints(browser, panelUrl) {
  const folder = join(root, "target", "empty-app");
  writeFileSync(join(folder, "index.html"), '<!doctype html><link rel="preload" href="veglas-empty-app_bg.wasm" as="fetch" crossorigin><script type="module">import init from "./veglas-empty-app.js"; init();</script>');
  const empty = await host(folder, {});
  const firstPaint = async (url) => {
    const page = await open(browser, url);
    const time = await page.evaluate(
      () => new Promise((resolve) => new PerformanceObserver((list) => list.getEntriesByName("first-contentful-paint").forEach((it) => resolve(it.startTime))).observe({ type: "paint", buffered: true })),
    );
    await page.close();
    return time;
  };
  const times = [await repeat(11, () => firstPaint(panelUrl)), await repeat(11, () => firstPaint(empty.url))];
  empty.close();
  return times;
}

export default async function panel() {
  const site = await host(join(root, "dist"));
  const data = road(SEED, { sequences: 50_000 });
  const many = [file("locks.json", data.locks(10_000)), file("catalogue.json", catalogue)];
  const rows = [];
  await withChromium(async (browser) => {
    const [ours, empty] = await firstPaints(browser, site.url);
    rows.push(["First useful paint", `${ms(ours)}, ${(ours / empty).toFixed(1)}× an empty Yew app`, "within 1.5×"]);
    if (process.env.VEGLAS_SAMPLES) {
      const sample = (path) => [path.split("/")[1], readFileSync(join(process.env.VEGLAS_SAMPLES, path), "utf8")];
      const known = ["composed/locks.xml", "composed/objects.json", "composed/catalogue.json"].map(sample);
      rows.push(["Drop a real set of 1,218 objects (1.9 MB)", ms(await dropToVerdict(browser, site.url, known, sample("real/change-set-1218.json"))), "100 ms"]);
    }
    rows.push(["Drop a set of 1,218 objects, 10,000 locks loaded", ms(await dropToVerdict(browser, site.url, many, file("set.json", data.changeSet(1218)))), "100 ms"]);
    rows.push(["Edit the lock form, 10,000 locks loaded", ms(await editLock(browser, site.url, many)), "16 ms"]);
  });
  site.close();
  printTable(["Panel, to the painted frame", "Time", "Goal"], rows);
}
