// The source "This browser": a whole lock system with no server.
import { join } from "node:path";
import { host, root } from "./support/host.js";
import { actAs, compose, confirm, download, drop, example, expect, notice, pick, press, registering, test, verdict, visit } from "./support/panel.js";


async function anotherTab(context, address) {
  const page = await context.newPage();
  await page.goto(address);
  return page;
}

test("a set waits for a lock, names its owner, and goes through when it is released", async ({ page, context }) => {
  await page.goto("#/locks");
  await actAs(page, "anna");
  await visit(page, "Preview");
  await compose(page, "105", "0.2-0.6@77");
  await press(page, "Take the lock");
  await expect(verdict(page)).toContainText("Your own lock");

  const other = await anotherTab(context, "#/locks");
  await actAs(other, "bjorn");
  await visit(other, "Preview");
  await drop(other, ["mine.json", registering(["sign", 105, 77, 0.3])]);
  await press(other, "Try it in the example");
  await confirm(other, "Submit");
  await expect(verdict(other)).toContainText(/Waiting for Anna Example on link sequence 77.*VENTER_PÅ_LÅS.*Attempts so far: \d.*The next comes at/s);
  await expect(other.locator("[part=blocker]")).toContainText("held by Anna Example (anna)");
  await other.getByLabel("Notify me").check();

  await press(page, "Release");
  await page.getByRole("dialog").getByRole("button", { name: "Release" }).click();
  await expect(page.getByText("Nobody holds this lock")).toBeVisible();
  await expect(verdict(other)).toContainText("UTFØRT");
  await expect(notice(other)).toContainText(/Change set .* is written/);
  await expect(other.getByText("Released: lock 108, by anna")).toBeVisible();
});

test("of two tabs that race for one lock, one gets it and the other keeps its work", async ({ context }) => {
  const tabs = [await anotherTab(context, "."), await anotherTab(context, ".")];
  for (const tab of tabs) {
    await compose(tab, "5", "0-1@88");
    await expect(verdict(tab)).toContainText("Clear");
  }
  const moment = Date.now() + 500;
  const clickAt = (button, moment) => new Promise((resolve) => setTimeout(() => resolve(button.click()), moment - Date.now()));
  await Promise.all(tabs.map((tab) => tab.getByRole("button", { name: "Take the lock" }).evaluate(clickAt, moment)));
  for (const tab of tabs) await expect(notice(tab)).toContainText(/You now hold lock 108|Not granted: it is blocked by lock 108/);

  const losers = tabs.filter((tab) => !tab.url().endsWith("/locks/108"));
  expect(losers).toHaveLength(1);
  await expect(verdict(losers[0])).toContainText("Blocked by 1 lock");
  await expect(losers[0].getByLabel("Stretches")).toHaveValue("0-1@88");
});

test("two tabs edit one draft, and neither edit is lost", async ({ page, context }) => {
  await page.goto(".");
  await compose(page, "5", "0-0.5@88");
  await page.getByLabel("Name", { exact: true }).fill("Plan");
  await press(page, "Save draft");
  const other = await anotherTab(context, await page.getByRole("link", { name: "Its link" }).getAttribute("href"));
  await other.getByLabel("Stretches").fill("0-0.7@88");
  await press(other, "Save draft");
  await expect(notice(other)).toContainText("Saved as Plan");

  await page.getByLabel("Stretches").fill("0-0.9@88");
  await press(page, "Save draft");
  await expect(page.getByText("Mine: 0-0.9@88")).toBeVisible();
  await expect(page.getByText("Theirs: 0-0.7@88")).toBeVisible();
  await press(page, "Keep mine");
  await expect(notice(page)).toContainText("Saved as Plan");
  // The button is gone, and the keyboard is not left on nothing. The other tab may have the system's focus.
  await expect.poll(() => notice(page).evaluate((it) => it.getRootNode().activeElement === it)).toBe(true);

  await other.getByLabel("Stretches").fill("0-0.1@88");
  await press(other, "Save draft");
  await press(other, "Save mine as a copy");
  await expect(notice(other)).toContainText("Saved as Plan (copy)");
  await visit(other, "Drafts");
  await other.getByRole("link", { name: "Plan", exact: true }).click();
  await expect(other.getByLabel("Stretches")).toHaveValue("0-0.9@88");
  await other.getByLabel("Stretches").fill("0-0.2@88");
  await press(other, "Save draft");
  await expect(other.getByText("Saved. ")).toBeVisible();

  await press(page, "Save draft");
  await press(page, "Keep theirs");
  await expect(page.getByLabel("Stretches")).toHaveValue("0-0.2@88");
});

test("a reload in the middle of processing loses nothing", async ({ page }) => {
  await page.goto("#/locks");
  await expect(page.getByRole("link", { name: "Lock 101" })).toBeVisible();
  const id = await page.evaluate(async (set) => {
    const engine = await (await import(new URL("veglas-local.js", location.href))).open("veglas", "seed");
    const post = (path, body) => engine.answer("POST", path, ["Authorization", "Bearer dag", "Accept", "application/json", "X-NVDB-Delay", "300"], new TextEncoder().encode(body));
    const path = JSON.parse(new TextDecoder().decode((await post("/rest/v3/endringssett", set))[1]))[0].src;
    await post(`${path}/start`, "");
    return path.split("/").pop();
  }, registering(["slow", 5, 88, 0.5]));
  await expect(page.getByText("Processing lock")).toBeVisible();
  await page.goto(`#/jobs/view/${id}`);
  await page.reload();
  await expect(verdict(page)).toContainText("BEHANDLES");
  await page.getByRole("link", { name: "Source: this browser" }).click();
  await press(page, "+ 1 hour");
  await expect(notice(page)).toBeEmpty();
  await page.goBack();
  await expect(verdict(page)).toContainText("UTFØRT_OG_ETTERBEHANDLET");
});

test("everything is exported, emptied, imported into and restored", async ({ page }) => {
  await page.goto("#/source");
  const archive = await download(page, "Export everything");
  await confirm(page, "Start empty");
  await expect(page.getByText(/^0 locks in/)).toBeVisible();
  await expect(page.getByText("Example data", { exact: true })).toBeHidden();
  await pick(page, "Import files", example("objects.json"), example("locks.xml"));
  await expect(page.getByText(/^5 locks in/)).toBeVisible();
  await expect(notice(page)).toContainText("2 files imported.");
  await pick(page, "Import files", example("locks.xml"));
  await expect(notice(page)).toContainText("locks.xml: lock 101 has an id that has been used here");

  await pick(page, "Restore from a file", ["saved.json", archive]);
  await page.getByRole("dialog").getByRole("button", { name: "Restore" }).click();
  await expect(page.getByText(/^7 locks in/)).toBeVisible();
});

test("importing one page of a lock list says that more are left", async ({ page }) => {
  await page.goto("#/source");
  const lock = { id: 900, vegobjekttyper: [{ typeId: 5, låstype: "NORMAL" }], lokasjon: { veglenkesekvens: [{ id: 900, fra: 0, til: 1 }] } };
  await pick(page, "Import files", ["page-1.json", JSON.stringify({ antallTotalt: 3, lås: [lock] })]);
  await expect(notice(page)).toContainText("The list lacks 2 locks");
});

test("a set leaves the screen when it is no longer the user's to see", async ({ page }) => {
  await page.goto("#/change-sets");
  await page.getByRole("link", { name: "a sign post" }).click();
  await expect(verdict(page)).toContainText("Waiting for");
  const owner = await page.locator("dt:text-is('Owner') + dd").textContent();
  await actAs(page, owner === "anna" ? "bjorn" : "anna");
  await expect(page.getByText("belongs to someone else")).toBeVisible();
  await expect(verdict(page)).toBeHidden();
  await expect(page.getByText("a sign post")).toBeHidden();
});

test("a long change set is stored and read back whole", async ({ page }) => {
  await page.goto(".");
  const set = registering(...Array.from({ length: 400 }, (_, nth) => [`blåbær-${nth}`, 5, 77, nth / 400]));
  await drop(page, ["set.json", set]);
  await press(page, "Try it in the example");
  await confirm(page, "Submit");
  await expect(verdict(page)).toContainText("UTFØRT");
  await page.reload();
  expect(JSON.parse(await download(page, "Download"))).toMatchObject(JSON.parse(set));
});

test("refused storage is announced before anything is done", async ({ page }) => {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("denied", "SecurityError");
    };
  });
  await page.goto("#/locks");
  await expect(page.getByText("Nothing here is being saved")).toBeVisible();
  await expect(page.getByRole("link", { name: "Lock 101" })).toBeVisible();
});

test("full storage refuses the change, and what is there can still be exported", async ({ page }) => {
  await page.goto(".");
  await compose(page, "5", "0-1@88");
  await expect(verdict(page)).toContainText("Clear");
  await page.evaluate(() => {
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (value, key) {
      if (key === "revision") throw new DOMException("no room", "QuotaExceededError");
      return put.call(this, value, key);
    };
  });
  await press(page, "Take the lock");
  await expect(notice(page)).toContainText("the store is full");
  await page.getByRole("link", { name: "Source: this browser" }).click();
  expect(JSON.parse(await download(page, "Export everything")).rows.filter((row) => row.table === "locks")).toHaveLength(7);
});

test("IndexedDB passes the store's conformance suite and the engine's scenarios", async ({ page }) => {
  const site = await host(join(root, "target", "store-tests"));
  await page.goto(`${site.url}veglas-local.js`);
  const scenarios = await page.evaluate(async () => {
    const module = await import(location.href);
    await module.default();
    return module.check_store();
  });
  expect(scenarios).toBeGreaterThan(10);
  site.close();
});
