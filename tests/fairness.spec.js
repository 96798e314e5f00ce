// One client can't keep the lock service from the others.
import { once } from "node:events";
import { connect } from "node:net";
import { api, as, lock, PASSWORD, signIn } from "./support/command.js";
import { expect } from "./support/panel.js";
import { stocked, test } from "./support/server.js";

async function open(port, line, token, more = "") {
  const socket = connect(port, "127.0.0.1").on("error", () => {});
  await new Promise((resolve) => socket.write(`${line} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer ${token}\r\n${more}\r\n`, resolve));
  return socket;
}

test("slow uploads and downloads count against their own user alone", async ({ start }) => {
  const { origin, port } = await stocked(start, ["anna", "bjorn"]);
  const [{ idToken }, bjorn] = [await signIn(origin, "anna"), await as(origin, "bjorn")];
  const uploads = await Promise.all(Array.from({ length: 6 }, () => open(port, "POST /documents", idToken, "Content-Length: 9000000\r\n")));
  await Promise.all(uploads.map((socket) => new Promise((resolve) => socket.write(" ".repeat(2e6), resolve))));
  const { status, body: draft } = await bjorn("POST /documents", { name: "large", content: "x".repeat(30e6) });
  expect(status).toBe(201);
  uploads.forEach((socket) => socket.destroy());

  const downloads = await Promise.all(Array.from({ length: 12 }, () => open(port, `GET /documents/${draft.id}`, idToken)));
  const statuses = await Promise.all(downloads.map((socket) => once(socket, "readable").then(() => socket.read(12).toString().slice(9))));
  expect(statuses.sort()).toEqual([...Array(8).fill("200"), ...Array(4).fill("429")]);
  expect((await bjorn(`GET /documents/${draft.id}`)).status).toBe(200);
  const anna = api(origin, idToken);
  expect((await anna("POST /rest/v1/lås", lock(5, 1))).status).toBe(201);
  downloads.forEach((socket) => socket.destroy());
  await expect.poll(async () => (await anna(`GET /documents/${draft.id}`)).status).toBe(200);
});

test("clients behind a proxy are told apart only if the operator has named it", async ({ start }) => {
  for (const [words, otherIsRefused] of [[["--trusted-proxy", "127.0.0.0/8"], false], [["--trusted-proxy", "10.0.0.1"], true]]) {
    const { origin } = await stocked(start, ["anna"], words);
    // The first address is the client's own claim, and the last is what the proxy saw.
    const from = (address, nth) => ({ "x-forwarded-for": `198.51.100.${nth % 250}, ${address}` });
    const statuses = (address, count) => Promise.all(Array.from({ length: count }, async (_, nth) => (await api(origin)("GET /documents", undefined, from(address, nth))).status));
    while (!(await statuses("192.0.2.1", 100)).includes(429));
    expect((await statuses("192.0.2.2", 150)).includes(429)).toBe(otherIsRefused);
    if (otherIsRefused) continue;

    const attempt = (password, address) => api(origin)("POST /rest/v1/oidc/authenticate", { username: "anna", password }, from(address, 0));
    const guesses = Array.from({ length: 80 }, () => attempt("wrong", "192.0.2.3").catch(() => {}));
    await Promise.any(guesses.map(async (guess) => expect((await guess).status).toBe(429)));
    expect((await attempt(PASSWORD, "192.0.2.4")).body.idToken).toBeDefined();
  }
});

test("guesses at a password count as one user's, however the name is spelt", async ({ start }) => {
  const { origin } = await stocked(start, ["anna"]);
  // A long s is an S in capitals, so all of these name the user "sssssss".
  const spelling = (nth) => nth.toString(2).padStart(7, "0").replaceAll("0", "s").replaceAll("1", "ſ");
  const guesses = Array.from({ length: 80 }, (_, nth) => api(origin)("POST /rest/v1/oidc/authenticate", { username: spelling(nth), password: "wrong" }).catch(() => {}));
  await Promise.any(guesses.map(async (guess) => expect(JSON.stringify((await guess).body)).toContain("too many attempts")));
});
