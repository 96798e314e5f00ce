// A running `veglas serve`, and a client with little overhead of its own.
import { Pool } from "undici";
import { addUsers, folder, serve, signIn } from "../tests/support/command.js";

export async function withService(store, use) {
  store ??= ["--data", folder()];
  await addUsers(store, "admin");
  const server = await serve([...store, "--rate-limit", "1000000", "--log", "warn"]);
  const headers = { accept: "application/json", authorization: `Bearer ${(await signIn(server.origin, "admin")).idToken}` };
  const pool = new Pool(server.origin);
  const call = async (method, path, body, more) => {
    const answer = await pool.request({ method, path: encodeURI(path), headers: { ...headers, ...more }, body: typeof body === "object" ? JSON.stringify(body) : body });
    const text = await answer.body.text();
    if (answer.statusCode >= 400 && answer.statusCode !== 409) throw new Error(`${method} ${path}: ${answer.statusCode} ${text}`);
    return { ok: answer.statusCode < 400, text };
  };
  const take = async (scope) => {
    const { ok, text } = await call("POST", "/rest/v1/lås", scope);
    return ok ? JSON.parse(text).id : undefined;
  };
  const submit = async (set, more) => {
    const path = new URL(JSON.parse((await call("POST", "/rest/v3/endringssett", set, more)).text)[0].src).pathname;
    await call("POST", `${path}/start`);
    return path;
  };
  try {
    return await use({ server, store, call, take, submit, release: (id) => call("DELETE", `/rest/v1/lås/${id}`) });
  } finally {
    await pool.close();
    await server.stop();
  }
}

/** Has `clients` work through `count` jobs. */
export async function inParallel(clients, count, job) {
  let next = 0;
  const client = async () => {
    while (next < count) await job(next++);
  };
  await Promise.all(Array.from({ length: clients }, client));
}
