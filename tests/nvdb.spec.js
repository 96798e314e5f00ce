// The command and the panel against a stand-in for NVDB. Nothing here reaches the real one.
import { readFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { api, folder, serve, veglas } from "./support/command.js";
import { CLOSING, NOT_OURS, SPEED_LIMIT, STRANGE, UNEXPLAINED, WAITING } from "./support/nvdb.js";
import { saved, test } from "./support/on-nvdb.js";
import { compose, confirm, drop, expect, expectAccessible, notice, press, registering, verdict, visit } from "./support/panel.js";

const FREE = registering(["a", 5, 9, 0.5]);
const LOCKS = /GET \/rest\/v1\/lås/;
const count = (nvdb, pattern) => nvdb.seen.filter(({ line }) => pattern.test(line)).length;

test.describe("the command", () => {
  test("reads 2,500 locks in three pages, and follows a cascade and a neighbour", async ({ nvdb, check, command }) => {
    expect(await check(CLOSING)).toMatchObject({ code: 1, locks: [1001], gaps: [] });
    expect(nvdb.seen.filter(({ line }) => LOCKS.test(line)).flatMap(({ query }) => query.getAll("start"))).toEqual(["1", "1000", "1999"]);
    expect(await check(SPEED_LIMIT)).toMatchObject({ code: 3, locks: [2500], gaps: [] });
    expect((await command(["check", saved(CLOSING)])).out).toContain("at EV6 S1D1 m500 (0.5@7)");
    expect(nvdb.seen.filter(({ path, headers }) => !path.startsWith("/rest/") && headers.authorization), "the read API is sent no token").toEqual([]);
  });

  test("reads again when the list shifts, and calls it a gap when it keeps shifting", async ({ nvdb, check }) => {
    let shifts = 1;
    let lastId = 9000;
    // Two locks go and two come between the first two pages, so the total stays the same.
    const shift = () => nvdb.locks.push(...nvdb.locks.splice(0, 2).map((lock) => ({ ...lock, id: ++lastId })));
    nvdb.mishaps.push(({ line, query }) => void (LOCKS.test(line) && query.get("start") === "1000" && shifts-- > 0 && shift()));
    expect(await check(CLOSING)).toMatchObject({ locks: [1001], gaps: [] });
    shifts = 100;
    expect(await check(FREE)).toMatchObject({ code: 3, gaps: ["lock-list-incomplete"] });
  });

  test("honours 429, survives a dropped connection, and keeps under 40 calls a second", async ({ nvdb, check }) => {
    nvdb.fail(/uberiket/, [429, "", { "retry-after": "1" }]);
    nvdb.fail(LOCKS, "drop");
    const many = { lukk: { vegobjekter: Array.from({ length: 6000 }, (_, nth) => ({ typeId: 83, nvdbId: 100 + nth, versjon: 1 })) } };
    expect(await check(many)).toMatchObject({ code: 3, gaps: ["object-not-found"] });
    const lookups = nvdb.seen.filter(({ line }) => line.includes("uberiket"));
    expect(lookups[1].at - lookups[0].at).toBeGreaterThanOrEqual(990);
    expect(lookups.at(-1).at - lookups[1].at, "60 batches").toBeGreaterThan(59 * 25);
  });

  test("gives no verdict without the locks, and a gap for a look-up that fails", async ({ nvdb, check }) => {
    for (const answer of [[302, "", { location: "/login" }], [200, "<html><body>Logg inn</body></html>"], [503, "<html><h1>Service Unavailable"], [200, {}]]) {
      nvdb.fail(LOCKS, answer);
      expect(await check(FREE)).toMatchObject({ code: 2, err: expect.stringContaining(nvdb.writeApi) });
    }
    nvdb.fail(/uberiket/, [500, "<html>Feil</html>"]);
    expect(await check(CLOSING)).toMatchObject({ code: 3, gaps: ["object-not-found"] });
    for (const answer of [[500, ""], [200, []]]) {
      nvdb.fail(/datakatalog/, answer);
      expect(await check(SPEED_LIMIT)).toMatchObject({ code: 3, gaps: ["catalogue-not-read"] });
    }
    expect(count(nvdb, /login/)).toBe(0);
  });

  test("signs in once, and outlives its token without keeping the password", async ({ nvdb, command, check }) => {
    const env = { VEGLAS_CONFIG_DIR: folder() };
    expect((await command(["login", "--user", "kari"], { env, input: "hemmelig" })).err).toContain("EXTERNAL");
    expect((await command(["login", "--user", "kari", "--realm", "EXTERNAL"], { env, input: "hemmelig" })).code).toBe(0);
    nvdb.tokens.clear();
    expect([(await check(FREE, { env })).code, (await check(FREE, { env })).code, count(nvdb, /refresh/)]).toEqual([0, 0, 1]);
    expect(readFileSync(join(env.VEGLAS_CONFIG_DIR, "sessions.json"), "utf8")).not.toContain("hemmelig");
  });

  test("explains a waiting set, and says when it can't", async ({ command }) => {
    const why = async (id) => (await command(["why", id])).out;
    expect(await why(`https://nvdb.invalid/kontrollpanel/#/jobs/view/${WAITING}`)).toMatch(/names lock 1001.*EV6 S1D1 m450–600.*1 of 2 objects can go now.*also closes/s);
    expect(await why(UNEXPLAINED)).toMatch(/lock 5, and Veglås can't explain why.*Nothing can go now/s);
    expect(await why(NOT_OURS)).toMatch(/names lock 1001.*from its status alone/s);
    expect(await why(STRANGE)).toContain("PÅ_VENT: NY_ÅRSAK");
  });

  test("a saved set keeps the blockers that NVDB names", async ({ command }) => {
    const out = folder();
    await command(["fetch", "--out", out, UNEXPLAINED]);
    const checked = await veglas(["check", "--format", "json", "--locks", join(out, "locks.xml"), "--objects", join(out, "objects.json"), "--catalogue", join(out, "catalogue.json"), join(out, `${UNEXPLAINED}.json`)]);
    expect(JSON.parse(checked.out).gaps).toEqual([{ reason: "unexplained-blocker", objects: [], missing: ["5"] }]);
  });

  test("fetches files that give the same report, and splits", async ({ command }) => {
    const [out, set] = [folder(), saved({ ...CLOSING, ...SPEED_LIMIT })];
    expect((await command(["fetch", "--out", out, set])).code).toBe(0);
    const files = ["--locks", join(out, "locks.xml"), "--objects", join(out, "objects.json"), "--catalogue", join(out, "catalogue.json"), "--roads", join(out, "roads.json")];
    const report = ({ out }) => ({ ...JSON.parse(out), clashes: undefined });
    expect(report(await veglas(["check", "--format", "json", ...files, set]))).toEqual(report(await command(["check", "--format", "json", set])));
    expect((await command(["split", "--out", folder(), saved(CLOSING)])).out).toContain("wait-1.json: 1 object, waits for lock 1001");
  });
});

test("the proxy forwards only the panel's routes, and logs no credentials", async ({ nvdb, forwarder }) => {
  const call = api(forwarder.origin, "token-0");
  for (const line of ["DELETE /rest/v1/lås/1", "POST /rest/v1/lås", "GET /rest/v1/oppdrag", "GET /rest/v3/endringssett/..%2F..%2Fv1%2Foppdrag", "GET /documents"]) {
    expect((await call(line)).status, line).toBe(404);
  }
  expect([(await api(forwarder.origin)("GET /rest/v1/lås")).status, nvdb.seen.length]).toEqual([401, 0]);
  nvdb.fail(LOCKS, [302, "", { location: "/login", "set-cookie": "a=b" }]);
  const redirected = await call("GET /rest/v1/lås", undefined, { cookie: "mine=1" });
  expect([redirected.status, redirected.headers.get("set-cookie"), nvdb.seen[0].headers.cookie]).toEqual([401, null, undefined]);
  await call("POST /rest/v1/oidc/authenticate", { username: "kari", password: "hemmelig" });
  await forwarder.stop();
  expect(forwarder.output.err).toContain("/rest/v1/oidc/authenticate");
  expect(forwarder.output.err).not.toMatch(/token-0|hemmelig/);
});

test.describe("the panel", () => {
  test.beforeEach(async ({ page, forwarder }) => {
    await page.goto(`${forwarder.origin}/#/change-sets`);
    await page.getByLabel("User name").fill("kari");
    await page.getByLabel("Password").fill("hemmelig");
    await press(page, "Sign in");
    await expect(notice(page)).toContainText("choose EXTERNAL");
    await page.getByLabel("Realm").selectOption("County, municipality or firm (EXTERNAL)");
    await press(page, "Sign in");
    await expect(page.getByText("1–4 of 4 change sets")).toBeVisible();
  });

  test("keeps drafts in the browser, and not under an example user's name", async ({ page }) => {
    await visit(page, "Preview");
    await compose(page, "5", "0-0.5@9");
    await press(page, "Save draft");
    await expect(notice(page)).toContainText("Saved as");
    await visit(page, "Drafts");
    await expect(page.getByRole("row", { name: /Your lock/ })).toContainText("This browser");
    await expect(page.getByRole("main")).not.toContainText("dag");
  });

  test("says that a list failed, and that a request timed out", async ({ page, nvdb }) => {
    nvdb.fail(/GET \/rest\/v3\/endringssett$/, [500, { messages: ["nede"] }], 1000);
    await visit(page, "Blockers");
    await expect(page.getByText("Could not load: the source has a fault (500 nede).")).toBeVisible();
    await expect(page.getByText("Loading…")).toBeHidden();

    await page.clock.install();
    await open(page, WAITING);
    await page.route("**/restart", () => {});
    await Promise.all([page.waitForRequest("**/restart"), confirm(page, "Restart")]);
    await expect(notice(page)).toContainText("Working");
    await page.clock.fastForward(121_000);
    await expect(notice(page)).toContainText("It is not known whether that went through, so look before you try again: no answer from the server in 120 seconds");
  });

  async function open(page, id) {
    await visit(page, "Change sets");
    await page.getByLabel("Open by id").fill(`https://nvdb.invalid/kontrollpanel/#/jobs/view/${id}`);
    await press(page, "Open");
  }

  test("shows NVDB's blockers as the truth, with our explanation in road terms", async ({ page, nvdb }) => {
    await expect(page.getByRole("link", { name: /^Source: NVDB \(127/ })).toBeVisible();
    await expect(page.getByText("PÅ_VENT: NY_ÅRSAK")).toBeVisible();
    await open(page, WAITING);
    await expect(page.locator("[part=blocker]").getByText("EV6 S1D1 m500 (0.5@7)")).toBeVisible();
    await expect(page.getByText(/Event log|Attempts so far/)).toBeHidden();
    await expectAccessible(page, "nvdb-set");
    await open(page, UNEXPLAINED);
    await expect(page.getByText("It waits for lock 5, and Veglås can't explain why")).toBeVisible();
    await expect(page.getByText(/objects can go now|^Can go now/)).toHaveCount(0);
    await open(page, NOT_OURS);
    await expect(page.getByText("not its content")).toBeVisible();
    await page.getByRole("link", { name: "Lock 1001" }).click();
    await expect(page.getByRole("link", { name: "NVDB's control panel" })).toHaveAttribute("href", `${nvdb.writeApi}/kontrollpanel/#/locks/view/1001`);
    await expect(page.getByRole("button", { name: "Release" })).toBeHidden();
    await visit(page, "Blockers");
    await expect(page.locator("[part=blocker]")).toHaveText([/Lock 1001.*3 change sets/s, /Lock 5,/]);
    expect(count(nvdb, /datakatalog/), "the catalogue is kept").toBe(1);
  });

  test("finds locks, and composes one, by road reference", async ({ page, nvdb }) => {
    await visit(page, "Locks");
    await expect(page.getByText("of 2,500 locks")).toBeVisible();
    await page.getByLabel("road reference").fill("EV6 S1D1 m200-470");
    await expect(page.locator("tbody tr")).toHaveText([/Lock 1001.*EV6 S1D1 m450–600/]);
    await visit(page, "Preview");
    await compose(page, "kommentar", "");
    await page.getByLabel("Road reference").fill("ev6 s1d1 m200–300, FV9 S1D1");
    await press(page, "Find");
    await expect(notice(page)).toContainText("FV9 S1D1");
    await expect(page.getByLabel("Stretches")).toHaveValue("");
    await page.getByLabel("Road reference").fill("ev6 s1d1 m200–300,5, EV6 S1D1 m400-440;");
    await press(page, "Find");
    await expect(page.getByLabel("Stretches")).toHaveValue("0.2-0.3005@7\n0.4-0.44@7");
    await expect(verdict(page)).toContainText(/Clear: no conflict with the 2,500 locks in NVDB .*, read at \d\d:\d\d/);
    await expect(page.getByRole("button", { name: "Take the lock" })).toBeHidden();
    await press(page, "Save draft");
    await visit(page, "Drafts");
    await expect(page.getByRole("link", { name: "Your lock" })).toBeVisible();

    test.skip(!process.env.VEGLAS_SAMPLES, "the rest needs VEGLAS_SAMPLES");
    await visit(page, "Preview");
    await drop(page, ["set.json", JSON.stringify({ ...CLOSING, ...SPEED_LIMIT })]);
    await expect(verdict(page)).toContainText("1 more may block");
    for (const { path, query } of nvdb.seen.filter(({ path }) => !/^\/(rest|veglas|vegobjekter)/.test(path))) {
      const [, name, rest] = path.match(/^\/(\w+)(.*)/);
      const { paths, components } = JSON.parse(readFileSync(join(process.env.VEGLAS_SAMPLES, "openapi", `${name}.json`), "utf8"));
      for (const [parameter, value] of query) {
        const { schema } = paths[rest.replace(/\/\d+$/, "/{vegobjekttypeid}")].get.parameters.find((known) => known.name === parameter);
        const allowed = schema.items?.enum ?? components.schemas[schema.items?.$ref?.split("/").pop()]?.enum;
        if (allowed) expect(allowed).toEqual(expect.arrayContaining(value.split(",")));
        if (schema.maximum) expect(Number(value)).toBeLessThanOrEqual(schema.maximum);
      }
      expect(query.has("ider") && query.has("stedfesting")).toBe(false);
    }
  });

  test("renews its token, makes a failed look-up a gap, and never repeats a POST", async ({ page, nvdb }) => {
    nvdb.fail(/uberiket/, [500, "<html>Feil</html>"]);
    await visit(page, "Preview");
    await drop(page, ["set.json", JSON.stringify(CLOSING)]);
    await expect(verdict(page)).toContainText("Uncertain");
    nvdb.tokens.clear();
    await press(page, "Look up again");
    await expect(verdict(page)).toContainText("Blocked by 1 lock");

    nvdb.fail(/POST \/rest\/v3/, "drop");
    await press(page, "Submit");
    await expect(page.getByRole("dialog")).toContainText("This is done in NVDB (127");
    await page.getByRole("dialog").getByRole("button", { name: "Submit" }).click();
    await expect(notice(page)).toContainText("not known");
    expect(count(nvdb, /POST \/rest\/v3/)).toBe(1);
    await confirm(page, "Dry run");
    await expect(verdict(page)).toContainText(/UTFØRT.*dry run/s);
  });

  test("starts a dry run only if NVDB says that it is one", async ({ page, nvdb }) => {
    nvdb.ignoresDryRun = true;
    await visit(page, "Preview");
    await drop(page, ["set.json", JSON.stringify(CLOSING)]);
    await confirm(page, "Dry run");
    await expect(notice(page)).toContainText("was not registered as a dry run, so it was not started");
    expect([count(nvdb, /\/start$/), [...nvdb.sets.values()].at(-1).fremdrift]).toEqual([0, "KANSELLERT"]);
  });

  test("lets a long look-up be stopped, and stops polling while hidden", async ({ page, nvdb }) => {
    await visit(page, "Preview");
    await drop(page, ["many.json", JSON.stringify({ lukk: { vegobjekter: Array.from({ length: 40_000 }, (_, nth) => ({ typeId: 83, nvdbId: 100 + nth, versjon: 1 })) } })]);
    await expect(page.getByText(/Looking up objects… [\d,]+ of 40,000/)).toBeVisible();
    await press(page, "Stop");
    await expect(verdict(page)).toContainText("Uncertain");
    expect(count(nvdb, /uberiket/)).toBeLessThan(400);
    await press(page, "Remove many.json");

    const later = (hidden) => page.evaluate((hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      const now = Date.now;
      Date.now = () => now() + 61_000;
    }, hidden);
    const before = count(nvdb, LOCKS);
    await later(true);
    await page.waitForTimeout(1500);
    expect(count(nvdb, LOCKS)).toBe(before);
    await later(false);
    await expect.poll(() => count(nvdb, LOCKS)).toBeGreaterThan(before);
  });

  test("hung roads don't hold up the locks, and a hung lock list ends a clear verdict", async ({ page, nvdb }) => {
    const aMinuteLater = () => page.evaluate(() => {
      const now = Date.now;
      Date.now = () => now() + 61_000;
    });
    nvdb.fail(/vegnett/, "hang", 99);
    await visit(page, "Locks");
    await expect.poll(() => count(nvdb, /vegnett/)).toBe(1);
    await visit(page, "Preview");
    await drop(page, ["set.json", FREE]);
    await expect(verdict(page)).toContainText("Clear: no conflict with the 2,500 locks");
    nvdb.locks.pop();
    await aMinuteLater();
    await expect(verdict(page)).toContainText("Clear: no conflict with the 2,499 locks");
    nvdb.fail(LOCKS, "hang");
    await aMinuteLater();
    await expect(page.getByRole("heading", { name: "The lock list is out of date" })).toBeVisible({ timeout: 25_000 });
    await expect(verdict(page)).toContainText("Uncertain");
  });

  test("takes the real set from drop to verdict and parts, and fetches the parent that a half forgets", async ({ page, nvdb }) => {
    test.skip(!process.env.VEGLAS_SAMPLES, "needs VEGLAS_SAMPLES");
    const sample = (path) => readFileSync(join(process.env.VEGLAS_SAMPLES, path), "utf8");
    Object.assign(nvdb, { objects: JSON.parse(sample("composed/objects.json")).vegobjekter, catalogue: JSON.parse(sample("composed/catalogue.json")), pageSize: 1000 });
    nvdb.sets.clear();
    nvdb.fail(LOCKS, [200, sample("composed/locks.xml")], 99);
    await page.reload();
    await visit(page, "Preview");
    await drop(page, ["set.json", sample("real/change-set-1218.json")]);
    await expect(verdict(page)).toContainText("Blocked by 3 locks, and 1 more may block. 1,132 of 1,218 objects can go now.");
    await expect(verdict(page)).not.toContainText("it is not checked");
    await confirm(page, "Submit part 1", { verb: "Submit" });
    await expect(verdict(page)).toContainText(/Blocked by 3 locks.*Nothing can go now.*86 of 86/);
    const sent = [...nvdb.sets.values()][0].content;
    expect(["registrer", "lukk", "delvisOppdater"].flatMap((operation) => sent[operation].vegobjekter)).toHaveLength(1132);

    await press(page, "Remove set.json");
    await drop(page, ["rest.json", JSON.stringify({ ...JSON.parse(sample("real/change-set-1218.json")), lukk: undefined })]);
    await expect(page.getByText("Concerns: 914312036, 914312037")).toBeVisible();
  });

  const parts = (nvdb) => [...nvdb.sets.values()].slice(4).map((set) => set.fremdrift);

  test("resumes a replacement that was interrupted, and starts no part before the set is cancelled", async ({ page, nvdb }) => {
    nvdb.sets.get(WAITING).dryRun = true;
    await open(page, WAITING);
    nvdb.fail(/kanseller/, "drop");
    await confirm(page, "Split and send");
    await expect(notice(page)).toContainText("not known");
    expect([nvdb.sets.get(WAITING).fremdrift, ...parts(nvdb)]).toEqual(["VENTER", "IKKE_STARTET", "IKKE_STARTET"]);
    await page.reload();
    await press(page, "Resume");
    await expect(notice(page)).toContainText("its 2 parts are started");
    expect([nvdb.sets.get(WAITING).fremdrift, ...parts(nvdb)]).toEqual(["KANSELLERT", "UTFØRT", "UTFØRT"]);
    expect([...nvdb.sets.values()].slice(4).map((set) => set.dryRun)).toEqual([true, true]);
  });

  test("cancels the parts if the set runs instead", async ({ page, nvdb }) => {
    nvdb.onCancel = "UTFØRT";
    await open(page, WAITING);
    await confirm(page, "Split and send");
    await expect(notice(page)).toContainText("the parts are cancelled instead");
    expect([parts(nvdb), count(nvdb, /start/)]).toEqual([["KANSELLERT", "KANSELLERT"], 0]);
  });
});

test("the forwarder passes on every X-NVDB header, keeps the token from the read API, and knows its own name", async ({ nvdb }) => {
  const { origin, stop } = await serve(["--nvdb", nvdb.writeApi, "--read-api", nvdb.readApi, "--allow-host", "Portal.example"]);
  const call = (line, body, headers) => api(origin, "token-0")(line, body, { "x-client": "test", ...headers });
  const asked = { "x-nvdb-dryrun-nolocking": "JA", "x-nvdb-delay": "5", "x-nvdb-not-invented-yet": "1" };
  await call("POST /rest/v3/endringssett", CLOSING, asked);
  expect(nvdb.seen.at(-1).headers).toMatchObject(asked);

  const tokensSent = async () => {
    const before = nvdb.seen.length;
    expect((await call("GET /datakatalog/api/v1/vegobjekttyper")).status).toBe(200);
    return nvdb.seen.slice(before).map((seen) => seen.headers.authorization);
  };
  expect(await tokensSent()).toEqual([undefined]);
  nvdb.fail(/datakatalog/, [401, {}]);
  expect(await tokensSent()).toEqual([undefined, "Bearer token-0"]);

  const statusAs = (host) => new Promise((resolve) => get(`${origin}/veglas/v1/capabilities`, { headers: { host } }, (answer) => resolve(answer.resume().statusCode)));
  expect(await Promise.all(["localhost:1", "[::1]:80", "portal.example", "other.example", "127.0.0.1.example"].map(statusAs))).toEqual([200, 200, 200, 421, 421]);
  await stop();
});
