// Stores that a release has made open whole. See released/README.md.
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { as, database, folder, lock, POSTGRES, postgresProgram, signIn, veglas } from "./support/command.js";
import { root } from "./support/host.js";
import { expect, verdict, visit } from "./support/panel.js";
import { everything } from "./support/released.js";
import { test } from "./support/server.js";

const released = (name) => join(root, "tests", "released", name);
const read = (name) => JSON.parse(readFileSync(released(name), "utf8"));

async function expectWhole(start, store, expected) {
  const { origin, output } = await start(store);
  const calls = {};
  for (const name of Object.keys(expected)) calls[name] = await as(origin, name);
  const seen = await everything(calls);
  expect(seen).toMatchObject(expected);
  expect(["Øystein", "øystein"].map((name) => seen[name].sets.map((set) => set.eksternRef))).toEqual([["waits"], ["done"]]);
  expect((await signIn(origin, "ØYSTEIN")).idToken).toBeDefined();
  expect((await veglas(["user", "add", "øYSTEIN", ...store], { input: "long enough\n" })).err).toContain("already");
  expect((await veglas(["user", "remove", "ØYSTEIN", ...store])).err).toContain("are different users");

  const [{ id }] = (await calls.anna("GET /rest/v3/endringssett")).body.endringssett;
  const status = (await calls.anna(`GET /rest/v3/endringssett/${id}/status`)).body;
  expect([status.fremdrift, status.resultat.feil[0].kode]).toEqual(["AVVIST", "UNREADABLE"]);
  expect((await calls.anna("GET /health")).body).toEqual({ status: "ok", recordsSetAside: 1 });
  expect(output.err).toMatch(new RegExp(`a record is set aside.*${id}`));

  const { version, waiting, lock: held } = (await calls.anna("GET /veglas/v1/locks/106")).body;
  expect(waiting).toMatchObject([{ owner: "Øystein", since: expect.any(String), overlaps: [expect.anything()] }]);
  const changed = await calls.anna(`PATCH /veglas/v1/locks/106?optimistic-locking-version=${version}`, { expectedUntil: "2030-01-01" });
  expect(changed.body).toMatchObject({ lock: held, waiting });
  expect((await calls.anna("DELETE /rest/v1/lås/106")).status).toBe(204);
  expect((await calls.Øystein(`GET /rest/v3/endringssett/${seen.Øystein.sets[0].id}/fremdrift`)).body).toContain("UTFØRT");
  expect((await calls.anna("POST /rest/v1/lås", lock(5, 1))).body.id).toBeGreaterThan(106);
}

test("an SQLite store from 417f501 opens whole, and so does its backup", async ({ start }) => {
  const [data, copy] = [folder(), folder()];
  copyFileSync(released("veglas.sqlite"), join(data, "veglas.sqlite"));
  await veglas(["backup", "--data", data, copy]);
  for (const store of [data, copy]) await expectWhole(start, ["--data", store], read("sqlite.json"));
});

test("a PostgreSQL store from 417f501 opens whole", async ({ start }) => {
  test.skip(!POSTGRES, "needs PostgreSQL");
  const address = await database();
  await postgresProgram("psql", [address, "--file", released("postgres.sql")]);
  await expectWhole(start, ["--database", address], read("postgres.json"));
});

test("a browser's store from 417f501 opens whole", async ({ page }) => {
  const rows = read("indexed-db.json");
  await page.goto("static/input.js");
  await page.evaluate(async (rows) => {
    const request = indexedDB.open("veglas", 1);
    request.onupgradeneeded = () => {
      const store = request.result.createObjectStore("rows");
      store.createIndex("position", "position");
      for (const [key, row] of rows) store.put(row.value?.utf8 ? { ...row, value: new TextEncoder().encode(row.value.utf8) } : row, key);
    };
    await new Promise((resolve) => (request.onsuccess = resolve));
    request.result.close();
  }, rows);

  await page.goto("./#/locks");
  await expect(page.locator("tbody tr")).toHaveCount(7);
  await visit(page, "Change sets");
  await expect(page.locator("tbody tr")).toHaveCount(8);
  await page.getByRole("link", { name: "unreadable" }).click();
  await expect(verdict(page)).toContainText("AVVIST");
  await expect(page.getByText("can't be read, so nothing was written")).toBeVisible();
  await visit(page, "Drafts");
  await expect(page.getByRole("link", { name: "A long plan" })).toBeVisible();
});
