// The panel, from the user's action to the painted frame.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { host, root } from "../tests/support/host.js";
import { catalogue, road } from "./data.js";
import { ms, printTable, repeat, SEED, withChromium } from "./measure.js";

/** Runs in the page, and gives it `timed`. */
function stopwatch() {
  const find = (selector) => document.querySelector("veglas-panel").shadowRoot.querySelector(selector);
  const painted = () =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = resolve;
      port2.postMessage(null);
    });
  // The action starts with a frame, so an idle wait for the next one isn't counted as work.
  const time = async (act, selector) => {
    const before = find(selector)?.textContent;
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    act();
    for (await painted(); [before, undefined].includes(find(selector)?.textContent); await painted()) {
      if (performance.now() - start > 30_000) throw new Error(`${selector} did not change`);
      await new Promise(requestAnimationFrame);
    }
    return performance.now() - start;
  };
  window.timed = {
    drop(files, selector) {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
      return time(() => find(".drop-area").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true })), selector);
    },
    type(field, text, selector) {
      find(field).value = text;
      return time(() => find(field).dispatchEvent(new InputEvent("input", { bubbles: true })), selector);
    },
    click: (target, selector) => time(() => find(target).click(), selector),
  };
}

export const timed = (page, action, ...values) => page.evaluate(([action, values]) => window.timed[action](...values), [action, values]);

export async function open(browser, url) {
  const page = await browser.newPage({ locale: "en-GB" });
  await page.addInitScript(stopwatch);
  await page.goto(url);
  await page.locator("h1").waitFor();
  return page;
}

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

export default async function panel() {
  const site = await host(join(root, "dist"));
  const data = road(SEED, { sequences: 50_000 });
  const many = [file("locks.json", data.locks(10_000)), file("catalogue.json", catalogue)];
  const rows = [];
  await withChromium(async (browser) => {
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
