import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { choose, compose, drop, example, expect, expectAccessible, pick, press, registering, test, verdict } from "./support/panel.js";

const evidence = ["locks.xml", "objects.json", "catalogue.json"].map(example);

test.beforeEach(({ page }) => page.goto("."));

test("one click takes a newcomer to a verdict that says it is an example", async ({ page }) => {
  await expect(page.getByRole("heading", { name: "Find out before you submit" })).toBeVisible();
  await expectAccessible(page, "welcome");
  await press(page, "Try the example");
  await expect(verdict(page)).toContainText(/Blocked by 2 locks. 5 of 8 objects can go now.*holds example data/s);
  await expect(page.getByText("Anna Example (anna) for 23 days")).toBeVisible();
  await expect(page.getByText("9001 also closes Comment")).toBeVisible();
  await expectAccessible(page, "example");
});

test("files come in any order, and each gap says what to supply", async ({ page }) => {
  await drop(page, example("locks.xml"));
  await pick(page, "Choose files", example("change-set.json"));
  await expect(verdict(page)).toContainText("6 of 8 objects located. Judged against the 5 locks in locks.xml, saved just now.");
  await expect(page.getByText("add the read API's answer for them")).toBeVisible();
  await expectAccessible(page, "gaps");

  await press(page, "Paste text");
  await page.getByLabel("XML or JSON").fill(await readFile(example("objects.json"), "utf8"));
  await press(page, "Read the text");
  await expect(verdict(page)).toContainText("8 of 8 objects located");
  await press(page, "Remove locks.xml");
  await expect(verdict(page)).toContainText("Uncertain");
  await expect(page.getByText("There is no lock list").first()).toBeVisible();

  await drop(page, ["objects.json", "[]"]);
  await expect(page.getByRole("alert")).toContainText("an empty list, which could be of anything");
});

test("bad input is named with its place, and what was loaded stays", async ({ page }) => {
  await drop(page, ...evidence, example("change-set.json"));
  await expect(verdict(page)).toContainText("Blocked by 1 lock, and 1 more may block.");
  await drop(page, ["locks.xml", (await readFile(example("locks.xml"), "utf8")).replace('til="0.6"', 'til="0.1"')]);
  await expect(page.getByRole("alert")).toContainText(/locks.xml: line \d+, column \d+: lock 101: the stretch runs backwards/);
  await expect(verdict(page)).toContainText("Blocked by 1 lock, and 1 more may block.");
});

test("UTF-16 and Latin-1 files are read, and a file's text stays text", async ({ page }) => {
  const locks = (await readFile(example("locks.xml"), "utf8")).replace("UTF-8", "ISO-8859-1");
  await drop(page, ["locks.xml", Buffer.from(locks, "latin1")], ["set.json", Buffer.from(`\ufeff${registering(["<img src=x>", 5, 4242, 0.6])}`, "utf16le")]);
  await expect(page.getByRole("cell", { name: "<img src=x>" }).first()).toBeVisible();
  await expect(page.getByText("held by Bjørn Example")).toBeVisible();
});

test("the user's own file is never clear of the example's locks without saying so", async ({ page }) => {
  await press(page, "Try the example");
  await compose(page, "guardrail", "77");
  await expect(verdict(page).getByRole("heading")).toContainText(/^In the example only. Clear: no conflict with the \d+ locks in this browser, which holds example data/);
});

test("the verdict follows every edit of a composed lock", async ({ page }) => {
  await drop(page, ...evidence);
  await compose(page, "rekkverk", "0,55-0,65@4242");
  await expect(verdict(page)).toContainText("Blocked by 1 lock.");
  await expectAccessible(page, "compose");
  await page.getByLabel("Mode for").selectOption("Secondary");
  await expect(verdict(page)).toContainText("Clear: no conflict with the 5 locks in locks.xml");
  await page.getByLabel("Network lock").check();
  await expect(verdict(page)).toContainText("Uncertain: 2 locks may block.");
  await page.getByLabel("Stretches").fill("0.9-0.1@4242");
  await expect(page.getByText("the stretch runs backwards")).toBeVisible();
  await expect(verdict(page)).toBeHidden();
});

test("a stretch is drawn and resized by dragging on the diagram", async ({ page }) => {
  await drop(page, ...evidence);
  await compose(page, "105", "4242");
  const lane = await page.locator(".drawable > svg").boundingBox();
  const dragBetween = async (from, to, button = "left") => {
    await page.mouse.move(lane.x + lane.width * from, lane.y + 12);
    await page.mouse.down({ button });
    await page.mouse.move(lane.x + lane.width * to, lane.y + 12, { steps: 5 });
    await page.mouse.up({ button });
  };
  await dragBetween(0.705, 0.905);
  await expect(page.getByLabel("Stretches")).toHaveValue(/^0\.70\d-0\.90\d@4242$/);
  await expect(verdict(page)).toContainText("Clear");
  lane.y = (await page.locator(".drawable > svg").boundingBox()).y;
  await dragBetween(0.705, 0.505);
  await expect(page.getByLabel("Stretches")).toHaveValue(/^0\.50\d-0\.90\d@4242$/);
  await expect(verdict(page)).toContainText("Blocked");
  lane.y = (await page.locator(".drawable > svg").boundingBox()).y;
  await dragBetween(0.1, 0.2, "right");
  await expect(page.getByLabel("Stretches")).toHaveValue(/^0\.50\d-0\.90\d@4242$/);
});

test("a click that leaves the type field counts, and so does the type", async ({ page }) => {
  await press(page, "Compose a lock");
  await page.getByLabel("Object type").fill("105");
  await page.getByLabel("Network lock").click({ delay: 100 });
  await expect(page.getByRole("combobox", { name: /105/ })).toBeVisible();
  await expect(page.getByLabel("Network lock")).toBeChecked();
});

test("a lock list that can't be read clears nothing", async ({ page }) => {
  await drop(page, ["set.json", registering(["a", 5, 77, 0.5])], ["locks.xml", '<låsliste antallTotalt="1"><lås id="1">']);
  await expect(page.getByRole("alert")).toContainText("the file ends too early");
  await expect(verdict(page)).toContainText("Uncertain");
  await drop(page, ["other.json", registering(["b", 5, 78, 0.5])]);
  await expect(verdict(page), "the next drop doesn't make it forgotten").toContainText(/Uncertain.*other\.json/);
  await press(page, "Dismiss");
  await press(page, "Try it in the example");
  await expect(verdict(page)).toContainText("These locks are invented");
  await expect(verdict(page)).toHaveClass(/neutral/);
});

test("a large file shows its progress, and then its verdict", async ({ page }) => {
  await page.locator(".drop-area").evaluate((area) => {
    const look = () => [(window.drawn ||= area.querySelector("progress")?.ariaLabel), requestAnimationFrame(look)];
    look();
  });
  await drop(page, example("locks.xml"), ["large.json", registering(["a", 5, 77, 0.5]) + " ".repeat(4e6)]);
  await expect(verdict(page)).toContainText("large.json");
  expect(await page.evaluate(() => window.drawn)).toMatch(/^Reading \S+ \([12]\/2\)/);
  await expect(page.locator("progress")).toBeHidden();
});

test("text is pasted with no click first", async ({ page, context, browserName }) => {
  test.skip(browserName !== "chromium", "only Chromium lets a test fill the clipboard");
  await context.grantPermissions(["clipboard-write"]);
  await page.locator(".drop-area").waitFor();
  await page.evaluate((text) => navigator.clipboard.writeText(text), registering(["a", 5, 77, 0.5]));
  await page.keyboard.press("ControlOrMeta+v");
  await expect(verdict(page)).toContainText("text pasted at");
});

test("the keyboard alone reaches a verdict", async ({ page }) => {
  const button = page.getByRole("button", { name: "Try the example" });
  await button.waitFor();
  for (let presses = 0; presses < 25 && !(await button.evaluate((element) => element.matches(":focus"))); presses++) {
    await page.keyboard.press("Tab");
  }
  await page.keyboard.press("Enter");
  await expect(verdict(page)).toContainText("Blocked");
});

test.describe("in a Norwegian browser", () => {
  test.use({ locale: "nn-NO" });

  test("the panel speaks bokmål until the user chooses otherwise, and remembers", async ({ page }) => {
    await press(page, "Prøv eksempelet");
    await expect(verdict(page)).toContainText("Blokkert av");
    await expectAccessible(page, "norwegian");
    await choose(page, "Språk", "English");
    await expect(verdict(page)).toContainText("Blocked by");
    await choose(page, "Theme", "Dark");
    await page.reload();
    await expect(page).toHaveTitle("Preview – Veglås");
    await expect(page.locator(".panel")).toHaveCSS("color-scheme", "dark");
  });
});

test("the real sample gets its known answers", async ({ page }) => {
  test.skip(!process.env.VEGLAS_SAMPLES, "needs VEGLAS_SAMPLES");
  const sample = (path) => join(process.env.VEGLAS_SAMPLES, path);
  const blockers = page.locator("[part=blocker] h3");
  await drop(page, sample("real/change-set-1218.json"), sample("composed/locks.xml"));
  await expect(page.getByText("Waiting on a system error, not on a lock")).toBeVisible();
  await expect(blockers).toHaveText([/Blocks\s*Lock 501/, /May block\s*Lock 502/, /May block\s*Lock 504/, /May block\s*Lock 505/]);
  await expect(verdict(page)).toContainText("622 of 1,218");
  await drop(page, sample("composed/objects.json"), sample("composed/catalogue.json"));
  await expect(blockers).toHaveText([/Blocks\s*Lock 501/, /Blocks\s*Lock 502/, /Blocks\s*Lock 503/, /May block\s*Lock 505/]);
  await expect(verdict(page)).toContainText("1,218 of 1,218");
  await expectAccessible(page, "sample");
});
