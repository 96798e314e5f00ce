// The control panel's pages, on the example data.
import { actAs, choose, confirm, download, expect, expectAccessible, notice, press, test, verdict, visit } from "./support/panel.js";

const rows = (page) => page.locator("tbody tr");

test("change sets are filtered in the address, counted, exported and cancelled together", async ({ page }) => {
  await page.goto("#/change-sets");
  await expect(rows(page)).toHaveCount(7);
  await page.getByLabel("Progress").selectOption("Waiting (5)");
  await page.getByLabel("Client").pressSequentially("field");
  await expect(rows(page)).toHaveCount(2);
  await page.reload();
  await expect(page).toHaveURL(/#\/change-sets\?client=field&progress=VENTER$/);
  await expect(page.getByLabel("Reason")).toContainText("a lock (2)");
  expect((await download(page, "Export CSV")).trim().split("\r\n")).toEqual([expect.stringContaining('"id"'), ...Array(2).fill(expect.stringContaining('"VENTER_PÅ_LÅS"'))]);

  await page.getByLabel("Select all on this page").check();
  await confirm(page, "Cancel", { reason: "sent twice" });
  await expect(page.getByText("Nothing matches")).toBeVisible();
  await page.goto("#/change-sets?progress=KANSELLERT");
  await rows(page).getByRole("link").first().click();
  await expect(page.getByText("Cancelled, by dag: “sent twice”")).toBeVisible();

  await page.goto("#/change-sets");
  await page.getByLabel("Received until").fill(new Date(Date.now() - 7 * 864e5).toISOString().slice(0, 10));
  await expect(rows(page)).toHaveCount(2);
});

test("a set says why it waits or was rejected", async ({ page }) => {
  await page.goto("#/change-sets");
  await page.getByRole("link", { name: "past the school" }).click();
  await expect(verdict(page)).toContainText("for 12 days");
  await expect(page.getByText("That is a long time. Ask the locks' owners")).toBeVisible();
  await expect(page.getByText(/Blocked by lock 101 \(\d+ times/)).toBeVisible();
  await expect(page.locator("[part=diagram]")).toContainText("Lock 101");
  expect(JSON.parse(await download(page, "Download")).status.fremdrift).toBe("VENTER");
  await page.goBack();
  await page.getByRole("link", { name: "stale copy" }).click();
  await expect(page.locator(".lead")).toContainText(/not the latest.*VERSJONSKONFLIKT.*9004/);
});

test("locks are filtered by owner, type, place, age and origin", async ({ page }) => {
  for (const [filter, count] of [["", 7], ["owner=bjørn", 2], ["owner=BJORN", 2], ["type=guard", 3], ["place=4243", 2], ["place=0.95@4242", 1], ["age=604800", 1], ["origin=VEGLAS", 7], ["type=nonsense", 0]]) {
    await page.goto(`#/locks?${filter}`);
    await expect(page.getByText(count ? `of ${count} lock` : "Nothing matches")).toBeVisible();
  }
});

test("a row keeps the focus when those above it go", async ({ page }) => {
  await page.goto("#/locks");
  const last = page.getByRole("row").last().getByRole("link");
  const name = await last.textContent();
  await last.focus();
  await page.evaluate((hash) => (location.hash = hash), `#/locks?owner=${(await page.getByRole("row").last().getByRole("cell").nth(1).textContent()).slice(0, 4)}`);
  await expect(page.getByRole("row")).not.toHaveCount(8);
  await expect(page.getByRole("link", { name })).toBeFocused();
});

test("a lock shows what it blocks, takes a note, and is released with a reason", async ({ page }) => {
  await page.goto("#/locks/view/101");
  await expect(verdict(page)).toContainText("Possibly forgotten");
  await page.getByLabel("A note").fill("Done by Friday");
  await press(page, "Save the note");
  await expect(verdict(page)).toContainText("Done by Friday");
  await press(page, "Still working");
  await expect(verdict(page)).not.toContainText("Possibly forgotten");

  await press(page, "Release");
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText(/2 of 3 change sets would run.*Still waits for lock 104/s);
  await expectAccessible(page, "release");
  await dialog.getByRole("button", { name: "Release" }).click();
  await expect(dialog, "a reason is required").toBeVisible();
  await dialog.getByRole("textbox").fill("Anna agreed");
  await page.keyboard.press("Enter");
  await expect(notice(page)).toContainText("Lock 101 is released");
  await expect(page.getByText("by dag: “Anna agreed”")).toBeVisible();
});

test("blockers are ranked and flagged, with a message and a what-if", async ({ page }) => {
  await page.goto("#/blockers");
  const blockers = page.locator("[part=blocker]");
  await expect(blockers).toHaveText([/Lock 101.*Possibly forgotten.*3 change sets/s, /Lock 104/, /Mutual wait/, /Mutual wait/]);
  await blockers.first().getByText("A message to its owner").click();
  await expect(blockers.first().locator("pre")).toContainText(/Anna Example.*lock 101.*0.25-0.6@4242.*bjorn, 12 days/s);
  await page.getByLabel("What if lock 101").check();
  await page.getByLabel("What if lock 104").check();
  await expect(page.getByText("3 of 3 change sets would run")).toBeVisible();
  await expectAccessible(page, "what-if");

  await actAs(page, "bjorn");
  await expect(blockers, "the lock that he waits for, and his own").toHaveText([/Lock 101/, /Lock 104.*A change set from/s]);
  await expect(page.getByText("Only administrators see").first()).toBeVisible();
});

const PAGES = [
  ["overview", "Needs you", "Trenger deg"],
  ["change-sets", "past the school", "past the school"],
  ["locks", "Lock 101", "Lås 101"],
  ["locks/101", "would run", "vil gå gjennom"],
  ["blockers", "It holds up 3", "Den holder igjen 3"],
  ["drafts", "No drafts yet", "Ingen utkast ennå"],
  ["source", "Your own data", "Dine egne data"],
  ["nowhere", "No such page", "Siden finnes ikke"],
];

for (const [route, english, norwegian] of PAGES) {
  test(`#/${route} is accessible, and has both languages`, async ({ page }) => {
    await page.goto(`#/${route}`);
    await expect(page.getByText(english).first()).toBeVisible();
    await expectAccessible(page, route.replace("/", "-"));
    await choose(page, "Language", "Norsk bokmål");
    await expect(page.getByText(norwegian).first()).toBeVisible();
    await expect(page.getByRole("navigation")).toContainText("Låser");
  });
}

test("a change set's page is accessible, and has both languages", async ({ page }) => {
  await page.goto(".");
  await visit(page, "Change sets");
  await page.getByRole("link", { name: "a sign post" }).click();
  await expect(page.getByText("What can go now")).toBeVisible();
  await expectAccessible(page, "change-set");
  await choose(page, "Language", "Norsk bokmål");
  await expect(verdict(page)).toContainText("Venter på Anna Example og Bjørn Example");
});
