// Splitting, trimming and batches.
import { readFile } from "node:fs/promises";
import { compose, confirm, download, drop, example, expect, expectAccessible, notice, press, registering, test, verdict, visit } from "./support/panel.js";

const evidence = ["locks.xml", "objects.json", "catalogue.json"].map(example);
const objects = (text) => Object.values(JSON.parse(text)).flatMap((operation) => operation.vegobjekter ?? []);

test.beforeEach(({ page }) => page.goto("."));

test("a blocked file becomes downloaded parts that add up to it", async ({ page }) => {
  await drop(page, ...evidence, example("change-set.json"));
  await expect(page.getByText(/Waits for Anna Example Part 2: 2 objects.*lock 101/)).toBeVisible();
  await expect(page.getByText("A replacement that has moved can't be recognised")).toBeVisible();
  const parts = [];
  for (const name of ["now-1", "wait-1", "wait-2"]) parts.push(await download(page, `Download ${name}.json`));
  const sorted = (all) => all.map((object) => JSON.stringify(object)).sort();
  expect(sorted(parts.flatMap(objects))).toEqual(sorted(objects(await readFile(example("change-set.json"), "utf8"))));

  await page.getByText("Limit the size").click();
  await page.getByLabel("Most objects").fill("1,5");
  await expect(page.getByRole("alert")).toContainText("must be a whole number");
  await page.getByLabel("Most objects").fill("1");
  await expect(page.getByText(/Can go now Part \d: 3 objects/), "a family is never cut").toBeVisible();
  await drop(page, ["now-1.json", parts[0]]);
  await expect(verdict(page)).toContainText("Clear");
});

test("the example goes from blocked, through a split, to done", async ({ page }) => {
  await press(page, "Try the example");
  await expect(verdict(page)).toContainText("This follows Veglås's own rules");
  await confirm(page, "Submit part 1", { verb: "Submit" });
  await expect(page.getByRole("listitem").filter({ hasText: "(5 objects)" })).toContainText("Done");
  await expect(verdict(page)).toContainText("3 of 3 objects located");
  await expect(page.getByText("this is what is left")).toBeVisible();
  const asksBeforeLeaving = () => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  await expect.poll(asksBeforeLeaving, "the rest exists nowhere else").toBe(true);
  await confirm(page, "Submit");
  await expect(verdict(page)).toContainText("Waiting for Anna Example and Bjørn Example");
  await expect.poll(asksBeforeLeaving).toBe(false);
  const set = page.url();
  for (const lock of [101, 104]) {
    await page.getByRole("link", { name: `Lock ${lock}` }).click();
    await confirm(page, "Release", { reason: "trying the example" });
    await expect(notice(page)).toContainText("released");
    await page.goto(set);
  }
  await expect(verdict(page)).toContainText("UTFØRT");
});

test("the example is not called rejected once it has been submitted", async ({ page }) => {
  await press(page, "Try the example");
  await confirm(page, "Submit part 1", { verb: "Submit" });
  await expect(page.getByRole("listitem").filter({ hasText: "(5 objects)" })).toContainText("Done");
  await page.reload();
  await press(page, "Try the example");
  await expect(page.getByText("has been submitted here already")).toBeVisible();
  await expect(verdict(page)).toContainText("Blocked by 2 locks");
  await expect(page.getByRole("button", { name: "Submit" })).toBeHidden();
});

test("objects that have been submitted are not submitted again without a warning", async ({ page }) => {
  await page.goto("");
  await drop(page, ["set.json", registering(["a", 5, 77, 0.5])]);
  await press(page, "Try it in the example");
  await confirm(page, "Submit");
  await expect(verdict(page)).toContainText("UTFØRT");
  await visit(page, "Preview");
  await press(page, "Submit");
  await expect(page.getByRole("dialog")).toContainText("submitted before");
  await page.reload();
  await drop(page, ["again.json", registering(["b", 5, 78, 0.5], ["a", 5, 77, 0.5])]);
  await press(page, "Try it in the example");
  await press(page, "Submit");
  await expect(page.getByRole("dialog"), "after a reload too").toContainText("submitted before");
});

test("a waiting set is replaced by its parts in one action", async ({ page }) => {
  await visit(page, "Change sets");
  await page.getByRole("link", { name: "a sign post" }).click();
  await press(page, "Split and send");
  await expect(page.getByRole("dialog")).toContainText("It was sent by Example editor");
  await page.getByRole("dialog").getByRole("button", { name: "Split and send" }).click();
  await expect(notice(page)).toContainText("its 3 parts are started");
  await expect(verdict(page)).toContainText("Replaced by its parts");
  await expect(page.getByText("1 of 3 written")).toBeVisible();
  await visit(page, "Change sets");
  await expect(page.getByRole("row", { name: "a sign post" })).toHaveText([/Lock 10[14]/, /Lock 10[14]/, /Done/, /Replaced by its parts/]);
});

test("a lock is trimmed or made secondary, and shows whom it would hold up", async ({ page }) => {
  await compose(page, "guardrail", "0.4-1@4242");
  await press(page, "Make it secondary");
  await expect(verdict(page)).toContainText("Clear");
  await page.getByLabel("Object type").fill("speed limit");
  await page.getByLabel("Stretches").focus();
  await expect(verdict(page)).toContainText("Blocked");
  await expectAccessible(page, "advice");
  await press(page, "Trim to that");
  await expect(page.getByLabel("Stretches")).toHaveValue("0.6-1@4242");
  await expect(verdict(page)).toContainText("Clear");
  await expect(page.getByText("1 of the 5 change sets that wait")).toBeVisible();
});

test("a lock on too many link sequences is cut, and a set gives its pre-lock", async ({ page }) => {
  await drop(page, ...evidence, example("change-set.json"));
  await press(page, "Preview a pre-lock that covers this set");
  await expect(page.getByLabel("Stretches")).toHaveValue(/0.1-0.4@4242\n0.52@4242/);
  await page.getByLabel("Stretches").fill(Array.from({ length: 1500 }, (_, nth) => nth + 5000).join(", "));
  await expect(page.getByText("It covers 1,500 link sequences")).toBeVisible();
  await press(page, "Cut it into 2 locks");
  await expect(page.getByText(/^Proposed lock: /)).toHaveText([/999 stretches/, /501 stretches/]);
});

test("a batch has totals, and warns of sets that change the same object", async ({ page }) => {
  const closing = JSON.stringify({ lukk: { vegobjekter: [{ typeId: 297, nvdbId: 9002, versjon: 1 }] } });
  await drop(page, example("change-set.json"), ["free.json", registering(["a", 5, 77, 0.5])], ["comment.json", closing]);
  await press(page, "Try it in the example");
  await expect(page.getByRole("heading", { name: "3 files: 2 blocked, 1 clear." })).toBeVisible();
  await expect(page.getByText("change-set.json and comment.json both change 9002")).toBeVisible();
  await expectAccessible(page, "batch");
  await confirm(page, "Submit");
  await visit(page, "Preview");
  await expect(page.getByText(/change-set.json and comment.json both change/)).toBeVisible();
  await press(page, "Remove comment.json");
  await expect(page.getByText(/change-set.json and the waiting set “Closes 1 comment” both change 9002/)).toBeVisible();
});
