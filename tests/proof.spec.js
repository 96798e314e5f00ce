// "Clear" needs proof, as a user meets it. `crates/cli/tests/proof` has the property behind it.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { addUsers, as, folder, lock, PASSWORD, serve, veglas } from "./support/command.js";
import { compose, download, drop, example, expect, expectAccessible, pick, press, registering, test, verdict, visit } from "./support/panel.js";

const held = (id, ...what) => ({ id, eier: { brukernavn: "anna" }, vegnettlås: false, ...lock(...what) });
const list = (...locks) => JSON.stringify({ antallTotalt: locks.length, lås: locks });
const SET = ["set.json", registering(["a", 5, 77, 0.5])];

test.describe("from files", () => {
  test.beforeEach(({ page }) => page.goto("."));

  test("an empty list is asked about, whatever its name", async ({ page }) => {
    await drop(page, SET, ["nedlasting.json", "[]"]);
    await expect(page.getByRole("alert")).toContainText("nedlasting.json: this is an empty list, which could be of anything. What is it?");
    await expect(verdict(page)).toContainText("Uncertain");
    await expectAccessible(page, "empty-list");
    await press(page, "A lock list: nothing is locked");
    await expect(verdict(page)).toContainText("Clear: no conflict with the 0 locks in nedlasting.json");
  });

  test("a broken list stays a gap until it is itself replaced", async ({ page }) => {
    await drop(page, SET, ["locks.json", "{"]);
    await press(page, "Paste text");
    for (const text of ['{"lås": [{', list()]) {
      await page.getByLabel("XML or JSON").fill(text);
      await press(page, "Read the text");
    }
    await drop(page, ["locks.json", list()]);
    await expect(page.getByRole("alert")).toHaveText([/^locks.json/, /^text pasted at/]);
    await page.getByRole("button", { name: "Dismiss" }).last().click();
    await expect(verdict(page)).toContainText("Uncertain");
    await pick(page, "Replace it", ["fixed.json", list(held(1, 5, 77))]);
    await expect(verdict(page)).toContainText("Blocked by 1 lock");
    await pick(page, "Replace fixed.json", ["newer.json", list()]);
    await expect(verdict(page)).toContainText("Clear");
  });

  test("two files of one name are both kept", async ({ page }) => {
    await drop(page, ["locks.json", list(held(1, 5, 77))], SET, [SET[0], registering(["b", 5, 78, 0.5])]);
    await expect(page.getByRole("heading", { name: "2 files: 1 blocked, 1 clear." })).toBeVisible();
  });

  test("an own file needs a real lock list, and a trial in the example is marked throughout", async ({ page }) => {
    await drop(page, ["other.json", registering(["c", 5, 78, 0.5])], ["set.json", registering(["a", 5, 77, 0.5], ["b", 105, 4242, 0.3])]);
    await expect(verdict(page)).toContainText(/Uncertain.*Nothing can go now/);
    await expect(page.getByRole("heading", { name: "There is no lock list" })).toBeVisible();
    await expect(page.getByRole("button", { name: "Submit" })).toBeHidden();
    await expectAccessible(page, "own-file");
    await press(page, "Try it in the example");
    await expect(verdict(page).getByRole("heading")).toContainText("In the example only. Blocked by 1 lock. 1 of 2 objects can go now.");
    await expect(page.getByText("Judged against invented locks")).toHaveCount(2);
    await expect(page.getByRole("button", { name: "Download example-now-1.json" })).toBeVisible();
    await expectAccessible(page, "trial");
    await press(page, "Leave the example");
    await expect(verdict(page)).toContainText("Uncertain");
  });

  test("a set under a pre-lock says whose it must be, and can be told who submits", async ({ page }) => {
    await drop(page, ["locks.json", list(held(1, 5, 77))], ["set.json", JSON.stringify({ ...JSON.parse(SET[1]), låsing: { låsId: 1 } })]);
    await expect(verdict(page).getByRole("heading")).toContainText(/^Clear.*This holds only if the owner of pre-lock 1, anna, submits it/);
    await expectAccessible(page, "pre-lock");
    await page.getByLabel("Who will submit it?").pressSequentially("anna");
    await expect(verdict(page).getByRole("heading")).toHaveText(/^Clear(?!.*only if)/);
    await page.getByLabel("Who will submit it?").fill("bjorn");
    await expect(verdict(page)).toContainText("Would be rejected");
  });

  test("the lock form takes a name exactly, shows doubt, and offers nothing free of half a list", async ({ page }) => {
    const types = [{ id: 294, navn: "Strekning, prøve" }, { id: 916, navn: "Strekning" }];
    await drop(page, ["locks.json", list(held(1, 916, 7, 0, 0.5))], ["types.json", JSON.stringify(types)]);
    await compose(page, "Strekning", "7");
    await expect(verdict(page)).toContainText("Blocked");
    await expect(page.getByText("This much is free")).toBeVisible();

    await page.getByLabel("Stretches").fill("0.6-0.7@72,817");
    await expect(page.getByText("could be one link sequence or two")).toBeVisible();
    await page.getByLabel("Stretches").fill(Array.from({ length: 1500 }, (_, nth) => 1000 + nth).join("\n"));
    await expect(verdict(page)).toContainText("Would be rejected");
    await press(page, "Cut it into 2 locks");
    await expect(verdict(page)).toContainText("Clear");
    await page.getByLabel("Object type").fill("99999");
    await page.keyboard.press("Enter");
    await expect(verdict(page)).toContainText("Uncertain");
    await expect(page.getByText("Unknown type")).toBeVisible();
    await page.getByLabel("Stretches").fill("7");
    await expectAccessible(page, "unknown-type");
    await press(page, "Remove Type 99999");

    await drop(page, ["page.json", JSON.stringify({ antallTotalt: 9, lås: [] })]);
    await expect(page.getByText("The lock list may be incomplete")).toBeVisible();
    await expect(page.getByText("This much is free")).toBeHidden();
  });

  test("the real set goes from drop to parts that are what they say, and its hand-made halves are put in order", async ({ page }) => {
    test.skip(!process.env.VEGLAS_SAMPLES, "needs VEGLAS_SAMPLES");
    const sample = (path) => join(process.env.VEGLAS_SAMPLES, path);
    await drop(page, ...["real/change-set-1218.json", "composed/locks.xml", "composed/objects.json", "composed/catalogue.json"].map(sample));
    await expect(verdict(page)).toContainText("Blocked by 3 locks, and 1 more may block. 1,132 of 1,218 objects can go now.");
    await drop(page, ["now-1.json", await download(page, "Download now-1.json")]);
    await expect(verdict(page)).toContainText(/Clear.*1,132 of 1,132/);

    await press(page, "Remove now-1.json");
    await press(page, "Remove change-set-1218.json");
    const rest = { ...JSON.parse(readFileSync(sample("real/change-set-1218.json"))), lukk: undefined, status: undefined };
    await drop(page, sample("real/closures-565.json"), ["rest.json", JSON.stringify(rest)]);
    await expect(page.getByText("MER_ENN_ETT_MOROBJEKT")).toBeVisible();
    await expect(page.getByText("rest.json works only after closures-565.json has been written, because of 914312036")).toBeVisible();
    await expectAccessible(page, "halves");
  });
});

test.describe("on a Veglås server", () => {
  let store, server;
  test.beforeEach(async ({ page }) => {
    store = ["--data", folder()];
    await addUsers(store, "admin");
    server = await serve(store);
    await page.goto(`${server.origin}/#/locks`);
    await page.getByLabel("User name").fill("admin");
    await page.getByLabel("Password").fill(PASSWORD);
    await press(page, "Sign in");
    await expect(page.getByText("Nothing is locked")).toBeVisible();
    await visit(page, "Preview");
    await drop(page, SET);
    await expect(verdict(page)).toContainText("Clear");
  });
  test.afterEach(() => server.stop());

  test("silence ends a clear verdict, and the lock that was taken meanwhile shows afterwards", async ({ page }) => {
    await page.route("**/veglas/v1/changes*", () => {});
    await (await as(server.origin, "admin"))("POST /rest/v1/lås", lock(5, 78));
    await expect(page.getByRole("heading", { name: "The lock list is out of date" })).toBeVisible();
    await expect(verdict(page)).toContainText("Uncertain");
    await expectAccessible(page, "silent");
    await (await as(server.origin, "admin"))("POST /rest/v1/lås", lock(5, 77));
    await page.route("**/veglas/v1/changes*", (route) => route.continue());
    await expect(verdict(page)).toContainText("Blocked by 1 lock", { timeout: 20_000 });
  });

  test("one imported page of a list clears nothing, in the panel or the command", async ({ page }) => {
    const files = folder();
    const save = (name, content) => (writeFileSync(join(files, name), typeof content === "string" ? content : JSON.stringify(content)), join(files, name));
    const importing = (antallTotalt, ...ids) => veglas(["import", ...store, save("page.json", { antallTotalt, lås: ids.map((id) => held(id, 87, id)) })]);
    const { body: { idToken } } = await (await as(server.origin, "admin"))("POST /rest/v1/oidc/authenticate", { username: "admin", password: PASSWORD });
    const check = async () => (await veglas(["check", "--server", server.origin, save(...SET)], { env: { VEGLAS_TOKEN: idToken } })).code;

    expect((await importing(3, 1, 2)).err).toContain("lacks 1 more");
    await expect(page.getByRole("heading", { name: "The lock list may be incomplete" })).toBeVisible();
    expect(await check()).toBe(3);
    expect((await importing(3, 2, 3)).code).toBe(0);
    await expect(verdict(page)).toContainText("Clear");
    expect(await check()).toBe(0);

    await importing(9, 11);
    expect([await check(), (await veglas(["import", ...store, "--no-more-pages"])).code, await check()]).toEqual([3, 0, 0]);
    await importing(9, 12);
    await page.getByRole("link", { name: /^Source/ }).click();
    await expect(page.getByText("Only some pages of a lock list have been imported")).toBeVisible();
    await expectAccessible(page, "unfinished-import");
    await press(page, "Go on without the rest");
    await page.getByRole("dialog").getByRole("button", { name: "Go on without the rest" }).click();
    await expect.poll(check).toBe(0);
  });

  test("the preview knows the parents that the engine knows", async ({ page }) => {
    await veglas(["import", ...store, example("objects.json")]);
    const adopting = JSON.parse(SET[1]);
    adopting.registrer.vegobjekter[0].assosiasjoner = [{ nvdbId: [9002] }];
    await drop(page, ["adopting.json", JSON.stringify(adopting)]);
    await expect(page.getByRole("heading", { name: "A child would get a second parent" })).toBeVisible();
  });
});
