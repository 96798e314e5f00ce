// The table of a file's objects, at 10,000 rows and at ten times that.
import { join } from "node:path";
import { host, root } from "../tests/support/host.js";
import { pick, press } from "../tests/support/panel.js";
import { catalogue, road } from "./data.js";
import { elapsed, printGrowth, repeat, saved, SEED, withChromium } from "./measure.js";
import { open, timed } from "./stopwatch.js";

const ROWS = ".objects tbody";
const SEARCH = ".contents input[type=search]";

async function measure(browser, url, size) {
  const [page, results, data] = [await open(browser, url), {}, road(SEED, { sequences: 50_000 })];
  page.setDefaultTimeout(120_000);
  const record = async (job, time) => (results[job] = { time: await time });
  const [locks, set] = [saved("locks.json", data.locks(1000)), saved("set.json", data.changeSet(size))];
  await pick(page, "Choose files", locks, saved("catalogue.json", catalogue));
  await record("Pick the set, until its rows show", elapsed(() => pick(page, "Choose files", set).then(() => page.locator(ROWS).waitFor())));
  await record("Turn a page", repeat(11, () => timed(page, "click", ".contents > .spread:last-child button:last-child", ROWS)));
  await record("Open or close a row", repeat(10, () => timed(page, "click", `${ROWS} button`, ROWS)));
  await record("Sort by place", repeat(6, () => timed(page, "click", ".objects th:nth-child(4) button", ROWS)));
  await record("Search, the first key", timed(page, "type", SEARCH, "99", ".contents"));
  await record("Search, each later key", repeat(11, (nth) => timed(page, "type", SEARCH, `${nth + 10}`, ".contents")));
  await page.locator(SEARCH).fill("");
  await record("Export as CSV", elapsed(() => Promise.all([page.waitForEvent("download"), press(page, "Export CSV")])));
  await page.close();
  return results;
}

export default async function contents() {
  const site = await host(join(root, "dist"));
  const results = await withChromium(async (browser) => [await measure(browser, site.url, 10_000), await measure(browser, site.url, 100_000)]);
  site.close();
  printGrowth(["The contents table", "10,000 rows", "100,000"], ...results);
}
