// The table of a file's objects.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { veglas } from "./support/command.js";
import { root } from "./support/host.js";
import { download, drop, example, expect, expectAccessible, press, registering, test, verdict } from "./support/panel.js";

const rows = (page) => page.locator(".objects tbody tr:not(.opened)");
const [locks, objects, catalogue] = ["locks.xml", "objects.json", "catalogue.json"].map(example);

test.beforeEach(({ page }) => page.goto("."));

test("rows are searched, filtered and sorted, and a part or a blocker leads to its own", async ({ page }) => {
  await drop(page, locks, objects, catalogue, example("change-set.json"));
  await expect(rows(page)).toHaveCount(8);
  await page.getByLabel("Search the objects").fill("guardrail");
  await expect(rows(page)).toHaveText([/Guardrail/, /Guardrail/]);
  await page.getByRole("button", { name: /^Part 1/ }).click();
  await expect(page.getByLabel("Search the objects")).toHaveValue("");
  await expect(rows(page).filter({ hasNotText: "Can go now" })).toHaveCount(0);
  await page.locator("[part=blocker]").first().getByRole("row").nth(1).getByRole("button").last().click();
  await expect(rows(page)).toHaveText([/Blocked.*lock 101/]);
  await press(page, "Show all rows");
  await page.getByRole("columnheader").getByRole("button", { name: "Verdict" }).click();
  await expect(rows(page).first()).toContainText("Blocked");
  await expect(rows(page).last()).toContainText("Can go now");
  await page.getByRole("combobox", { name: "Operation" }).selectOption("Close");
  await expect(rows(page).filter({ hasNotText: "Close" })).toHaveCount(0);
});

test("a row has ids until a catalogue names them, and links to its relatives", async ({ page }) => {
  await drop(page, example("change-set.json"));
  await rows(page).filter({ hasText: /\b79\b/ }).getByRole("button").first().click();
  await expect(page.locator(".opened")).toContainText(/Property 3113\s*600.*inkluder=egenskapstyper/);
  await drop(page, ["types.json", JSON.stringify([{ id: 79, navn: "Stikkrenne/Kulvert", egenskapstyper: [{ id: 3113, navn: "Diameter", enhet: { kortnavn: "mm" } }] }])]);
  await expect(page.locator(".opened")).toContainText(/Diameter\s*600 mm/);
  await expectAccessible(page, "contents");
  await page.locator(".relatives").getByRole("button").click();
  await expect(rows(page)).toHaveText([/\b83\b/]);
  await expect(page.locator(".opened")).toContainText(/Parents.*79/);
});

test("the panel, the command and the module give one CSV, in which text stays text", async ({ page }) => {
  const set = readFileSync(example("change-set.json"), "utf8").replace(/"tempId": "[^"]*"/, '"tempId": "=1+1;\\"ø\\""');
  await drop(page, locks, objects, catalogue, ["set.json", set]);
  await expect(verdict(page)).toContainText("8 of 8 objects located");
  const csv = await download(page, "Export CSV");
  expect(csv).toMatch(/^\ufeff"operation";"typeId";/);
  expect(csv).toContain(`;"'=1+1;""ø""";`);
  const show = async (format) => (await veglas(["show", "-", "--format", format, "--locks", locks, "--objects", objects, "--catalogue", catalogue], { input: set })).out;
  const { createChecker } = await import("../pkg/index.js");
  const checker = await createChecker({ wasm: readFileSync(join(root, "pkg", "veglas-module_bg.wasm")), locks: readFileSync(locks), objects: readFileSync(objects), catalogue: readFileSync(catalogue) });
  expect([await show("csv"), checker.showCsv(set)]).toEqual([csv, csv]);
  expect(checker.show(set)).toEqual(JSON.parse(await show("json")));
});

test("the last of 100,000 rows can be found", async ({ page }) => {
  test.slow();
  const many = Array.from({ length: 100_000 }, (_, nth) => ({ typeId: 5, tempId: `rail-${nth}`, stedfesting: { punkt: [{ veglenkesekvensNvdbId: 1 + (nth % 500), posisjon: 0.5 }] } }));
  const set = JSON.stringify({ ...JSON.parse(registering()), registrer: { vegobjekter: many } });
  await page.locator("input[type=file]").first().setInputFiles({ name: "large.json", mimeType: "application/json", buffer: Buffer.from(set) });
  await expect(page.getByText("1–25 of 100,000 objects")).toBeVisible({ timeout: 60_000 });
  await page.getByLabel("Search the objects").fill("rail-99999");
  await expect(rows(page)).toHaveText([/rail-99999/]);
});
