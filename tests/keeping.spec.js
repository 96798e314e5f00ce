// The user's work is neither lost nor left for the next user.
import { as, lock, PASSWORD, submit } from "./support/command.js";
import { actAs, choose, compose, confirm, download, drop, expect, expectAccessible, notice, press, registering, visit } from "./support/panel.js";
import { stocked, test } from "./support/server.js";

const SET = registering(["a", 5, 1, 0.5]);

async function signInAs(page, name) {
  await page.getByLabel("User name").fill(name);
  await page.getByLabel("Password").fill(PASSWORD);
  await press(page, "Sign in");
  await expect(page.getByRole("button", { name: "Sign out" })).toBeVisible();
}

async function onServer(start, page, users, address = "#/locks") {
  const server = await stocked(start, users);
  await page.goto(`${server.origin}/${address}`);
  await signInAs(page, users[0]);
  return server;
}

test("two edits of one object are both shown, and can both be kept", async ({ start, page }) => {
  const { origin } = await onServer(start, page, ["anna", "bjorn"]);
  const text = (value, startdato) => JSON.stringify({ registrer: { vegobjekter: [{ ...JSON.parse(SET).registrer.vegobjekter[0], egenskaper: [{ typeId: 1, verdi: [value] }], gyldighetsperiode: { startdato } }] } });
  const bjorn = await as(origin, "bjorn");
  const { id } = (await bjorn("POST /documents", { name: "Plan", type: "change-set", content: { proposalFormat: 1, text: text("low", "2027-01-01") } })).body;
  const saved = async () => (await bjorn(`GET /documents/${id}`)).body;
  const saveTheirs = async (text) => bjorn(`PUT /documents/${id}?optimistic-locking-version=${(await saved()).version}`, { content: { proposalFormat: 1, text } });
  const editor = page.getByLabel("The file's text");
  async function collide(theirs, mine) {
    await editor.fill(mine);
    await saveTheirs(theirs);
    await press(page, "Save draft");
    await expect(page.getByText("bjorn has saved this draft")).toBeVisible();
  }

  await page.goto(`${origin}/#/drafts/${id}`);
  await collide(text("high", "2027-01-01"), text("low", "2027-05-17"));
  await expect(page.getByText(/^Theirs: /)).toHaveText([/high/, /2027-01-01/]);
  await expectAccessible(page, "draft-conflict");
  await press(page, "Keep both edits");
  await expect(editor).toHaveValue(text("high", "2027-05-17"));
  expect((await saved()).content.text).toBe(text("high", "2027-05-17"));

  await collide(text("theirs", "2027-05-17"), text("mine", "2027-05-17"));
  await expect(page.getByRole("button", { name: "Keep both edits" })).toBeHidden();
  await saveTheirs(text("later", "2027-05-17"));
  await press(page, "Keep theirs");
  await expect(editor).toHaveValue(text("later", "2027-05-17"));

  await collide(text("theirs", "2027-05-17"), text("mine", "2027-05-17"));
  await press(page, "Save mine as a copy");
  const name = page.getByLabel("Name", { exact: true });
  await expect(name).toHaveValue("Plan (copy)");
  await expect(page).not.toHaveURL(new RegExp(id));
  await expect(page.getByText("Saved. ")).toBeVisible();
  await name.fill("Another name");
  await expect(page.getByText("You have unsaved edits.")).toBeVisible();
  await (await as(origin, "anna"))(`DELETE /documents/${page.url().split("/").pop()}`);
  await expect(page.getByText("This draft has been deleted.")).toBeVisible();
});

test("a composed lock is asked about before it is lost, and can be saved as a file", async ({ page }) => {
  const asks = () => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  await page.goto(".");
  expect(await asks()).toBe(false);
  await compose(page, "5", "0-0.5@88");
  await expect(page.getByText(", not saved")).toBeVisible();
  await expect.poll(asks).toBe(true);
  await expect(page.getByRole("button", { name: "Leave the example" })).toBeHidden();
  expect(JSON.parse(await download(page, "Save as a file Your lock")).vegobjekttyper).toMatchObject([{ typeId: 5 }]);
  await expect.poll(asks).toBe(false);
});

test("a double click removes one file, which can be brought back, and the focus stays near", async ({ page }) => {
  await page.goto(".");
  await drop(page, ...["a", "b", "long".repeat(40)].map((name, nth) => [`${name}.json`, registering([name[0], 5, nth + 1, 0.5])]));
  const crosses = page.getByRole("button", { name: /^Remove / });
  await crosses.first().dblclick({ delay: 60 });
  await expect(crosses).toHaveCount(2);
  await expectAccessible(page, "removed");
  await press(page, "Undo");
  await expect(crosses).toHaveCount(3);
  await expect.poll(() => page.evaluate(() => document.activeElement.localName)).toBe("veglas-panel");
  await press(page, "a.json");
  await expectAccessible(page, "long-name");

  await drop(page, ["photo.png", Buffer.from("89504e470d0a1a0a0000000d49484452", "hex")]);
  await expect(page.getByText("this is no text file")).toBeVisible();
});

test("signing out works with the server away, and leaves nothing for the next user", async ({ start, page }) => {
  const { store, port, stop } = await onServer(start, page, ["anna", "bjorn"]);
  await visit(page, "Preview");
  await drop(page, ["annas.json", SET]);
  await compose(page, "5", "7");
  await stop();
  await confirm(page, "Sign out");
  await expect(notice(page)).toContainText("You are signed out here");
  await expect(page.getByText("annas.json")).toHaveCount(0);

  await start(store, { port });
  await visit(page, "Locks");
  await signInAs(page, "bjorn");
  await visit(page, "Preview");
  await expect(page.getByRole("button", { name: "Submit" })).toHaveCount(0);
});

test("a half-typed note outlasts a sign-in that ends, and a refusal is told in the user's language", async ({ start, page }) => {
  const { origin } = await onServer(start, page, ["anna", "bjorn"]);
  await visit(page, "Preview");
  await compose(page, "5", "0-0.5@1");
  await press(page, "Take the lock");
  await page.getByLabel("A note").fill("Done by Fri");
  await expect.poll(() => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })))).toBe(true);
  await page.route("**/veglas/v1/changes*", (route) => route.fulfill({ status: 401 }));
  await expect(page.getByLabel("Password")).toBeVisible();
  await page.unrouteAll();
  await signInAs(page, "anna");
  await expect(page.getByLabel("A note")).toHaveValue("Done by Fri");

  await choose(page, "Language", "Norsk bokmål");
  await page.goto(`${origin}/#/change-sets/00000000-0000-4000-8000-000000000000`);
  await expect(page.getByText(/^Kunne ikke laste: endringssett 0.* finnes ikke/)).toBeVisible();
});

test("a submission that ends in a gateway's error is not said to have failed", async ({ start, page }) => {
  await onServer(start, page, ["anna"]);
  await visit(page, "Preview");
  await drop(page, ["set.json", SET]);
  await page.route("**/start", (route) => route.fulfill({ status: 504 }));
  await confirm(page, "Submit");
  await expect(notice(page)).toContainText("It is not known whether that went through");
});

test("an incomplete list is not called empty, and neither is one whose last page has gone", async ({ start, page }) => {
  const { origin } = await onServer(start, page, ["admin"]);
  const call = await as(origin, "admin");
  await call("POST /rest/v1/lås", lock(5, 1));
  for (let nth = 0; nth < 26; nth++) await submit(call, SET);
  await page.goto(`${origin}/#/change-sets?progress=VENTER`);
  await page.getByLabel("Select all on this page").check();
  await page.getByRole("button", { name: "Next" }).click();
  await page.getByLabel("Select all on this page").check();
  await confirm(page, "Cancel");
  await page.getByRole("link", { name: "Go to the first page" }).click();
  await expect(page.locator("tbody tr")).toHaveCount(25);
  await expect(page.getByRole("checkbox", { checked: true })).toHaveCount(0);

  await call("POST /veglas/v1/import", { antallTotalt: 2, lås: [] });
  await call("DELETE /rest/v1/lås/1");
  await visit(page, "Locks");
  await expect(page.getByText("the list of locks is incomplete")).toBeVisible();
  await page.goto(`${origin}/#/locks/9`);
  await expect(page.getByText("It is not known whether this lock is held")).toBeVisible();
});

test("the browser's own engine is chosen for one tab, and there is a way back", async ({ start, page, context }) => {
  const { origin } = await onServer(start, page, ["anna"]);
  await page.goto(`${origin}/#/source`);
  await press(page, "Use this browser");
  await expect(page.getByText("Source: this browser")).toBeVisible();
  const linked = await context.newPage();
  await linked.goto(`${origin}/#/locks/101`);
  await expect(linked.getByText("Source: the Veglås server")).toBeVisible();
  await press(page, `Back to ${origin}`);
  await expect(page.getByText("Source: the Veglås server")).toBeVisible();
});

test("a right password is not called expired when it is the lock list that fails", async ({ start, page }) => {
  const { origin } = await stocked(start, ["anna"]);
  await page.goto(`${origin}/#/locks`);
  await page.getByLabel("User name").fill("anna");
  await page.getByLabel("Password").fill(PASSWORD);
  await page.route("**/veglas/v1/changes*", (route) => route.fulfill({ status: 500 }));
  await press(page, "Sign in");
  await expect(page.getByText("The source is not answering")).toBeVisible({ timeout: 20_000 });
  await expect(page.getByText("The sign-in has expired")).toBeHidden();
});

test("the browser is asked to keep what is saved in it, and a reason of spaces is no reason", async ({ page }) => {
  await page.addInitScript(() => (navigator.storage.persist = async () => (window.wasAsked = true)));
  await page.goto("#/locks/102");
  await press(page, "Release");
  const reason = page.getByRole("dialog").getByRole("textbox");
  await reason.fill("  ");
  await reason.press("Enter");
  await expect(page.getByRole("dialog")).toBeVisible();
  expect(await page.evaluate(() => window.wasAsked)).toBeUndefined();
  await reason.fill("done with it");
  await reason.press("Enter");
  await expect.poll(() => page.evaluate(() => window.wasAsked)).toBe(true);
});

test("the system is told when one of the user's sets is written", async ({ start, page }) => {
  await page.addInitScript(() => {
    window.Notification = class {
      static async requestPermission() { return "granted"; }
      constructor(text) { window.told = text; }
    };
  });
  const { origin } = await onServer(start, page, ["anna"]);
  const call = await as(origin, "anna");
  await call("POST /rest/v1/lås", lock(5, 1));
  const id = (await submit(call, SET)).split("/").pop();
  await page.goto(`${origin}/#/change-sets/${id}`);
  await Promise.all([page.waitForResponse(/waiters$/), page.getByText(/^Notify me/).click()]);
  await call("DELETE /rest/v1/lås/1");
  await expect.poll(() => page.evaluate(() => window.told)).toMatch(/“1 guardrail on link sequence 1” .* is written/);
});

test("a button that goes away leaves the focus on the notice, which stays with its page", async ({ page }) => {
  await page.goto("./#/locks/102");
  await actAs(page, "dag");
  await page.goto("./#/locks/101");
  await confirm(page, "Release", { reason: "The work is done" });
  await expect(page.getByRole("button", { name: "Release", exact: true })).toBeHidden();
  await expect(notice(page)).toBeFocused();
  await expect(notice(page)).toContainText("released");
  await page.goBack();
  await expect(notice(page)).toBeEmpty();
});
