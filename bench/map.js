// The map of all locks, on roads that have been imported into the engine in the browser.
import { notStrictEqual } from "node:assert";
import { join } from "node:path";
import { host, root } from "../tests/support/host.js";
import { confirm, pick, press } from "../tests/support/panel.js";
import { random, road } from "./data.js";
import { elapsed, median, ms, printTable, repeat, saved, SEED, withChromium } from "./measure.js";
import { open } from "./stopwatch.js";

/** One winding segment for each link sequence, scattered over a county. */
function roadsUnder(locks) {
  const next = random(SEED);
  return locks.lås.flatMap(({ lokasjon }) => lokasjon.veglenkesekvens).map(({ id }, nth) => {
    let [x, y, heading] = [200_000 + next() * 100_000, 6_950_000 + next() * 100_000, next() * 7];
    const corner = () => `${(x += 80 * Math.cos((heading += next() - 0.5))).toFixed(2)} ${(y += 80 * Math.sin(heading)).toFixed(2)} 10`;
    return {
      veglenkesekvensid: id, startposisjon: 0, sluttposisjon: 1, kommune: 5001 + (nth % 30),
      vegsystemreferanse: { kortform: `FV${nth % 500} S${nth}D1 m0-1520`, strekning: { fra_meter: 0, til_meter: 1520, retning: "MED" } },
      geometri: { wkt: `LINESTRING Z(${Array.from({ length: 20 }, corner).join(", ")})`, srid: 5973 },
    };
  });
}

/** The time between frames while the map is dragged to and fro. */
async function pan(page) {
  await page.evaluate(() => scrollTo(0, 0));
  const pane = () => page.locator(".leaflet-map-pane").getAttribute("style");
  const { x, y, width, height } = await page.getByRole("application").boundingBox();
  await page.evaluate(() => {
    const frames = (window.frameTimes = []);
    const tick = (time) => window.frameTimes === frames && (frames.push(time), requestAnimationFrame(tick));
    requestAnimationFrame(tick);
  });
  for (const [from, to] of [[0.8, 0.1], [0.8, 0.1], [0.1, 0.8], [0.1, 0.8]]) {
    const before = await pane();
    await page.mouse.move(x + width * from, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + width * to, y + height / 2, { steps: 40 });
    await page.waitForTimeout(100);
    await page.mouse.up();
    notStrictEqual(await pane(), before);
  }
  const frames = await page.evaluate(() => {
    const times = window.frameTimes;
    delete window.frameTimes;
    return times;
  });
  const gaps = frames.slice(1).map((time, nth) => time - frames[nth]).sort((a, b) => a - b);
  return [median(gaps), gaps[Math.floor(gaps.length * 0.95)], gaps.at(-1)].map(ms).join(", ");
}

async function measure(browser, url, size) {
  const [page, locks] = [await open(browser, `${url}#/source`), road(SEED, {}).locks(size, 1)];
  const painted = () => page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
  const pressing = (name) => elapsed(() => page.getByRole("button", { name }).evaluate((button) => button.click()).then(painted));
  page.setDefaultTimeout(120_000);
  await confirm(page, "Start empty");
  await page.getByText(/^0 locks in/).waitFor();
  const [results, files] = [{}, [saved("locks.json", locks), saved("roads.json", roadsUnder(locks))]];
  results["Import the locks and their roads"] = ms(await elapsed(() => pick(page, "Import files", ...files).then(() => page.getByText("2 files imported").waitFor())));
  results["Open Locks, until all are placed"] = ms(await elapsed(async () => {
    await page.goto(`${url}#/locks`);
    await page.getByRole("application").waitFor();
    await page.getByText("Not on the map").waitFor({ state: "detached" });
    await painted();
  }));
  await page.waitForTimeout(3000);
  if (process.env.VEGLAS_SCREENSHOTS) await page.screenshot({ path: join(process.env.VEGLAS_SCREENSHOTS, `bench-map-${size}.png`) });
  results["Frames in a pan over them all: median, 95th percentile, longest"] = await pan(page);
  results["Choose a lock"] = ms(await repeat(11, () => pressing("Choose the next")));
  for (let step = 0; step < 4; step++) await press(page, "+ Zoom in");
  await page.waitForTimeout(1000);
  results["Frames in a pan, four steps closer"] = await pan(page);
  results["Export as GeoJSON"] = ms(await elapsed(() => Promise.all([page.waitForEvent("download"), press(page, "Download GeoJSON")])));
  await page.close();
  return results;
}

export default async function map() {
  const site = await host(join(root, "dist"));
  const [usual, large] = await withChromium(async (browser) => [await measure(browser, site.url, 1000), await measure(browser, site.url, 10_000)]);
  site.close();
  printTable(["The map of all locks", "1,000 locks", "10,000"], Object.keys(usual).map((job) => [job, usual[job], large[job]]));
}
