// A data manager's week: the overview, and what to do about each set.
import { as, lock, PASSWORD, signIn, submit, veglas } from "./support/command.js";
import { signInToNvdb, test as onNvdb } from "./support/on-nvdb.js";
import { actAs, choose, confirm, download, drop, expect, expectAccessible, notice, press, registering, verdict, visit } from "./support/panel.js";
import { stocked, test } from "./support/server.js";
import { inventedWeek, realWeek, SETS } from "./support/week.js";

const section = (page, name) => page.getByRole("region", { name });
const entries = (page, name) => section(page, name).locator("> ul > li");

onNvdb.describe("on NVDB", () => {
  const test = onNvdb;
  test.beforeEach(async ({ page, nvdb, forwarder }) => {
    inventedWeek(nvdb);
    await signInToNvdb(page, forwarder.origin);
    await expect(verdict(page)).toContainText("3 change sets need you");
  });
  const open = (page, id) => page.evaluate((id) => (location.hash = `#/change-sets/${id}`), id);

  test("what needs the user leads, and each set's content is fetched once", async ({ page, nvdb }) => {
    await expect(entries(page, "Needs you")).toHaveText([
      /300 guardrails.* on EV6.*Rejected.*2 objects: Påkrevde egenskaper mangler.*See the errors/,
      /40 guardrails and 1 comment on EV6.*Waits for Ola Eksempel.*For \d+ days.*40 of 41 objects can go now.*Split and send/,
      /Etter flommen.*2 guardrails.*Start/,
    ]);
    await expect(entries(page, "Earlier").filter({ hasText: /^3 guardrails/ })).toContainText("Dry run passed, nothing written");
    await expect(entries(page, "Earlier").getByRole("link", { name: /guardrail/ })).toHaveCount(22);
    await expectAccessible(page, "overview-nvdb");

    await visit(page, "Change sets");
    await expect(page.getByRole("row", { name: /3 guardrails on EV6.*Dry run/ })).toBeVisible();
    expect((await download(page, "Export CSV")).split("\r\n").filter((line) => line.includes('"true"'))).toEqual([expect.stringContaining(SETS.dryRun)]);
    const fetched = nvdb.seen.filter(({ line }) => /^GET \/rest\/v3\/endringssett\/[^/]+$/.test(line)).map(({ line }) => line);
    expect([fetched.length, new Set(fetched).size]).toEqual([25, 25]);
    const times = nvdb.seen.filter(({ path }) => path.startsWith("/rest/v3")).map(({ at }) => at);
    expect(Math.max(...times.map((from) => times.filter((at) => at >= from && at < from + 1000).length))).toBeLessThanOrEqual(40);
  });

  test("what has moved since the last look stands apart", async ({ page, nvdb }) => {
    await expect(section(page, "Moved since")).toBeHidden();
    Object.assign(nvdb.sets.get(SETS.waiting), { fremdrift: "UTFØRT", venteårsak: undefined, blockers: [] });
    await page.reload();
    await expect(entries(page, "Moved since")).toHaveText([/40 guardrails.*Done/]);
    await press(page, "Mark as seen");
    await press(page, "I am done with this set");
    await page.reload();
    await expect(verdict(page)).toContainText("1 change set needs you: 1 was never started");
    await expect(section(page, "Moved since")).toBeHidden();
  });

  test("parts stand under their set, and another tab is warned before it sends them again", async ({ page, nvdb, forwarder, context }) => {
    await confirm(page, "Split and send");
    const whole = entries(page, "Needs you").filter({ hasText: "Replaced by its parts" });
    await expect(whole).toContainText(/40 of 41 written.*Part 1 of 2.*Done.*Part 2 of 2.*Waits for Ola Eksempel/);
    await expectAccessible(page, "overview-parts");
    await whole.getByRole("link").first().click();
    await expect(verdict(page)).toContainText("Replaced by its parts");
    await expect(page.getByRole("row", { name: /w-0 .*Written/ })).toBeVisible();
    await expectAccessible(page, "replaced");

    const other = await context.newPage();
    await signInToNvdb(other, forwarder.origin);
    await visit(other, "Preview");
    await drop(other, ["again.json", JSON.stringify(nvdb.sets.get(SETS.waiting).content, null, 2)]);
    await press(other, "Submit");
    await expect(other.getByRole("dialog")).toContainText(/submitted before.*40 objects in common.*Done/);
  });

  test("splitting or starting a set warns if its objects have been written since", async ({ page, nvdb }) => {
    for (const id of [SETS.waiting, SETS.unstarted]) nvdb.sets.set(crypto.randomUUID(), { fremdrift: "UTFØRT", blockers: [], content: nvdb.sets.get(id).content });
    for (const [button, objects] of [["Split and send", 41], ["Start", 2]]) {
      await press(page, button);
      await expect(page.getByRole("dialog")).toContainText(new RegExp(`submitted before.*${objects} objects in common`));
      await expect(page.getByText("Older ones may have")).toBeHidden();
      await press(page, "Go back");
    }
    for (let more = 0; more < 40; more++) nvdb.sets.set(crypto.randomUUID(), nvdb.sets.get(SETS.dryRun));
    await press(page, "Start");
    await expect(page.getByText("Older ones may have")).toBeVisible();
  });

  test("another browser, and the command, see where a replaced set's objects have gone", async ({ page, browser, forwarder, command }) => {
    await confirm(page, "Split and send");
    await expect(page.getByText("40 of 41 written")).toBeVisible();
    const shown = JSON.parse((await command(["show", SETS.waiting, "--format", "json"])).out);
    expect(shown.map(({ verdict }) => verdict)).toEqual(Array(41).fill("elsewhere"));
    const other = await browser.newPage({ locale: "en-GB" });
    await signInToNvdb(other, `${forwarder.origin}/#/change-sets/${SETS.waiting}`);
    await expect(other.locator(".card", { hasText: "Other sets have its objects" }).getByRole("listitem")).toHaveText([/1 object in common.*Waiting/, /40 objects in common.*Done/]);
    await expect(other.getByRole("row", { name: /w-0 .*In another set/ })).toBeVisible();
    await other.close();
  });

  test("a rejected set leads with its errors, and can go on without them and their families", async ({ page, nvdb }) => {
    await page.getByRole("link", { name: "See the errors" }).click();
    await expect(page.locator(".lead li")).toHaveText([/Error.*Påkrevde egenskaper mangler.*r-299, child/, /Warning.*Anbefalte.*Show the 300 objects/]);
    await expect(page.getByText("299 of 302 objects are left")).toBeVisible();
    await page.getByRole("button", { name: /^r-299, child/ }).click();
    await expect(page.locator(".objects tbody tr")).toHaveText([/r-299.*Has an error/, /child.*Has an error/]);
    await expectAccessible(page, "rejected");
    const rest = JSON.parse(await download(page, "Download the rest"));
    expect(rest.registrer.vegobjekter.map(({ tempId }) => tempId)).toEqual(Array.from({ length: 299 }, (_, nth) => `r-${nth}`));
    await confirm(page, "Send the rest");
    await expect(verdict(page)).toContainText(/Done.*299 of 302 written/);
    expect([...nvdb.sets.values()].at(-1).content.registrer).toEqual(rest.registrer);
    await page.goBack();
    await expect(page.getByRole("heading", { name: "Its parts" })).toBeVisible();
    await expect(page.getByRole("button", { name: "Send the rest" })).toBeHidden();
  });

  test("the validator is asked without anything being registered", async ({ page, nvdb }) => {
    nvdb.faults = [{ tempId: "b", feil: [["UGYLDIG_VERDI", "Verdien er for stor"]] }];
    await visit(page, "Preview");
    await drop(page, ["set.json", registering(["a", 5, 9, 0.1], ["b", 5, 9, 0.2])]);
    await press(page, "Validate");
    await expect(page.getByText("The source would reject it")).toBeVisible();
    await expect(page.getByRole("row", { name: /b .*Has an error.*Verdien er for stor/ })).toBeVisible();
    expect(nvdb.sets.size).toBe(25);
  });

  test("a waiting set is opened by its short id, and explained to someone with no account", async ({ page, context }) => {
    await open(page, SETS.waiting.slice(0, 8));
    await expect(verdict(page)).toContainText("Waiting for Ola Eksempel on EV6. 40 of 41 objects can go now.");
    await expect(page.getByRole("link", { name: "NVDB's control panel" })).toHaveAttribute("href", new RegExp(`kontrollpanel/#/jobs/view/${SETS.waiting}$`));
    await expectAccessible(page, "waiting");
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    await press(page, "Copy explanation");
    await expect(notice(page)).toContainText("Copied");
    const explanation = /40 guardrails and 1 comment on EV6.*since 2026-12-01.*Lock 1001.*Ola Eksempel.*EV6 S1D1 m500/s;
    expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(explanation);
    expect((await page.pdf()).toString("latin1").match(/\/Type \/Page\b/g)).toHaveLength(1);
    await page.emulateMedia({ media: "print" });
    expect(await page.locator(".panel").innerText()).toMatch(explanation);
    await expect(page.getByRole("button")).toHaveCount(0);

    await page.emulateMedia({ media: "screen" });
    await open(page, "abc00");
    await expect(page.getByText("16 change sets have an id that begins with abc00")).toBeVisible();
  });

  test("a row has its new id, and opens to what the change does to the stored object", async ({ page, nvdb, command }) => {
    await open(page, SETS.written);
    await expect(page.getByRole("row", { name: /n-0.*Written.*7001/ })).toBeVisible();
    const askedForProperties = () => nvdb.seen.some(({ query }) => query.get("inkluder") === "egenskaper");
    expect(askedForProperties()).toBe(false);
    await press(page, "10");
    await expect(page.locator(".properties > div")).toHaveText([/Dybde.*1.2 m.*→.*1.8 m/, /Bruksområde.*Drenering/]);
    await expect(page.getByRole("button", { name: /Comment.* 11/ })).toBeVisible();
    await expectAccessible(page, "open-row");
    const csv = await download(page, "Export CSV");
    expect(csv).toContain('"Dybde: 1.8 m"');
    expect((await command(["show", SETS.written.slice(0, 8), "--format", "csv"])).out).toBe(csv);
  });
});

onNvdb("25 sets cut from the real sample are told apart, in both languages", async ({ page, nvdb, forwarder }) => {
  onNvdb.skip(!process.env.VEGLAS_SAMPLES, "needs VEGLAS_SAMPLES");
  realWeek(nvdb);
  await signInToNvdb(page, forwarder.origin);
  await expect(verdict(page)).toContainText("9 change sets need you: 2 are rejected, 6 are waiting and 1 was never started");
  await expect(entries(page, "Needs you").nth(2)).toContainText(/399 culverts and 222 manholes on EV39.*Bruker1.*1,1\d\d of 1,218 objects can go now/);
  await expect(page.getByRole("button", { name: "Split and send" })).toHaveCount(6);
  await expect(page.getByRole("link", { name: /on EV39/ })).toHaveCount(25);
  await expectAccessible(page, "real-overview");
  await choose(page, "Language", "Norsk bokmål");
  await expectAccessible(page, "real-overview-nb");
  await page.getByRole("link", { name: /^399 stikkrenner og 222 kummer/ }).click();
  await page.locator(".objects tbody button").first().click();
  await expect(page.locator(".properties")).toContainText(/Materialtype\s*Betong/);
  await expectAccessible(page, "real-set-nb");
});

test("on a server, a waiter sees the lock's note and end, and a dry run is counted as one", async ({ page, start }) => {
  const { origin } = await stocked(start, ["anna", "bjorn"]);
  const [anna, bjorn] = [await as(origin, "anna"), await as(origin, "bjorn")];
  await bjorn("POST /rest/v1/lås", lock(5, 1, 0, 0.6));
  await bjorn("PUT /veglas/v1/locks/1/note", { text: "Asfaltering", expectedUntil: "2031-05-17" });
  await submit(anna, registering(["a", 5, 1, 0.5], ["b", 5, 2, 0.5]));
  await page.goto(origin);
  await page.getByLabel("User name").fill("anna");
  await page.getByLabel("Password").fill(PASSWORD);
  await press(page, "Sign in");
  await expect(entries(page, "Needs you")).toHaveText([/2 guardrails.*Waits for bjorn.*1 of 2 objects can go now/]);
  await entries(page, "Needs you").getByRole("link").click();
  await expect(page.locator("[part=blocker]")).toContainText(/Asfaltering.*Expected until 2031-05-17/);
  await confirm(page, "Split and send");
  await expect(page.getByText("1 of 2 written")).toBeVisible();
  const { idToken } = await signIn(origin, "anna");
  const shown = await veglas(["show", page.url(), "--server", origin, "--format", "json"], { env: { VEGLAS_TOKEN: idToken } });
  expect(JSON.parse(shown.out).map(({ verdict, part }) => [verdict, part])).toEqual([["elsewhere", 2], ["written", 1]]);
  expect((await bjorn("GET /veglas/v1/parts")).body.documents, "the record of parts is its owner's").toEqual([]);

  await visit(page, "Preview");
  await drop(page, ["trial.json", registering(["c", 5, 3, 0.5])]);
  await confirm(page, "Dry run");
  await expect(verdict(page)).toContainText("Dry run passed, nothing written");
  await visit(page, "Change sets");
  await expect(page.getByLabel("Progress")).toContainText("(2, of which 1 dry run)");
  await submit(anna, registering(["d", 5, 1, 0.4], ["e", 5, 4, 0.5]), { "x-nvdb-dryrun": "true" });
  await visit(page, "Overview");
  await expect(verdict(page)).toContainText("Of those that need you, 1 is a dry run");
  await confirm(page, "Split and send");
  await expect(entries(page, "Needs you").filter({ hasText: /Replaced by its parts\s*Dry run/ })).not.toContainText("of 2 written");
});

test("in the example, each user has an overview, and sets are found by their owner's full name", async ({ page }) => {
  await page.goto("#/change-sets?owner=Bjørn");
  await expect(page.getByRole("row", { name: "past the school" })).toBeVisible();
  await actAs(page, "cecilie");
  await visit(page, "Overview");
  await entries(page, "Needs you").getByRole("link", { name: "See the errors" }).click();
  await expect(page.locator(".properties")).toContainText(/Lengde.*262 m/);
});

test("on a phone the header is one line, and the filters are folded", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  await page.goto("#/locks");
  await expect(page.getByRole("link", { name: "Lock 101" })).toBeVisible();
  expect((await page.locator("[part=header]").boundingBox()).height).toBeLessThan(56);
  await expect(page.locator("[part=header]").getByText("Example data")).toBeVisible();
  await expect(page.getByLabel("Owner")).toBeHidden();
  await press(page, "Filters");
  await page.getByLabel("Owner").fill("Bjørn Ex");
  await expect(page.getByText("of 2 locks")).toBeVisible();
  await press(page, "Menu");
  await visit(page, "Blockers");
  await expect(page.getByRole("navigation")).toBeHidden();
});
