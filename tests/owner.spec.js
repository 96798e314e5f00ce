// A lock's owner and those who wait for it.
import { as, lock, submit } from "./support/command.js";
import { CLOSING, inOslo, NOT_OURS, STRANGE, UNEXPLAINED, WAITING } from "./support/nvdb.js";
import { signInToNvdb, test as onNvdb } from "./support/on-nvdb.js";
import { actAs, compose, confirm, download, drop, expect, expectAccessible, notice, press, registering, verdict, visit } from "./support/panel.js";
import { stocked, test } from "./support/server.js";

const card = (page, title) => page.locator(".card", { has: page.getByRole("heading", { name: title, exact: true }) });

test("a waiter asks for room, and the owner gives it without losing the rest", async ({ page }) => {
  await page.goto("./#/locks/101");
  await actAs(page, "bjorn");
  await expect(page.getByRole("button", { name: "Change", exact: true })).toHaveCount(0);
  await press(page, "Ask for room");
  await expect(page.getByText("You have asked for room")).toBeVisible();

  await actAs(page, "anna");
  await visit(page, "Overview");
  const own = page.locator("[part=own-lock]").first();
  await expect(own).toContainText(/Lock 101.*Possibly forgotten.*holds up 3 change sets.*from Bjørn Example.*12 days.*Needs FV9990 S1D1 m.*Asked for room/s);
  await expect(own.getByRole("link")).toHaveCount(1);
  await expectAccessible(page, "my-locks");
  await own.getByRole("link").click();
  await expectAccessible(page, "own-lock");
  await page.getByRole("listitem").filter({ hasText: "from Cecilie" }).getByRole("button", { name: "Give room" }).first().click();
  const editor = card(page, "Change what it covers");
  await expect(editor).toContainText(/1 of 3 change sets would run.*Cecilie.*Would run/s);
  await expectAccessible(page, "give-room");
  await confirm(page, "Change the lock");
  await expect(card(page, "Who waits for it").getByRole("listitem")).toHaveCount(2);
  await expect(card(page, "Event log")).toContainText(/Changed, by anna. Until then it covered .*m250–600.*from cecilie had waited/s);

  await press(page, "Change");
  await page.getByLabel("Stretches").fill("0-1@4242; 0-1@4244");
  await expect(editor).toContainText(/can't cover that.*Lock 104/s);
  await expect(editor.getByRole("button", { name: "Change the lock" })).toBeDisabled();
  await page.getByLabel("Expected until").fill("2099-01-01");
  await press(page, "Save the note");
  await expect(editor).toContainText("has been changed since you began");
  await expect(verdict(page)).not.toContainText("Possibly forgotten");
});

test("a release and a hand-over warn of the set that names the lock, and the lock keeps its page", async ({ page }) => {
  await page.goto("./#/locks/106");
  await expect(card(page, "If it were released")).toContainText(/1 change set would be rejected for good.*1 of 2 change sets would run/s);
  await press(page, "Hand over");
  await page.getByLabel("new owner").fill("nobody");
  await expect(page.getByText("no user called nobody")).toBeVisible();
  await page.getByLabel("new owner").fill("DAG");
  await expect(page.getByText("would be rejected for good")).toBeVisible();
  await confirm(page, "Hand over the lock", { reason: "On leave" });
  await expect(verdict(page)).toContainText(/your own lock/i);
  await confirm(page, "Release");
  await expect(verdict(page)).toContainText(/Nobody holds this lock.*Dag Example.*held it until/s);
  await expect(card(page, "Event log")).toContainText(/Handed over, by dag: “On leave”.*had waited for.*Released/s);
  await expectAccessible(page, "released-lock");

  await visit(page, "Locks");
  await press(page, "Released");
  await expect(page.getByRole("row").nth(1)).toContainText(/Lock 106.*by dag.*1 change set, for/s);
  await expectAccessible(page, "released-locks");
  expect(await download(page, "Export as CSV")).toMatch(/"minutesWaited"\r\n"106";"dag";/);
  await page.getByLabel("Owner").fill("anna");
  await expect(page.getByRole("row")).toHaveCount(0);
});

for (const isWaiting of [false, true]) {
  test(`a set goes under its owner's lock, ${isWaiting ? "after waiting for it" : "from Preview"}, and releases it`, async ({ page }) => {
    await page.goto(".");
    await compose(page, "105", "0-1@77");
    await press(page, "Take the lock");
    await expect(notice(page)).toContainText("You now hold lock 108");
    await visit(page, "Preview");
    await drop(page, ["mine.json", registering(["sign", 105, 77, 0.3])]);
    await press(page, "Try it in the example");
    if (isWaiting) {
      await confirm(page, "Submit");
      await expect(verdict(page)).toContainText("VENTER_PÅ_LÅS");
    }
    await confirm(page, "Submit under lock 108");
    await expect(verdict(page)).toContainText("UTFØRT");
    await page.goto("./#/locks/108");
    await expect(verdict(page)).toContainText("Nobody holds this lock");
  });
}

test("a note that is saved leaves the date that another tab has set", async ({ page, context }) => {
  const other = await context.newPage();
  await page.goto("./#/locks/101");
  await page.getByLabel("A note").fill("Soon");
  await other.goto(page.url());
  await other.getByLabel("Expected until").fill("2099-01-01");
  await press(other, "Save the note");
  await expect(notice(other)).toBeVisible();
  await page.bringToFront();
  await press(page, "Save the note");
  await expect(verdict(page)).toContainText(/Soon.*2099-01-01/);
});

test("a forecast counts every waiting set, and a lock goes only to a user of the server", async ({ start }) => {
  const { origin } = await stocked(start, ["anna", "bjorn"]);
  const [anna, bjorn] = [await as(origin, "anna"), await as(origin, "bjorn")];
  const { id } = (await anna("POST /rest/v1/lås", lock(5, 1))).body;
  for (let nth = 0; nth < 105; nth++) await submit(bjorn, { ...JSON.parse(registering([`new-${nth}`, 5, 1, 0.5])), eksternRef: "private" });
  const { body } = await anna(`GET /veglas/v1/forecast?release=${id}`);
  expect([body.sets.filter(({ fate }) => fate === "runs").length, JSON.stringify(body).includes("private")]).toEqual([105, false]);
  const change = (to) => anna(`PATCH /veglas/v1/locks/${id}?optimistic-locking-version=1`, to);
  expect([await change({ owner: "bjron" }), await change({ eier: "bjorn" }), await change({ owner: "BJORN" })]).toMatchObject([
    { status: 422 }, { status: 400 }, { status: 200, body: { lock: { eier: { brukernavn: "bjorn" } } } },
  ]);
});

onNvdb("on NVDB a release is estimated, in the command and the panel, and the message names the cut", async ({ nvdb, command, forwarder, page }) => {
  [UNEXPLAINED, NOT_OURS, STRANGE].forEach((id) => nvdb.sets.delete(id));
  const [dry, stale, freed, naming] = ["a", "b", "c", "d"].map((letter) => WAITING.replaceAll("1", letter));
  const add = (id, day, blockers, content, more) => nvdb.sets.set(id, { fremdrift: "VENTER", venteårsak: "VENTER_PÅ_LÅS", blockers, content, mottatt: inOslo(Date.UTC(2026, 11, day)), ...more });
  const rail = (sequence) => JSON.parse(registering(["a", 5, sequence, 0.5]));
  nvdb.locks.splice(0, 2, { id: 1, typeId: 5, sequence: 30, from: 0, to: 1, owner: "kari" }, { id: 2, typeId: 5, sequence: 31, from: 0, to: 1 });
  add(dry, 1, [1001], CLOSING, { dryRun: true });
  add(freed, 2, [1], rail(30));
  add(WAITING, 3, [1001], { ...CLOSING, låsing: { låsId: 1, slettLåsAutomatiskNår: "UTFØRT" } });
  add(stale, 4, [1001], CLOSING);
  add(naming, 5, [2], { ...rail(31), låsing: { låsId: 1 } });

  const { without } = JSON.parse((await command(["why", WAITING, "--without", "1001", "--format", "json"])).out);
  expect(without.sets.map(({ changeSet, fate }) => [changeSet, fate])).toEqual([[dry, "runs"], [freed, "runs"], [WAITING, "runs"], [stale, "rejected"], [naming, "rejected"]]);
  await signInToNvdb(page, forwarder.origin);
  await expect(page.locator("[part=own-lock]")).toContainText("Lock 1,");
  await visit(page, "Blockers");
  await page.getByLabel("What if lock 1001").check();
  await expect(card(page, "What if")).toContainText(/2 change sets would be rejected.*3 of 5 change sets would run.*an estimate/s);
  await page.getByText("A message to its owner").first().click();
  await expect(page.locator("pre").first()).toContainText(/meet your lock only on .*0\.5@7/);
});
