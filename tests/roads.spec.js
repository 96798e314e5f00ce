// Roads as evidence, in each host.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { folder, veglas } from "./support/command.js";
import { root } from "./support/host.js";
import { CLOSING } from "./support/nvdb.js";
import { road } from "./support/map.js";
import { saved, signInToNvdb, test } from "./support/on-nvdb.js";
import { compose, drop, expect, verdict, visit } from "./support/panel.js";

const roadsOf = ({ conflicts }) => conflicts.flatMap(({ overlaps }) => overlaps.flatMap(({ roads }) => roads));

test("the roads that are fetched name an overlap as the server does, in the command, the module and the panel", async ({ page, command }) => {
  const [set, out] = [saved(CLOSING), folder()];
  expect(roadsOf(JSON.parse((await command(["check", set, "--format", "json"])).out))).toEqual(["EV6 S1D1 m500"]);
  expect((await command(["fetch", set, "--out", out])).code).toBe(0);
  const files = Object.entries({ locks: "locks.xml", objects: "objects.json", catalogue: "catalogue.json", roads: "roads.json" }).map(([name, file]) => [name, join(out, file)]);
  const checked = await veglas(["check", set, "--format", "json", ...files.flatMap(([name, path]) => [`--${name}`, path])]);
  expect(roadsOf(JSON.parse(checked.out))).toEqual(["EV6 S1D1 m500"]);

  const { createChecker } = await import("../pkg/index.js");
  const evidence = Object.fromEntries(files.map(([name, path]) => [name, readFileSync(path)]));
  const checker = await createChecker({ wasm: readFileSync(join(root, "pkg", "veglas-module_bg.wasm")), ...evidence });
  expect(roadsOf(checker.check(CLOSING))).toEqual(["EV6 S1D1 m500"]);

  await page.goto(".");
  await drop(page, set, ...files.map(([, path]) => path));
  await expect(page.locator("[part=blocker]")).toContainText("EV6 S1D1 m500 (0.5@7)");
});

test("roads stand beside the source's locks, dropped or given to the element", async ({ page }) => {
  const named = (kortform) => ({ veglenkesekvensid: 4242, startposisjon: 0, sluttposisjon: 1, kommune: 5001, vegsystemreferanse: { kortform, strekning: { fra_meter: 0, til_meter: 1000, retning: "MED" } } });
  await page.goto(".");
  await compose(page, "105", "0.3-0.4@4242");
  await page.locator("veglas-panel").evaluate((panel, roads) => (panel.roads = roads), [named("FV1 S1D1 m0-1000")]);
  await expect(page.locator("[part=blocker]")).toContainText("FV1 S1D1 m300–400");
  await page.locator("veglas-panel").evaluate((panel) => (panel.roads = undefined));
  await drop(page, ["roads.json", JSON.stringify({ objekter: [named("KV9 S1D1 m0-1000")] })]);
  await expect(page.locator("[part=blocker]")).toContainText("5001 KV9 S1D1 m300–400");
  await expect(verdict(page)).toContainText("Blocked by 1 lock");
});

test("a lock on a lane may block its main road on NVDB, in the command, its saved files and the panel", async ({ page, nvdb, command, check, forwarder }) => {
  const superstedfesting = { veglenkesekvensid: 9, startposisjon: 0.4, sluttposisjon: 0.6, retning: "MED" };
  nvdb.segments = [road(9, "EV39 S1D1"), road(1000, "EV39 S1D1", { detaljnivå: "Kjørefelt", superstedfesting })];
  nvdb.locks[0].typeId = 5;
  const set = { registrer: CLOSING.registrer };
  expect(await check(set)).toMatchObject({ code: 3, locks: [1], gaps: [] });

  const out = folder();
  await command(["fetch", saved(set), "--out", out]);
  const report = JSON.parse((await veglas(["check", saved(set), "--format", "json", "--locks", join(out, "locks.xml"), "--roads", join(out, "roads.json")])).out);
  expect(report.conflicts[0].overlaps).toMatchObject([{ reason: "other-level", sequence: 9, otherLevel: { sequence: 1000, from: 0.5, to: 0.5 } }]);
  expect(report.unchecked.map(({ reason }) => reason)).not.toContain("lanes");

  await signInToNvdb(page, forwarder.origin);
  await expect(page.getByRole("button", { name: "Sign out" })).toBeVisible();
  await visit(page, "Preview");
  await page.locator("veglas-panel").evaluate(({ shadowRoot }) => {
    window.headlines = new Set();
    const note = () => window.headlines.add(shadowRoot.querySelector("[part=verdict] h2")?.textContent);
    new MutationObserver(note).observe(shadowRoot, { subtree: true, childList: true, characterData: true });
  });
  await compose(page, "5", "0.45-0.7@9");
  await expect(page.locator("[part=blocker]")).toContainText("The lock lies at 0.25-1@1000.");
  expect(await page.evaluate(() => [...window.headlines].filter(Boolean))).toEqual([expect.stringContaining("may block")]);

  nvdb.fail(/segmentert/, [500, ""], 99);
  const unchecked = JSON.parse((await command(["check", saved(set), "--format", "json"])).out).unchecked;
  expect(unchecked.map(({ reason }) => reason)).toContain("lanes");
});
