import { connect, createServer } from "node:net";
import { once } from "node:events";
import { TLSSocket } from "node:tls";
import { addUsers, database, folder, POSTGRES, serve } from "./command.js";
import { test as base } from "./panel.js";

/** `start` runs a server, which is stopped when the test ends. */
export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the fixture's needs from here
  start: async ({}, use) => {
    const servers = [];
    await use(async (...words) => servers[servers.push(await serve(...words)) - 1]);
    await Promise.all(servers.map((server) => server.stop()));
  },
});

export async function stocked(start, users, words = [], options) {
  const store = ["--data", folder()];
  await addUsers(store, ...users);
  return { store, ...(await start([...store, ...words], options)) };
}

/** Declares a test for each kind of store. `body` is given the options that name a new one. */
export function onEachStore(title, body) {
  test(`SQLite: ${title}`, ({ start }) => body(start, ["--data", folder()]));
  test(`PostgreSQL: ${title}`, async ({ start }) => {
    test.skip(!POSTGRES, "needs PostgreSQL");
    await body(start, ["--database", await database()]);
  });
}

/** Stands in front of the test's PostgreSQL. It can stop passing bytes on, and with `tls` it offers and demands that. */
export async function postgresRelay(address, tls) {
  const [url, sockets] = [new URL(address), []];
  const { hostname, port } = url;
  const server = createServer(async (plain) => {
    const client = await (tls ? encrypted(plain.on("error", () => {}), tls) : plain);
    const upstream = connect(port, hostname);
    for (const [from, to] of [[client, upstream], [upstream, client]]) {
      sockets.push(from.on("data", (data) => to.write(data)).on("close", () => to.destroy()).on("error", () => {}));
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  url.port = server.address().port;
  const each = (method) => () => sockets.forEach((socket) => socket[method]());
  return { address: url.href, pause: each("pause"), resume: each("resume"), close: () => (each("destroy")(), server.close()) };
}

/** PostgreSQL's client asks for TLS in a first message of eight bytes. */
const encrypted = (socket, tls) => new Promise((resolve) => {
  socket.once("data", (first) => {
    // This is how PostgreSQL itself turns a connection down.
    if (first.length !== 8) return socket.end(Buffer.from("E\0\0\0\x1fSFATAL\0C28000\0MTLS needed\0\0"));
    socket.write("S");
    return resolve(new TLSSocket(socket, { isServer: true, ...tls }));
  });
});
