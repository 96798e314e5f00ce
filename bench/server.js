// The lock service on SQLite, beside PostgreSQL doing its job with an exclusion constraint.
import { deepStrictEqual, ok } from "node:assert";
import { closeSync, fsyncSync, openSync, writeSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";
import { database, folder, lock, POSTGRES } from "../tests/support/command.js";
import { road } from "./data.js";
import { elapsed, ms, printRaces, printTable, repeat, SEED } from "./measure.js";
import { inParallel, withService } from "./service.js";

// One row a claim. Secondary claims share the holder 0, so they exclude only normal ones.
const SCHEMA = `
  CREATE EXTENSION btree_gist;
  CREATE SEQUENCE lock_ids;
  CREATE TABLE claims (lock bigint, sequence bigint, type int, stretch int4range, holder bigint,
    EXCLUDE USING gist (sequence WITH =, type WITH =, stretch WITH &&, holder WITH <>));
  CREATE INDEX ON claims (lock)`;
const TAKE = `
  WITH new AS (SELECT nextval('lock_ids') AS id), claimed AS (
    INSERT INTO claims SELECT id, sequence, type, int4range(start, stop), CASE WHEN normal THEN id ELSE 0 END
    FROM new, unnest($1::bigint[], $2::int[], $3::int[]) AS s (sequence, start, stop), unnest($4::int[], $5::bool[]) AS t (type, normal))
  SELECT id FROM new`;

async function postgresPeer() {
  const pool = new pg.Pool({ connectionString: await database(), max: 16 });
  await pool.query(SCHEMA);
  const prepare = ({ vegobjekttyper: types, lokasjon: { veglenkesekvens: places } }) => {
    const steps = (end) => places.map((place) => Math.round(place[end] * 1e8));
    const arrays = [places.map(({ id }) => id), steps("fra"), steps("til"), types.map(({ typeId }) => typeId), types.map(({ låstype }) => låstype === "NORMAL")];
    return arrays.map((array) => `{${array}}`);
  };
  const take = async (values) => {
    const client = await pool.connect();
    try {
      return (await client.query({ name: "take", text: TAKE, values })).rows[0].id;
    } catch (error) {
      if (error.code !== "23P01") throw error;
    } finally {
      client.release();
    }
  };
  return { prepare, take, release: (id) => pool.query({ name: "release", text: "DELETE FROM claims WHERE lock = $1", values: [id] }), pool };
}

/** Milliseconds for each take and release, and which were granted. */
async function churn({ prepare = JSON.stringify, take, release }, clients, scopes) {
  const [granted, prepared] = [[], scopes.map((scope) => prepare(scope))];
  const time = await elapsed(() =>
    inParallel(clients, scopes.length, async (nth) => {
      const id = await take(prepared[nth]);
      if ((granted[nth] = id !== undefined)) await release(id);
    }),
  );
  return [time / scopes.length, granted];
}

async function takeAndRelease(service) {
  const [peer, data, held] = [await postgresPeer(), road(SEED, { sequences: 20_000_000 }), []];
  while (held.length < 10_000) {
    await inParallel(16, 10_000 - held.length, async () => {
      const scope = data.scope(20);
      if (await service.take(scope)) held.push(scope);
    });
  }
  await inParallel(2, held.length, async (nth) => ok(await peer.take(peer.prepare(held[nth]))));
  await peer.pool.query("VACUUM ANALYZE");
  await peer.pool.query("CHECKPOINT");
  const races = [];
  for (const [clients, goal] of [[1, "2×"], [16, "5×"]]) {
    const theirTimes = [];
    const ours = await repeat(5, async () => {
      const scopes = Array.from({ length: clients === 1 ? 1000 : 4000 }, () => data.scope(20));
      const [[ours, granted], [theirs, theyGranted]] = [await churn(service, clients, scopes), await churn(peer, clients, scopes)];
      // With several clients, two of the new locks can meet by chance.
      ok(granted.includes(false) && granted.filter((it, nth) => it !== theyGranted[nth]).length < clients);
      theirTimes.push(theirs);
      return ours;
    });
    races.push({ job: `Durable take and release, 10,000 locks held, ${clients} at a time`, ours, peer: "PostgreSQL", theirs: await repeat(5, (nth) => theirTimes[nth]), goal });
  }
  await peer.pool.end();
  printRaces("Server on SQLite", races);
}

/** What a take and a release cost before the server does anything: two requests, and two writes to the disk. */
async function floor({ call }) {
  const [file, page] = [openSync(join(folder(), "log"), "w"), Buffer.alloc(4096, 1)];
  const write = (nth) => [writeSync(file, page, 0, page.length, nth * page.length), fsyncSync(file)];
  await repeat(1000, write);
  const disk = await repeat(1000, (nth) => elapsed(() => write(nth)));
  const request = await repeat(1000, () => elapsed(() => call("GET", "/health")));
  closeSync(file);
  printTable(["The least that one client can wait", "Time"], [["Two requests to /health", ms(2 * request)], ["Two synced writes of a page", ms(2 * disk)]]);
}

async function releaseToDone({ call, take, release, submit }) {
  const commits = [];
  const woken = await repeat(201, async (nth) => {
    let id;
    commits.push(await elapsed(async () => (id = await take(lock(95, 30_000_000 + nth)))));
    const object = { typeId: 95, tempId: "new", stedfesting: { punkt: [{ veglenkesekvensNvdbId: 30_000_000 + nth, posisjon: 0.5 }] } };
    const path = await submit({ datakatalogversjon: "2.41", registrer: { vegobjekter: [object] } });
    const progress = async () => JSON.parse((await call("GET", `${path}/fremdrift`)).text);
    deepStrictEqual(await progress(), "VENTER");
    return elapsed(async () => {
      await release(id);
      while ((await progress()) !== "UTFØRT");
    });
  });
  const commit = await repeat(201, (nth) => commits[nth]);
  printTable(["Server on SQLite", "Time", "One commit", "Commits", "Goal"], [["Release, until the waiting set is seen carried out", ms(woken), ms(commit), (woken / commit).toFixed(1), "within 3"]]);
}

export default async function server() {
  await withService(undefined, async (service) => {
    if (POSTGRES) await takeAndRelease(service);
    await releaseToDone(service);
  });
  await withService(undefined, floor);
}
