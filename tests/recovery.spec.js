// The lock service through backups, restores, removed users and a store in trouble.
import { copyFileSync, cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { addUsers, api, as, COMMAND, database, folder, lock, PASSWORD, POSTGRES, postgresProgram, run, serve, signIn, submit, veglas } from "./support/command.js";
import { compose, example, expect, registering, verdict, visit } from "./support/panel.js";
import { onEachStore, postgresRelay, stocked, test } from "./support/server.js";

const set = registering(["a", 5, 1, 0.5]);
const withLittleDisk = (blocks) => ["sh", "-c", `trap "" XFSZ; ulimit -S -f ${blocks}; exec "$@"`, "sh"];

/** Backs a store up as the manual says, and gives a function that restores it into a new one. */
async function backUp([kind, place]) {
  if (kind === "--database") {
    const { out: dump } = await postgresProgram("pg_dump", [place]);
    return async () => {
      const copy = await database();
      await postgresProgram("psql", [copy], { input: dump });
      return [kind, copy];
    };
  }
  const saved = folder();
  expect((await veglas(["backup", kind, place, saved])).code).toBe(0);
  // Over the very file, which is the hardest to notice.
  return () => (copyFileSync(join(saved, "veglas.sqlite"), join(place, "veglas.sqlite")), [kind, place]);
}

onEachStore("a restore is whole, and repeats no id, version or revision", async (start, store) => {
  await addUsers(store, "anna");
  let server = await start(store);
  let call = await as(server.origin, "anna");
  await call("POST /rest/v1/lås", lock(5, 1));
  const waiting = await submit(call, set);
  const draft = (await call("POST /documents", { name: "plan" })).body;
  const cursors = [(await call("GET /veglas/v1/changes")).body.revision];
  const restore = await backUp(store);

  const [given, versions] = [[], []];
  for (let life = 0; life < 3; life++) {
    for (const since of life ? cursors : []) expect((await call(`GET /veglas/v1/changes?since=${since}`)).body.whole).toBe(true);
    expect((await call(`GET ${waiting}/fremdrift`)).body).toBe("VENTER");
    const save = (version) => call(`PUT /documents/${draft.id}?optimistic-locking-version=${version}`, { content: life });
    const { version } = (await save(draft.version)).body;
    for (const stale of versions) expect((await save(stale)).status).toBe(409);
    const done = await submit(call, registering(["b", 5, 3, 0.5]));
    given.push(done, `object ${(await call(`GET ${done}/status`)).body.resultat.vegobjekter[0].nvdbId}`, (await call("POST /rest/v1/lås", lock(5, 2))).body.id);
    for (const since of life ? cursors : []) expect((await call(`GET /veglas/v1/changes?since=${since}`)).body.whole).toBe(true);
    versions.push(version);
    cursors.push((await call("GET /veglas/v1/changes")).body.revision);

    await server.stop();
    server = await start(await restore());
    call = await as(server.origin, "anna");
  }
  const all = [...given, ...versions, ...cursors];
  expect(new Set(all).size).toBe(all.length);
});

onEachStore("a plain restart keeps counting locks, unless it is said to be a restore", async (start, store) => {
  await addUsers(store, "anna");
  for (const id of [1, 2]) {
    const { origin, stop } = await start(store);
    expect((await (await as(origin, "anna"))("POST /rest/v1/lås", lock(5, id))).body.id).toBe(id);
    await stop();
  }
  await veglas(["restored", ...store]);
  expect((await (await as((await start(store)).origin, "anna"))("POST /rest/v1/lås", lock(5, 3))).body.id).toBeGreaterThan(1000);
});

test("a folder's copy is noticed when it is put back in place, and a backup beside a crashed store's log is refused", async ({ start }) => {
  const { store, stop } = await stocked(start, ["anna"]);
  const [copy, ids] = [folder(), new Set()];
  const restore = await backUp(store);
  await stop();
  await veglas(["import", ...store, example("catalogue.json")]);
  cpSync(store[1], copy, { recursive: true });
  for (const signal of ["SIGTERM", "SIGTERM", "SIGKILL"]) {
    for (const name of readdirSync(copy)) writeFileSync(join(store[1], name), readFileSync(join(copy, name)));
    const server = await start(store);
    ids.add((await (await as(server.origin, "anna"))("POST /rest/v1/lås", lock(5, 1))).body.id);
    await server.stop(signal);
  }
  expect(ids.size).toBe(3);
  await expect(serve(restore())).rejects.toThrow("beside another database's log");
});

test("a tab that stays open through a restore sees the lock that is held afterwards", async ({ start, page }) => {
  const { origin, port, store, stop } = await stocked(start, ["anna"]);
  await page.goto(`${origin}/#/locks`);
  await page.getByLabel("User name").fill("anna");
  await page.getByLabel("Password").fill(PASSWORD);
  await page.getByLabel("Password").press("Enter");
  await expect(page.getByText("Nothing is locked")).toBeVisible();
  await visit(page, "Preview");
  await compose(page, "5", "7");
  await expect(verdict(page)).toContainText("Clear");
  const restore = await backUp(store);
  await (await as(origin, "anna"))("POST /rest/v1/lås", lock(5, 8));
  await expect(verdict(page)).toContainText("no conflict with the 1 lock");

  await stop();
  const elsewhere = await start(restore());
  await (await as(elsewhere.origin, "anna"))("POST /rest/v1/lås", lock(5, 7));
  await elsewhere.stop();
  await start(store, { port });
  await expect(verdict(page)).toContainText("Blocked by 1 lock", { timeout: 30_000 });
});

test("a backup that fails leaves nothing that can be served, and one of nothing fails", async ({ start }) => {
  test.skip(process.platform === "win32", "needs ulimit");
  const { origin, store } = await stocked(start, ["anna"]);
  await (await as(origin, "anna"))("POST /documents", { name: "large", content: "x".repeat(4e6) });
  // Past the limit, the first is told that the disk is full, and the second is killed.
  for (const [shell, ...words] of [withLittleDisk(2000), ["sh", "-c", 'ulimit -f 2000; exec "$@"', "sh"]]) {
    const copy = join(folder(), "backup");
    expect((await run(shell, [...words, COMMAND, "backup", ...store, copy])).code).not.toBe(0);
    await expect(serve(["--data", copy])).rejects.toThrow("a backup that was not finished");
    expect((await veglas(["backup", ...store, copy])).code).toBe(0);
    expect(readdirSync(copy)).toEqual(["veglas.sqlite"]);
  }
  const empty = folder();
  expect(await veglas(["backup", "--data", empty, folder()])).toMatchObject({ code: 2, err: expect.stringContaining("there is no store there") });
  expect(readdirSync(empty)).toEqual([]);
});

onEachStore("a name is one user in any letter case, and a new user inherits nothing by it", async (start, store) => {
  const add = (...words) => veglas(["user", "add", ...words, ...store], { input: `${PASSWORD}\n` });
  await add("Øystein");
  expect((await add("øystein")).err).toContain("already");
  const { origin } = await start(store);
  const path = await submit(await as(origin, "ØYSTEIN"), set);
  await veglas(["user", "remove", "øYSTEIN", ...store]);
  expect((await add("øystein")).err).toContain("--returning");
  expect(await signIn(origin, "øystein")).toEqual({});
  await add("Øystein", "--returning");
  expect((await (await as(origin, "øystein"))(`GET ${path}/status`)).status).toBe(200);
});

test("a full disk fails the health check, until there is room again", async ({ start }) => {
  test.skip(process.platform !== "linux", "needs prlimit");
  const { origin, pid, output } = await stocked(start, ["anna"], [], { through: withLittleDisk(600) });
  const call = await as(origin, "anna");
  for (let sequence = 1; (await call("POST /rest/v1/lås", lock(5, sequence))).status === 201; sequence++);
  expect((await call("GET /health")).status).toBe(503);
  expect((await call("GET /rest/v1/lås")).status).toBe(200);
  await run("prlimit", ["--pid", String(pid), "--fsize=unlimited"]);
  await expect.poll(async () => (await call("GET /health")).status).toBe(200);
  expect(output.err).toMatch(/the store is failing.*the store works again/s);
});

test.describe("PostgreSQL", () => {
  test.skip(!POSTGRES, "needs PostgreSQL");

  test("that stands still fails the health check, is logged, and doesn't keep the server from stopping", async ({ start }) => {
    const relay = await postgresRelay(await database());
    const { origin, output, stop } = await start(["--database", relay.address]);
    const health = async () => (await api(origin)("GET /health")).status;
    relay.pause();
    expect(await health()).toBe(503);
    await expect.poll(() => output.err).toMatch(/"ERROR".*the store does not answer/);
    relay.resume();
    await expect.poll(health).toBe(200);
    relay.pause();
    expect(await health()).toBe(503);
    expect(await stop()).toBe(0);
    relay.close();
  });

  test("over TLS is accepted or refused as psql does it", async () => {
    const cwd = folder();
    const openssl = async (line) => expect((await run("openssl", line.split(" "), { cwd })).code).toBe(0);
    const key = "-nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256";
    for (const [name, subject] of [["own", "localhost"], ["ca", "authority"]]) await openssl(`req -x509 ${key} -keyout ${name}.key -out ${name}.crt -subj /CN=${subject}`);
    await openssl(`req -new ${key} -keyout signed.key -out signed.csr -subj /CN=database`);
    writeFileSync(join(cwd, "names"), "subjectAltName=DNS:localhost");
    await openssl("x509 -req -in signed.csr -CA ca.crt -CAkey ca.key -CAcreateserial -extfile names -out signed.crt");

    const [address, outcomes] = [await database(), new Set()];
    for (const name of ["own", "signed", undefined]) {
      const relay = await postgresRelay(address, name && { key: readFileSync(join(cwd, `${name}.key`)), cert: readFileSync(join(cwd, `${name}.crt`)) });
      const modes = ["", ...["disable", "allow", "require", "verify-ca", "verify-full"].map((mode) => `sslmode=${mode}`)];
      const roots = ["", "sslrootcert=own.crt", "sslrootcert=ca.crt"];
      const cases = modes.flatMap((mode) => roots.map((root) => ["localhost", [mode, root].filter(Boolean).join("&")]));
      for (const [host, query] of [...cases, ["127.0.0.1", `sslmode=verify-full&sslrootcert=${name === "own" ? "own" : "ca"}.crt`]]) {
        const [url, options] = [`${relay.address.replace("127.0.0.1", host)}?${query}`, { cwd, env: { HOME: cwd } }];
        const [ours, theirs] = await Promise.all([veglas(["user", "list", "--database", url], options), postgresProgram("psql", [url, "-c", "SELECT 1"], options)]);
        expect(ours.code === 0, `${name} certificate, ${url}: ${ours.err} ${theirs.err}`).toBe(theirs.code === 0);
        outcomes.add(`${name} ${ours.code === 0}`);
      }
      relay.close();
    }
    expect(outcomes.size).toBe(6);
  });
});
