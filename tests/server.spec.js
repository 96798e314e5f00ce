// `veglas serve`, as its clients and its administrator meet it.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Ajv from "ajv/dist/2020.js";
import { addUsers, api, as, database, folder, lock, PASSWORD, POSTGRES, postgresProgram, serve, signIn, submit, veglas } from "./support/command.js";
import { root } from "./support/host.js";
import { choose, compose, confirm, example, expect, expectAccessible, notice, press, registering, verdict, visit } from "./support/panel.js";
import { stocked, test } from "./support/server.js";

const openapi = JSON.parse(readFileSync(join(root, "docs", "openapi.json"), "utf8"));
const set = registering(["a", 5, 1, 0.5]);

// What nobody, another user, the owner and an administrator get.
const OPEN = [200, 200, 200, 200];
const SIGNED_IN = (status) => [401, status, status, status];
const OWNER = (status) => [401, 403, status, status];
const ROUTES = [
  ["GET /health", OPEN],
  ["GET /openapi.json", OPEN],
  ["GET /veglas/v1/capabilities", OPEN],
  ["POST /rest/v1/oidc/authenticate", OPEN, { username: "owner", password: PASSWORD }],
  ["POST /rest/v1/oidc/refresh", OPEN, { refreshToken: "no" }],
  ["POST /veglas/v1/setup", [403, 403, 403, 403], { secret: "", username: "x", password: PASSWORD }],
  ["GET /metrics", SIGNED_IN(200)],
  ["GET /rest/v1/lås", SIGNED_IN(200)],
  ["POST /rest/v1/lås", SIGNED_IN(201), lock(7, 1, 0, 1, "SEKUNDÆR")],
  ["GET /rest/v1/lås/{lock}", SIGNED_IN(200)],
  ["GET /veglas/v1/locks/{lock}/history", SIGNED_IN(200)],
  ["PUT /veglas/v1/locks/{lock}/note", OWNER(204), { text: "soon" }],
  ["POST /veglas/v1/locks/{lock}/still-working", OWNER(204)],
  ["GET /rest/v3/endringssett", SIGNED_IN(200)],
  ["POST /rest/v3/endringssett", SIGNED_IN(201), set],
  ["POST /rest/v3/endringssett/validator", SIGNED_IN(200), set],
  ["POST /rest/v3/endringssett/{set}/start", OWNER(202)],
  ["GET /rest/v3/endringssett/{set}", OWNER(200)],
  ["GET /rest/v3/endringssett/{set}/status", OWNER(200)],
  ["GET /rest/v3/endringssett/{set}/fremdrift", OWNER(200)],
  ["GET /rest/v3/endringssett/{set}/fremdriftOgÅrsak", OWNER(200)],
  ["GET /rest/v1/lås?blokkererEndringssettId={set}", OWNER(200)],
  ["GET /veglas/v1/change-sets/{set}/history", OWNER(200)],
  ["GET /veglas/v1/change-set-counts", SIGNED_IN(200)],
  ["GET /veglas/v1/locks/{lock}", SIGNED_IN(200)],
  ["POST /veglas/v1/locks/{lock}/ask", [401, 409, 204, 409]],
  ["POST /veglas/v1/locks/{lock}/forecast", OWNER(200), { owner: "other" }],
  ["PATCH /veglas/v1/locks/{lock}?optimistic-locking-version=1", OWNER(200), { expectedUntil: "2030-01-01" }],
  ["GET /veglas/v1/forecast?release={lock}", SIGNED_IN(200)],
  ["GET /veglas/v1/released-locks", SIGNED_IN(200)],
  ["GET /veglas/v1/user", SIGNED_IN(200)],
  ["GET /veglas/v1/waiters", SIGNED_IN(200)],
  ["GET /veglas/v1/changes", SIGNED_IN(200)],
  ["POST /rest/v3/endringssett/{set}/restart", OWNER(202)],
  ["POST /rest/v3/endringssett/{set}/kanseller", OWNER(202)],
  ["DELETE /rest/v1/lås/{lock}", OWNER(204)],
  ["GET /uberiket/api/v1/vegobjekter?ider=1", SIGNED_IN(200)],
  ["GET /vegobjekter/api/v4/vegobjekter/{type}?ider=1", SIGNED_IN(200)],
  ["GET /vegnett/api/v4/veglenkesekvenser/segmentert", SIGNED_IN(200)],
  ["GET /datakatalog/api/v1/vegobjekttyper", SIGNED_IN(200)],
  ["GET /datakatalog/api/v1/vegobjekttyper/{type}", SIGNED_IN(404)],
  ["GET /veglas/v1/parts", SIGNED_IN(200)],
  ["GET /documents", SIGNED_IN(200)],
  ["POST /documents", SIGNED_IN(201), { name: "new" }],
  ["GET /documents/{document}", SIGNED_IN(200)],
  ["PUT /documents/{document}?optimistic-locking-version={version}", SIGNED_IN(200), { content: 2 }],
  ["DELETE /documents/{document}", OWNER(204)],
  ["GET /preferences", SIGNED_IN(200)],
  ["PUT /preferences", SIGNED_IN(200), { theme: "dark" }],
  ["POST /veglas/v1/import", [401, 403, 403, 200], []],
  ["DELETE /veglas/v1/import", [401, 403, 403, 204]],
  ["DELETE /veglas/v1/session", SIGNED_IN(204)],
];

test("every route answers nobody, another user, the owner and an administrator as OpenAPI says", async ({ start }) => {
  const { origin } = await stocked(start, ["owner", "other", "admin"]);
  const ajv = new Ajv({ strict: false }).addSchema(openapi, "api");
  const [owner, tried] = [await as(origin, "owner"), new Set()];
  for (const [nth, user] of [null, "other", "owner", "admin"].entries()) {
    const call = user ? await as(origin, user) : api(origin);
    const document = (await owner("POST /documents", { name: "draft", content: 1 })).body;
    const ids = {
      lock: (await owner("POST /rest/v1/lås", lock(5, 10 + nth))).body.id,
      set: (await owner("POST /rest/v3/endringssett", registering(["a", 5, 10 + nth, 0.5]))).body[0].src.split("/").pop(),
      type: 83,
      document: document.id,
      version: document.version,
    };
    for (const [route, expected, sent] of ROUTES) {
      const { status, body } = await call(route.replace(/{(\w+)}/g, (_, name) => ids[name]), sent);
      expect(status, `${route} as ${user}`).toBe(expected[nth]);

      const [method, path] = route.split("?")[0].replace(/{\w+}/, "{id}").split(" ");
      const described = openapi.paths[path][method.toLowerCase()].responses[status];
      expect(described, `${route} has no ${status} in OpenAPI`).toBeDefined();
      const schema = described.content?.["application/json"].schema.$ref;
      if (schema) expect(ajv.validate(`api${schema}`, body), `${route}: ${ajv.errorsText()}`).toBe(true);
      tried.add(`${method} ${path}`);
    }
    expect((await call("GET /rest/v1/lås")).status, "after signing out").toBe(401);
  }
  const described = Object.entries(openapi.paths).flatMap(([path, methods]) => Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`));
  expect([...tried].sort()).toEqual(described.sort());
  for (const sandbox of ["POST /veglas/v1/clock?seconds=1", "GET /veglas/v1/archive", "DELETE /veglas/v1/archive", "POST /veglas/v1/example"]) {
    expect((await (await as(origin, "admin"))(sandbox)).status).toBe(404);
  }
});

test("it behaves as NVDB's clients expect", async ({ start }) => {
  const { origin } = await stocked(start, ["anna"]);
  expect(await signIn(origin, "anna", "wrong")).toEqual({});
  const inXml = async (step, form) => (await api(origin)(`POST /rest/v1/oidc/${step}`, form, { accept: "*/*" })).body;
  expect(await inXml("authenticate", { username: "anna", password: "wrong" })).toMatch(/^<\?xml[^>]*><tokens[^>]*>(<\/tokens>)?$/);
  const [, refreshToken] = (await inXml("authenticate", { username: "anna", password: PASSWORD })).match(/<refreshToken>(\w+)</);
  const [, bare] = (await inXml("refresh", { refreshToken })).match(/<idToken>(\w+)</);
  expect((await api(origin)("GET /rest/v1/lås", undefined, { authorization: bare })).status).toBe(200);
  const call = api(origin, (await signIn(origin, "ANNA")).accessToken);
  const proxy = { "x-forwarded-proto": "https", "x-forwarded-host": "locks.example", "x-forwarded-prefix": "/veglas", accept: "*/*" };
  const links = (await call("POST /nvdb/apiskriv/rest/v3/endringssett", set, proxy)).body;
  const [, id] = links.match(/<ressurs rel="start" src="https:\/\/locks.example\/veglas\/nvdb\/apiskriv\/rest\/v3\/endringssett\/([^/]+)\/start"/);
  expect((await call(`POST /rest/v3/endringssett/${id}/start`, set)).status).toBe(202);
  expect((await call(`GET /rest/v3/endringssett/${id}/fremdriftOg%C3%85rsak`)).body).toBe("UTFØRT");
  await expect.poll(async () => (await call(`GET /rest/v3/endringssett/${id}/fremdrift`)).body).toBe("UTFØRT_OG_ETTERBEHANDLET");
});

test("of 50 writers racing on one document version, exactly one wins", async ({ start }) => {
  const { origin } = await stocked(start, ["anna"]);
  const call = await as(origin, "anna");
  const { id, version } = (await call("POST /documents", { name: "plan" })).body;
  const answers = await Promise.all(Array.from({ length: 50 }, (_, content) => call(`PUT /documents/${id}?optimistic-locking-version=${version}`, { content })));
  expect(answers.map((answer) => answer.status).sort()).toEqual([200, ...Array(49).fill(409)]);
  expect((await call(`GET /documents/${id}`)).body).toEqual(answers.find((answer) => answer.status === 200).body);
});

test("tokens expire and refresh, end with the password or the user, and stay out of logs and files", async ({ start }) => {
  const { origin, store, output, stop } = await stocked(start, ["anna"], ["--token-seconds", "1", "--log", "debug"]);
  const status = async (token) => (await api(origin, token)("GET /rest/v1/lås")).status;
  const { idToken, refreshToken } = await signIn(origin, "anna");
  const refreshed = async (refreshToken) => (await api(origin)("POST /rest/v1/oidc/refresh", { refreshToken })).body.idToken;
  expect(await status(refreshToken)).toBe(401);
  await expect.poll(() => status(idToken)).toBe(401);
  expect(await refreshed(idToken)).toBeUndefined();
  expect(await status(await refreshed(refreshToken))).toBe(200);

  await veglas(["user", "password", "anna", ...store], { input: "another password\r\n" });
  expect(await refreshed(refreshToken)).toBeUndefined();
  const second = await signIn(origin, "anna", "another password");
  await addUsers(store, "admin");
  expect((await veglas(["user", "list", ...store])).out).toMatch(/admin +admin\nanna +user\n/);
  await veglas(["user", "remove", "anna", ...store]);
  expect([await status(second.idToken), await refreshed(second.refreshToken)]).toEqual([401, undefined]);

  expect(await stop()).toBe(0);
  expect(output.err.trim().split("\n").map(JSON.parse).at(-1).message).toBe("stopped");
  const written = output.err + readdirSync(store[1]).map((name) => readFileSync(join(store[1], name), "latin1"));
  for (const secret of [PASSWORD, idToken, refreshToken]) expect(written.includes(secret)).toBe(false);
  expect(written).toContain("$argon2id$");
});

test("failed sign-ins are slowed", async ({ start }) => {
  const { origin } = await stocked(start, ["anna"]);
  for (let nth = 0; nth < 5; nth++) await signIn(origin, "anna", "wrong");
  const started = Date.now();
  expect((await signIn(origin, "anna")).idToken).toBeDefined();
  expect(Date.now() - started).toBeGreaterThanOrEqual(1000);
});

test("origins, bodies, nesting, rates and slow clients have limits", async ({ start }) => {
  const { origin, port } = await stocked(start, ["anna"], ["--allow-origin", "https://portal.example", "--rate-limit", "5"], { env: { VEGLAS_METRICS_TOKEN: "for-metrics" } });
  const { idToken } = await signIn(origin, "anna");
  const raw = (text) => new Promise((resolve) => {
    let answer = "";
    const socket = connect(port, "127.0.0.1", () => socket.write(text));
    socket.on("data", (data) => (answer += data)).on("close", () => resolve(answer));
  });
  const post = (length) => `POST /rest/v3/endringssett HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer ${idToken}\r\nContent-Length: ${length}\r\n\r\n{`;
  const slow = Promise.all([raw("GET /health HTTP/1.1\r\n"), raw(post(100))]);
  expect(await raw(post(300e6))).toMatch(/^HTTP\/1.1 413/);

  const call = api(origin, idToken);
  expect((await call("POST /rest/v3/endringssett", "[".repeat(1e5))).body.messages[0]).toContain("deeper than the limit");
  const allowed = async (from) => (await call("GET /health", undefined, { origin: from })).headers.get("access-control-allow-origin");
  expect([await allowed("https://portal.example"), await allowed("https://other.example")]).toEqual(["https://portal.example", null]);
  await call("POST /rest/v1/lås", lock(5, 1));
  const metrics = api(origin, "for-metrics");
  expect([(await metrics("GET /metrics")).body, (await metrics("GET /documents")).status]).toEqual([expect.stringContaining("\nveglas_locks_held 1\n"), 401]);
  const burst = await Promise.all(Array.from({ length: 40 }, () => call("GET /documents")));
  expect(burst.find((answer) => answer.status === 429).headers.get("retry-after")).toBe("1");

  test.setTimeout(60_000);
  expect(await slow).toEqual(["", expect.stringMatching(/^HTTP\/1.1 408/)]);
});

test("an import reaches a running server, and the command checks against it", async ({ start }) => {
  const { origin, store } = await stocked(start, ["anna"]);
  const files = ["locks.xml", "objects.json", "catalogue.json"].map(example);
  expect((await veglas(["import", ...store, ...files])).out).toBe("Imported 5 locks, 5 objects and 8 types.\n");
  expect((await veglas(["import", ...store, ...files])).err).toContain("nothing was imported: lock 101");

  const env = { VEGLAS_CONFIG_DIR: folder() };
  expect((await veglas(["check", "--server", origin, example("change-set.json")], { env })).err).toContain("veglas login");
  await veglas(["login", "--server", origin, "--user", "anna"], { env, input: PASSWORD });
  const remote = await veglas(["check", "--server", origin, "--format", "json", example("change-set.json")], { env });
  const local = await veglas(["check", "--rules", "veglas", "--locks", files[0], "--objects", files[1], "--catalogue", files[2], "--format", "json", example("change-set.json")]);
  expect([remote.code, remote.out]).toEqual([1, local.out]);

  const path = await submit(await as(origin, "anna"), readFileSync(example("change-set.json"), "utf8"));
  const why = await veglas(["why", "--server", origin, "--without", "101", `${origin}/#/change-sets/${path.split("/").pop()}`], { env });
  expect(why.out).toMatch(/Waiting on a lock.*names lock 101, your own lock.*also closes Comment.*Without lock 101: Still waits for lock 104/s);
});

test("the real sample's free part is carried out at once, and the rest when the locks go", async ({ start }) => {
  test.skip(!process.env.VEGLAS_SAMPLES, "needs VEGLAS_SAMPLES");
  const sample = (path) => join(process.env.VEGLAS_SAMPLES, path);
  const { origin, store } = await stocked(start, ["admin"]);
  await veglas(["import", ...store, ...["locks.xml", "objects.json", "catalogue.json"].map((name) => sample(`composed/${name}`))]);
  const [out, { idToken }] = [folder(), await signIn(origin, "admin")];
  await veglas(["split", "--server", origin, "--out", out, sample("real/change-set-1218.json")], { env: { VEGLAS_TOKEN: idToken } });

  const [call, paths] = [api(origin, idToken), []];
  for (const name of readdirSync(out).sort()) paths.push(await submit(call, readFileSync(join(out, name), "utf8")));
  const progress = () => Promise.all(paths.map(async (path) => (await call(`GET ${path}/fremdrift`)).body.slice(0, 6)));
  expect(await progress()).toEqual(["UTFØRT", ...Array(paths.length - 1).fill("VENTER")]);
  for (const id of [501, 502, 503, 505]) await call(`DELETE /rest/v1/lås/${id}`);
  expect(new Set(await progress())).toEqual(new Set(["UTFØRT"]));
});

test.describe("on PostgreSQL", () => {
  test.skip(!POSTGRES, "needs PostgreSQL");

  test("a newer schema is refused", async ({ start }) => {
    const copy = await database();
    await addUsers(["--database", copy], "anna");
    await postgresProgram("psql", [copy, "-c", "UPDATE veglas_schema SET version = 99"]);
    await expect(start(["--database", copy])).rejects.toThrow("from a newer Veglås");
  });

  test("two instances behave as one", async ({ start }) => {
    const store = ["--database", await database()];
    const servers = await Promise.all([start(store), start(store)]);
    await addUsers(store, "anna");
    const { idToken } = await signIn(servers[0].origin, "anna");
    const [one, other] = servers.map((server) => api(server.origin, idToken));
    await one("POST /rest/v1/lås", lock(5, 1));
    const path = await submit(other, set);
    expect((await other(`GET ${path}/fremdrift`)).body).toBe("VENTER");
    await one("DELETE /rest/v1/lås/1");
    expect((await other(`GET ${path}/fremdrift`)).body).toContain("UTFØRT");
  });
});

test("a disk that takes no more gives errors, and never an acknowledgement", async ({ start }) => {
  test.skip(process.platform === "win32", "needs ulimit");
  const store = ["--data", folder()];
  await addUsers(store, "anna");
  const limited = await start(store, { through: ["sh", "-c", 'trap "" XFSZ; ulimit -f 600; exec "$@"', "sh"] });
  const [call, granted, statuses] = [await as(limited.origin, "anna"), [], new Set()];
  for (let sequence = 1; sequence <= 60; sequence++) {
    const { status, body } = await call("POST /rest/v1/lås", { ...lock(5, sequence), opphav: "x", lokasjon: Array.from({ length: 200 }, (_, n) => ({ id: sequence, fra: n / 200, til: n / 200 })) });
    statuses.add(status);
    if (status === 201) granted.push(body.id);
  }
  expect([...statuses].map((status) => (status >= 500 ? "failed" : status))).toEqual([201, "failed"]);
  await limited.stop("SIGKILL");
  const after = await as((await start(store)).origin, "anna");
  expect((await after("GET /rest/v1/lås")).body.lås.map((held) => held.id)).toEqual(granted);
});

test("the panel sets up the administrator, follows others, and keeps typed work while the server is away", async ({ page, start }) => {
  const store = ["--data", folder()];
  const server = await start(store);
  await expect.poll(() => server.output.out).toContain("#/setup/");
  const link = server.output.out.match(/\S+#\/setup\/\w+/)[0];
  await page.goto(link);
  await page.getByLabel("User name").fill("admin");
  await page.getByLabel("Password").fill(PASSWORD);
  await press(page, "Create the administrator");
  await expect(page).toHaveURL(/#\/overview$/);
  await visit(page, "Preview");
  expect((await api(server.origin)("POST /veglas/v1/setup", { secret: link.split("/").pop(), username: "second", password: PASSWORD })).status).toBe(403);

  await compose(page, "5", "0-1@1");
  await expect(verdict(page)).toContainText("Clear: no conflict with the 0 locks in the Veglås server");
  await (await as(server.origin, "admin"))("POST /rest/v1/lås", lock(5, 1, 0, 0.2));
  await expect(verdict(page)).toContainText("Blocked");
  await page.getByLabel("Stretches").fill("0.5-1@1");

  await server.stop();
  await expect(page.getByRole("alert")).toContainText("The source is not answering");
  await expect(verdict(page)).toContainText("Uncertain");
  await start(store, { port: server.port });
  await expect(verdict(page)).toContainText("Clear");
  await expect(page.getByLabel("Stretches")).toHaveValue("0.5-1@1");

  await choose(page, "Theme", "Dark");
  await sleep(200);
  await confirm(page, "Sign out");
  await visit(page, "Locks");
  await choose(page, "Theme", "System theme");
  await page.getByLabel("User name").fill("admin");
  await page.getByLabel("Password").fill("wrong");
  await press(page, "Sign in");
  await expect(notice(page)).toContainText("The user name or password is wrong");
  await expectAccessible(page, "sign-in");
  await page.getByLabel("Password").fill(PASSWORD);
  await press(page, "Sign in");
  await expect(page.getByRole("link", { name: "Lock 1" })).toBeVisible();
  await expect(page.locator(".panel"), "the server remembers").toHaveCSS("color-scheme", "dark");
});

test("--open shows the panel in the user's browser", async () => {
  test.skip(process.platform !== "linux", "only Linux takes its browser from BROWSER");
  const place = folder();
  writeFileSync(join(place, "browser"), `#!/bin/sh\necho "$1" > ${place}/opened\n`, { mode: 0o755 });
  const { origin, stop } = await serve(["--open", "--data", folder()], { env: { BROWSER: join(place, "browser") } });
  await expect(() => expect(readFileSync(join(place, "opened"), "utf8")).toContain(origin)).toPass();
  await stop();
});
