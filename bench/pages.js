// The panel's pages on the engine in the browser, at a usual size and at ten times that.
import { join } from "node:path";
import { expect } from "@playwright/test";
import { host, root } from "../tests/support/host.js";
import { confirm, notice, pick, press } from "../tests/support/panel.js";
import { catalogue, road } from "./data.js";
import { elapsed, ms, printGrowth, printTable, repeat, saved, SEED, withChromium } from "./measure.js";
import { open, timed } from "./stopwatch.js";

const PATIENCE = { timeout: 120_000 };

/** Runs in the page, as another tab would. */
async function registerMany([count, text]) {
  const local = await import("./veglas-local.js");
  const engine = await local.open("veglas", "bench");
  for (let nth = 0; nth < count; nth++) {
    const headers = ["Authorization", "Bearer dag", "X-Client", `client-${nth % 20}`];
    const [status] = await engine.answer("POST", "/rest/v3/endringssett", headers, new TextEncoder().encode(text));
    if (status !== 201) throw new Error(`registering gave ${status}`);
  }
}

async function measure(browser, url, size) {
  const [page, results] = [await open(browser, `${url}#/source`), {}];
  page.setDefaultTimeout(PATIENCE.timeout);
  const record = async (job, measure) => {
    await timed(page, "watch");
    results[job] = { time: await measure(), stall: await timed(page, "stall") };
  };
  const once = (job, work) => record(job, () => elapsed(work));
  const often = (job, times, measure) => record(job, () => repeat(times, measure));

  const locks = road(SEED, {}).locks(size);
  const set = road(SEED, { sequences: 50_000, skew: true }).changeSet(size);
  // One object in twenty lies under a lock, so that the set waits.
  for (let nth = 0; nth < size; nth += 20) {
    const [{ vegobjekttyper, lokasjon }, object] = [locks.lås[nth], set.registrer.vegobjekter[nth]];
    [object.typeId, object.stedfesting.linje] = [vegobjekttyper[0].typeId, [{ veglenkesekvensNvdbId: lokasjon.veglenkesekvens[0].id, fra: 0, til: 1 }]];
  }

  await confirm(page, "Start empty");
  await expect(page.getByText(/^0 locks in/)).toBeVisible();
  const files = [saved("catalogue.json", catalogue), saved("locks.json", locks)];
  const setFile = saved("set.json", set);
  await once("Import the locks", async () => {
    await pick(page, "Import files", ...files);
    await page.getByText(`${size.toLocaleString("en")} locks in`).waitFor();
  });
  await once("Export everything", () => Promise.all([page.waitForEvent("download"), press(page, "Export everything")]));
  await page.goto(`${url}#/locks`);
  await once("Start up on the Locks page", () => page.reload().then(() => page.locator("tbody").waitFor()));
  await often("Filter the locks", 21, (nth) => timed(page, "type", "input[type=search]", `user${nth + 10}`, "tbody"));

  await page.goto(`${url}#/`);
  await once("Pick the set, until its verdict", async () => {
    await pick(page, "Choose files", setFile);
    await page.locator("[part=verdict]").waitFor();
  });
  await once("Submit the set, until it waits", async () => {
    await press(page, "Submit");
    await page.getByRole("dialog").getByRole("button", { name: "Submit" }).click();
    await page.getByText("VENTER_PÅ_LÅS").first().waitFor();
  });
  await expect(notice(page)).toBeEmpty(PATIENCE);
  const route = new URL(page.url()).hash;
  const from = async (to, selector) => {
    await page.goto(`${url}#/drafts`);
    await page.waitForTimeout(500);
    return timed(page, "go", to, selector);
  };
  await often("Open the set, until its status shows", 5, () => from(route, "[part=verdict]"));
  await often("Open the set, until its blockers show", 5, () => from(route, "[part=blocker]"));
  await often("Open Blockers", 5, () => from("#/blockers", "[part=blocker]"));
  await often("What if a lock were released", 5, () => from("#/locks/1", ".entries .badge"));
  await page.evaluate(registerMany, [size / 10, JSON.stringify(road(SEED, {}).changeSet(1))]);
  await from("#/change-sets", "tbody");
  const byClient = (nth) => timed(page, "type", "label:nth-of-type(2) > input[type=search]", `client-${10 + (nth % 10)}`, "tbody");
  await often("Filter the change sets", 21, (nth) => page.waitForTimeout(100).then(() => byClient(nth)));
  await from("#/change-sets", "tbody");
  await once("Export the change sets as CSV", () => Promise.all([page.waitForEvent("download"), press(page, "Export CSV")]));
  await page.close();
  return results;
}

export default async function pages() {
  const site = await host(join(root, "dist"));
  const results = await withChromium(async (browser) => [await measure(browser, site.url, 1000), await measure(browser, site.url, 10_000)]);
  site.close();
  printGrowth(["Panel on the engine in the browser", "1,000 locks and objects, 100 sets", "Ten times that"], ...results);
  printTable(["At ten times, the longest standstill with no progress bar", "Time"], Object.entries(results[1]).map(([job, { stall }]) => [job, ms(stall)]));
}
