// A running `veglas serve`, and a client with little overhead of its own.
import { Pool } from "undici";
import { addUsers, folder, serve, signIn } from "../tests/support/command.js";

export async function withService(store, use) {
  store ??= ["--data", folder()];
  await addUsers(store, "admin");
  const server = await serve([...store, "--rate-limit", "1000000", "--log", "warn"]);
  const headers = { accept: "application/json", authorization: `Bearer ${(await signIn(server.origin, "admin")).idToken}` };
  const pool = new Pool(server.origin);
  // undici's own `request` makes a stream of each answer, which would be timed with the server's work.
  const call = (method, path, body, more) =>
    new Promise((resolve, reject) => {
      let [status, chunks] = [0, []];
      const request = { method, path: encodeURI(path), headers: more ? { ...headers, ...more } : headers, body: body?.constructor === Object ? JSON.stringify(body) : body };
      pool.dispatch(request, {
        onRequestStart() {},
        onResponseStart: (_, statusCode) => void (status = statusCode),
        onResponseData: (_, chunk) => void chunks.push(chunk),
        onResponseError: (_, error) => reject(error),
        onResponseEnd() {
          const text = Buffer.concat(chunks).toString();
          if (status < 400 || status === 409) resolve({ ok: status < 400, text });
          else reject(new Error(`${method} ${path}: ${status} ${text}`));
        },
      });
    });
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
