// Sixteen clients on a tiny road while servers are killed. Each records what it asked and was told,
// and the history is then checked against the guarantees in docs/guarantees.md.
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "@playwright/test";
import { random } from "../bench/data.js";
import { addUsers, api, crashPostgres, database, folder, lock, POSTGRES, serve, signIn } from "./support/command.js";
import { registering } from "./support/panel.js";

const CLIENTS = 16;
const FAULTS = 8;

class Client {
  history = { locks: [], sets: [], increments: 0, retries: 0 };

  constructor(seed, origins, token) {
    this.next = random(seed);
    this.servers = origins.map((origin) => api(origin, token));
  }

  pick = (items) => items[Math.floor(this.next() * items.length)];

  /** Repeats the request, under one id, until some server answers it. */
  async ask(line, body, headers) {
    const id = crypto.randomUUID();
    for (let tries = 0; tries < 600; tries++, this.history.retries++) {
      const answer = await this.pick(this.servers)(line, body, { "x-request-id": id, ...headers }).catch(() => null);
      if (answer && answer.status < 500 && answer.status !== 429) return answer;
      await sleep(50);
    }
    throw new Error(`${line} was never answered`);
  }

  async holdALock() {
    const from = this.pick([0, 0.25, 0.5]);
    const wanted = { type: this.pick([1, 2]), from, to: from + 0.5, mode: this.pick(["NORMAL", "NORMAL", "SEKUNDÆR"]) };
    const { status, body } = await this.ask("POST /rest/v1/lås", lock(wanted.type, 1, wanted.from, wanted.to, wanted.mode));
    if (status === 409) return;
    const since = performance.now();
    await sleep(this.next() * 30);
    const until = performance.now();
    this.history.locks.push({ ...wanted, id: body.id, since, until, released: (await this.ask(`DELETE /rest/v1/lås/${body.id}`)).status });
  }

  async submitASet() {
    const delay = this.next() < 0.02 ? "1" : "0";
    const { body } = await this.ask("POST /rest/v3/endringssett", registering(["a", this.pick([1, 2]), 1, this.pick([0.1, 0.6, 0.9])]), { "x-nvdb-delay": delay });
    const path = new URL(body[0].src).pathname;
    this.history.sets.push({ path, started: (await this.ask(`POST ${path}/start`)).status });
  }

  async addOne(document) {
    const { version, content } = (await this.ask(`GET /documents/${document}`)).body;
    const { status } = await this.ask(`PUT /documents/${document}?optimistic-locking-version=${version}`, { content: content + 1 });
    if (status === 200) this.history.increments++;
  }
}

function conflicting(locks) {
  const clash = (a, b) => a.type === b.type && a.from < b.to && b.from < a.to && [a.mode, b.mode].includes("NORMAL");
  return locks.flatMap((a, nth) => locks.slice(nth + 1).filter((b) => clash(a, b) && a.since < b.until && b.since < a.until).map((b) => [a, b]));
}

async function survive(store, instances, otherFault) {
  test.setTimeout(180_000);
  await addUsers(store, "admin");
  const words = [...store, "--log", "off"];
  const servers = await Promise.all(Array.from({ length: instances }, () => serve(words)));
  try {
    const { idToken } = await signIn(servers[0].origin, "admin");
    const clients = Array.from({ length: CLIENTS }, (_, seed) => new Client(seed + 1, servers.map((server) => server.origin), idToken));
    const [judge] = clients;
    const document = (await judge.ask("POST /documents", { name: "counter", content: 0 })).body.id;

    let isOver = false;
    const working = clients.map(async (client) => {
      while (!isOver) await client.pick([() => client.holdALock(), () => client.holdALock(), () => client.submitASet(), () => client.addOne(document)])();
    });
    for (let nth = 0; nth < FAULTS; nth++) {
      await sleep(400 + judge.next() * 400);
      if (otherFault && nth % 3 === 1) await otherFault();
      await servers[nth % instances].stop("SIGKILL");
      servers[nth % instances] = await serve(words, { port: servers[nth % instances].port });
    }
    isOver = true;
    await Promise.all(working);

    const all = (what) => clients.flatMap((client) => client.history[what]);
    const sum = (what) => all(what).reduce((a, b) => a + b);
    const [locks, sets] = [all("locks"), all("sets")];
    expect(Math.min(locks.length, sets.length, sum("increments"), sum("retries")), "the run did real work, through real faults").toBeGreaterThan(5);

    expect(conflicting(locks), "conflicting locks held together").toEqual([]);
    expect(new Set(locks.map((held) => held.id)).size, "a lock id used twice").toBe(locks.length);
    expect(locks.filter((held) => held.released !== 204), "a granted lock was lost").toEqual([]);
    expect(sets.filter((set) => set.started !== 202), "a registered set was lost").toEqual([]);
    expect((await judge.ask(`GET /documents/${document}`)).body.content, "an update lost or made twice").toBe(sum("increments"));

    const counts = async () => (await judge.ask("GET /veglas/v1/change-set-counts")).body;
    await expect.poll(counts, { message: "a set stuck, lost or registered twice", timeout: 60_000 }).toEqual([{ progress: "UTFØRT_OG_ETTERBEHANDLET", count: sets.length }]);
    expect((await judge.ask("GET /rest/v1/lås")).body.antallTotalt, "a lock granted twice").toBe(0);
    const last = (await judge.ask(`GET /uberiket/api/v1/vegobjekter?ider=${sets.length},${sets.length + 1}`)).body.vegobjekter;
    expect(last.map((object) => object.id), "a set written twice or not at all").toEqual([sets.length]);
  } finally {
    await Promise.all(servers.map((server) => server.stop("SIGKILL")));
  }
}

test("the checker sees two conflicting locks that were held together", () => {
  const held = { type: 1, from: 0, to: 0.5, mode: "NORMAL", since: 0, until: 2 };
  expect(conflicting([held, { ...held, since: 1, mode: "SEKUNDÆR" }, { ...held, since: 2, until: 3 }])).toHaveLength(1);
});

test("SQLite, with the server killed again and again", () => survive(["--data", folder()], 1));

test("two instances on PostgreSQL, killed, and with PostgreSQL restarted under them", async () => {
  test.skip(!POSTGRES, "needs PostgreSQL");
  await survive(["--database", await database()], 2, crashPostgres);
});
