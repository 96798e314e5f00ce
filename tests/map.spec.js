// The map, and choosing on it, in the diagram and in the tables.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { serve, veglas } from "./support/command.js";
import { caption, clickMap, COLOURS, expectPainted, labels, map, painted, road, tileServer } from "./support/map.js";
import { signInToNvdb, test } from "./support/on-nvdb.js";
import { compose, download, drop, example, expect, expectAccessible, press, verdict, visit } from "./support/panel.js";

const lock = (id, sequence, fra, til) => ({
  id, eier: { brukernavn: "kari" }, vegnettlås: false, vegobjekttyper: [{ typeId: 5, låstype: "NORMAL" }], lokasjon: { veglenkesekvens: [{ id: sequence, fra, til }] },
});
const guardrail = (tempId, sequence, fra, til, more) => ({ typeId: 5, tempId, stedfesting: { linje: [{ veglenkesekvensNvdbId: sequence, fra, til }] }, ...more });
const file = (name, content) => [name, JSON.stringify(content)];
const setOf = (...vegobjekter) => file("set.json", { registrer: { vegobjekter } });
const chosenRow = (page) => page.locator("tr:has(.choose[aria-pressed=true])");

test("a dropped file leads to an overlap on the map, and from there to its row", async ({ page }) => {
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  await page.goto(".");
  const far = Array.from({ length: 40 }, (_, nth) => guardrail(`far-${nth}`, 9, nth / 50, nth / 50 + 0.01));
  await drop(page, setOf(...far, guardrail("rail", 1, 0.2, 0.8)), file("locks.json", [lock(7, 1, 0.45, 0.55), lock(8, 9, 0, 1)]));
  await expect(page.getByText("Not on the map, or only in part, for lack of geometry: 41 objects, 2 locks and 41 overlaps.")).toBeVisible();
  expect(fetched.filter((url) => url.includes("leaflet"))).toEqual([]);

  await drop(page, file("roads.json", [road(1, "EV39 S1D1", { adresse: { navn: "<b>Storgata" } })]));
  await expect(page.getByText("for lack of geometry: 40 objects, 1 lock and 40 overlaps.")).toBeVisible();
  for (const colour of [COLOURS.proposal, COLOURS.blocks, COLOURS.overlap]) await expectPainted(page, colour);
  await expect(labels(page)).toHaveText(["Lock 7", "EV39 <b>Storgata"]);
  await expect(page.locator(".leaflet-control-scale-line")).toHaveText(/\d+ m/);

  await clickMap(page);
  await expect(caption(page)).toContainText("Overlap with lock 7 at EV39 S1D1 m450–550 (0.45-0.55@1)");
  await expect(caption(page).getByRole("link", { name: "Open in Vegkart" })).toHaveAttribute("href", /#kartlag:geodata\/@500500,7000000,15$/);
  await expect(page.locator(".lane .chosen")).toHaveCount(1);
  await expectPainted(page, COLOURS.chosen);
  await expectAccessible(page, "map-overlap");
  await press(page, "Show its row");
  await expect(chosenRow(page)).toContainText("EV39 S1D1 m450–550");
  await expect(chosenRow(page)).toBeInViewport();
  await expect(chosenRow(page).locator(".choose")).toBeFocused();

  // The object is on the table's second page.
  await clickMap(page, 100);
  await expect(chosenRow(page)).toContainText("rail");
  await chosenRow(page).locator(".choose").click();
  await expect.poll(() => painted(page, COLOURS.chosen)).toBe(0);
  await page.locator(".lane", { hasText: "Lock 7" }).locator("> svg").click();
  await expect(caption(page)).toContainText("Overlap with lock 7");
  expect(fetched.filter((url) => !url.startsWith(new URL(page.url()).origin))).toEqual([]);
});

test("an object's own geometry shows with no roads, and bad geometry is named and changes no verdict", async ({ page }) => {
  const shaped = (wkt, srid = 25833) => ({ egenskaper: [{ typeId: 4714, geometri: [{ srid, wkt }] }] });
  await page.goto(".");
  const line = "LINESTRING (500000 7000000 1, 500100 7000050 2)";
  await drop(page, setOf(guardrail("good", 1, 0.2, 0.3, shaped(line)), guardrail("torn", 1, 0.5, 0.6, shaped("LINE")), guardrail("foreign", 2, 0, 1, shaped(line, 27700))), file("locks.json", [lock(7, 1, 0, 1)]));
  await expect(verdict(page)).toContainText("Blocked by 1 lock");
  await expectPainted(page, COLOURS.overlap);
  await expect(page.getByText("Geometry that can't be used: foreign (unknown srid 27700), torn (its wkt can't be read).")).toBeVisible();
  await expect(page.getByText("2 objects, 1 lock and 1 overlap")).toBeVisible();
});

test("two clicks or two presses of Enter add a stretch to the lock form, and the verdict follows", async ({ page }) => {
  await page.goto(".");
  await drop(page, file("roads.json", [road(1, "EV39 S1D1"), road(2, "EV39 S1D1", { west: 1000, from: 1000 })]), file("locks.json", [lock(7, 2, 0.1, 0.2)]));
  await press(page, "Compose a lock");
  await page.getByLabel("Object type").fill("5");
  await page.keyboard.press("Enter");
  await expect(labels(page)).toHaveText(["EV39"]);
  await clickMap(page, 0, 90);
  await expect(page.getByText("No road is there.")).toBeVisible();
  await clickMap(page, -200);
  await clickMap(page, -100);
  await expect(page.getByLabel("Stretches")).toHaveValue(/^0\.\d+-0\.\d+@1$/);
  await expect(verdict(page)).not.toContainText("Blocked");

  await page.getByLabel("Stretches").fill("");
  await press(page, "⌂ Show all");
  await map(page).focus();
  await page.keyboard.press("Enter");
  await expect(page.getByText("Now click where the stretch ends.")).toBeVisible();
  for (let presses = 0; presses < 2; presses++) {
    await page.keyboard.press("ArrowRight");
    await expect(map(page).locator(".leaflet-pan-anim")).toHaveCount(0);
  }
  await page.keyboard.press("Enter");
  await expect(verdict(page)).toContainText("Blocked by 1 lock");
  await expect(map(page)).toBeFocused();
  await expect(page.locator(".strip figcaption")).toContainText("EV39 S1D1");
  await expectAccessible(page, "map-drawing");

  await page.getByLabel("Stretches").fill("");
  await page.getByLabel("Road references").fill("e39 s1d1 m900-1050; EV39 S1D1 m1500");
  await press(page, "Find");
  await expect(page.getByLabel("Stretches")).toHaveValue("0.9-1@1\n0-0.05@2\n0.5@2");
  await expect(page.locator(".strip figcaption")).toHaveText("EV39 S1D1 m0–2000 · Link sequences 1, 2");
});

test("the example's locks, blockers and sets have maps, and the lists filter by road and municipality", async ({ page }) => {
  const rows = page.locator("table.locks tbody tr");
  await page.goto("#/locks");
  await expect(labels(page).filter({ hasText: "Lock 101" })).toBeVisible();
  await press(page, "› Choose the next on the map");
  await expect(chosenRow(page)).toContainText("Lock 101");
  await expect(caption(page).getByRole("link", { name: "Vegkart" })).toHaveCount(0);
  await expectAccessible(page, "map-locks");
  await page.getByLabel("road reference").fill("fv 9992");
  await expect(rows).toHaveText([/Lock 104/]);
  await expect(labels(page).filter({ hasText: "Lock" })).toHaveText(["Lock 104"]);
  await page.getByLabel("Municipality").fill("0301");
  await expect(page.getByText("Nothing matches")).toBeVisible();
  await page.getByLabel("Municipality").fill("Oslo");
  await expect(page.getByText("A municipality is given by its number")).toBeVisible();

  await visit(page, "Blockers");
  await expectPainted(page, COLOURS.blocks);
  await page.locator("[part=blocker] .choose").first().click();
  await caption(page).getByRole("link", { name: "Lock 101" }).click();
  await expect(page.locator(".strip figcaption")).toHaveText("FV9990 S1D1 m0–1000 · Link sequence 4242");
  await expect(labels(page).first()).toHaveText("Lock 101");

  await visit(page, "Overview");
  await page.getByLabel("Road", { exact: true }).fill("FV9992");
  await expect(page.locator(".sets > li")).toHaveCount(1);
  await page.getByLabel("Road", { exact: true }).fill("KV1030");
  await expect(page.getByText("1 set lies elsewhere")).toBeVisible();
  await expect(page.locator(".sets > li")).toHaveCount(0);
  await expect(verdict(page)).toContainText("1 change set needs you");
  await page.getByLabel("Road", { exact: true }).fill("");
  await page.locator(".sets a").first().click();
  await expectPainted(page, COLOURS.overlap);
});

test("on NVDB the map fetches only the roads in view, and the filters ask for no more than they need", async ({ page, nvdb, forwarder }) => {
  const asked = () => nvdb.seen.filter(({ path }) => path.endsWith("segmentert")).map(({ query }) => query);
  // The first lock is on the table's first page. The second is not, but lies beside it.
  nvdb.segments = [road(1000, "EV39 S1D1"), road(3000, "FV30 S1D1", { north: 80, west: 100, kommune: 5059 }), road(3001, "EV6 S1D1", { north: 90_000 })];
  await signInToNvdb(page, `${forwarder.origin}/#/locks`);
  await expect(labels(page).filter({ hasText: "Lock 2001" })).toBeVisible();
  await expect(page.getByText("2,498 locks")).toBeVisible();
  expect(asked().flatMap((query) => query.get("ider")?.split(",") ?? []).length).toBeLessThan(60);

  for (let step = 0; step < 5; step++) await press(page, "− Zoom out");
  await expect(page.getByText("Zoom in to fetch the roads here.")).toBeVisible();
  for (const [west, , east] of asked().filter((query) => query.has("kartutsnitt")).map((query) => query.get("kartutsnitt").split(","))) expect(east - west).toBeLessThan(8000);

  await page.getByLabel("Municipality").fill("5059");
  await expect(page.locator("table.locks tbody tr")).toHaveText([/Lock 2001/]);
  await page.getByLabel("Municipality").fill("");
  await page.getByLabel("road reference").fill("E6");
  await expect(page.locator("table.locks tbody tr")).toHaveText([/Lock 2002.*EV6 S1D1 m0–1000/]);
});

test("the background is off until it is asked for, is remembered, and fails quietly", async ({ page, nvdb }) => {
  const tiles = await tileServer();
  const server = await serve(["--nvdb", nvdb.writeApi, "--read-api", nvdb.readApi, "--tiles", tiles.address, "--tiles-credit", '© "Test" <tiles>']);
  const background = page.getByLabel(`Background map. It tells ${new URL(tiles.origin).host} where you look.`);
  try {
    await signInToNvdb(page, `${server.origin}/#/locks/1001`);
    await expect(background).not.toBeChecked();
    expect(tiles.asked).toEqual([]);
    await background.check();
    await expect(map(page).locator("img.leaflet-tile-loaded").first()).toBeVisible();
    await expect(page.getByText('© "Test" <tiles>')).toBeVisible();
    expect(tiles.asked.filter(({ headers }) => headers.referer)).toEqual([]);

    tiles.isDown = true;
    await page.reload();
    await expect(background).toBeChecked();
    await expect(page.getByText("Some of the background could not be loaded.")).toBeVisible();
    await expect(page.getByRole("alert")).toHaveCount(0);
    await expect(labels(page).first()).toHaveText("Lock 1001");
  } finally {
    await server.stop();
    tiles.close();
  }
  expect((await veglas(["serve", "--tiles", "https://a.example; script-src */{z}/{x}/{y}"])).code).toBe(2);
});

test("a map that can't be loaded says so, and the rest of the page works", async ({ page }) => {
  await page.route("**/leaflet.js", (route) => route.fulfill({ status: 404 }));
  await page.goto(".");
  await press(page, "Try the example");
  await expect(page.getByText("The map could not be loaded.")).toBeVisible();
  await expect(page.locator(".strip")).toHaveCount(2);
});

test("the panel, the command and the module give the same GeoJSON", async ({ page }) => {
  const files = { locks: "locks.xml", objects: "objects.json", catalogue: "catalogue.json", roads: "roads.json" };
  const given = Object.entries(files).map(([name, file]) => [name, example(file)]);
  const { code, out } = await veglas(["check", "--format", "geojson", ...given.flatMap(([name, path]) => [`--${name}`, path]), example("change-set.json")]);
  const fromCommand = JSON.parse(out, (name, value) => (name === "file" ? undefined : value));
  expect([code, fromCommand.type, fromCommand.verdict]).toEqual([1, "FeatureCollection", "blocked"]);
  expect(fromCommand.features.find(({ properties }) => properties.role === "overlap")).toMatchObject({
    geometry: { type: "LineString" },
    properties: { lockId: 101, certainty: "blocks", object: "new-speed-limit", road: "FV9990 S1D1 m250–400" },
  });

  const { createChecker } = await import("../pkg/index.js");
  const wasm = readFileSync(join(import.meta.dirname, "..", "pkg", "veglas-module_bg.wasm"));
  const checker = await createChecker({ wasm, ...Object.fromEntries(given.map(([name, path]) => [name, readFileSync(path)])) });
  expect(checker.geojson(readFileSync(example("change-set.json")))).toEqual(fromCommand);

  await page.goto(".");
  await drop(page, example("change-set.json"), ...given.map(([, path]) => path));
  expect(JSON.parse(await download(page, "Download GeoJSON"))).toEqual(fromCommand);
});

test("an overlap that is edited away is no longer chosen, and the map goes to what is typed", async ({ page }) => {
  await page.goto(".");
  await drop(page, file("locks.json", [lock(7, 1, 0.45, 0.55)]), file("roads.json", [road(1, "EV39 S1D1"), road(2, "FV30 S1D1", { north: 50_000 })]));
  await compose(page, "5", "0.4-0.6@1");
  await page.locator(".steps button").last().click();
  await expect(caption(page)).toContainText("Overlap with lock 7");
  await map(page).press("ArrowLeft");
  await page.getByLabel("Stretches").fill("0.4-0.6@2");
  await expect(caption(page)).toBeEmpty();
  await expect(labels(page)).toHaveText(["FV30"]);
});

test("roads that NVDB fails to give are a gap, in the panel and in the command", async ({ nvdb, forwarder, check, page }) => {
  const set = { registrer: { vegobjekter: [{ typeId: 87, tempId: "a", stedfesting: { punkt: [{ veglenkesekvensNvdbId: 7, posisjon: 0.1 }] } }] } };
  nvdb.catalogue = [...nvdb.catalogue, { ...nvdb.catalogue[0], id: 87 }];
  expect(await check(set)).toMatchObject({ code: 0 });
  nvdb.fail(/segmentert/, [500, ""], 999);
  expect(await check(set)).toMatchObject({ code: 3, gaps: ["roads-failed"] });
  await page.clock.install();
  await signInToNvdb(page, forwarder.origin);
  await visit(page, "Preview");
  await drop(page, file("set.json", set));
  await expect(page.getByText("The roads have not come from the source").first()).toBeVisible();
  nvdb.mishaps.length = 0;
  await page.clock.fastForward(61_000);
  await expect(verdict(page)).toContainText("Clear");
});
