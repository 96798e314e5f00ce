// `veglas doctor`, against a stand-in for NVDB in which one assumption at a time is broken.
import { inOslo, NOT_OURS, STRANGE, UNEXPLAINED, WAITING } from "./support/nvdb.js";
import { test } from "./support/on-nvdb.js";
import { expect } from "./support/panel.js";

/** Rewrites the answers to the requests that match. */
const rewriting = (pattern, from, to) => (nvdb) =>
  nvdb.distortions.push(({ line, query }, answer) => {
    if (!pattern.test(`${line}?${query}`) || !answer) return undefined;
    const [status, body] = answer;
    return [status, typeof body === "string" ? body.replaceAll(from, to) : JSON.parse(JSON.stringify(body).replaceAll(from, to))];
  });
/** Changes the query before the stand-in reads it. */
const misreading = (pattern, change) => (nvdb) => nvdb.mishaps.push(({ line, query }) => void (pattern.test(line) && change(query)));
const fromZero = (query) => query.has("start") && query.set("start", Number(query.get("start")) + 1);

const BREAKAGES = [
  ["sign-in", "the token is no Bearer", (nvdb) => nvdb.tokens.clear()],
  ["lock-shape", "a member is renamed", rewriting(/lås/, "vegnettlås", "nettlås")],
  ["lock-pages", "start counts from 0", misreading(/lås/, fromZero)],
  ["lock-pages", "the count is wrong", rewriting(/lås/, 'antallTotalt="2500"', 'antallTotalt="2600"')],
  ["positions", "there are more decimals", rewriting(/lås/, 'til="1"', 'til="0.9999999991"')],
  ["set-list", "start counts from 0", misreading(/endringssett$/, fromZero)],
  ["set-list", "status doesn't filter", misreading(/endringssett$/, (query) => query.delete("status"))],
  ["set-shape", "a member is renamed", rewriting(new RegExp(`${WAITING}\\?`), "stedfesting", "plassering")],
  ["progress", "it is missing", (nvdb) => nvdb.fail(/fremdrift/, [404, ""], 9)],
  ["dry-runs", "the mark is missing", rewriting(/status\?/, /<behandlingsparametere>.*<\/behandlingsparametere>/g, "")],
  ["times", "they are in UTC", rewriting(/endringssett/, "T08:58:55", "T07:58:55")],
  ["times", "they are ahead", (nvdb) => (nvdb.sets.get(WAITING).mottatt = inOslo(Date.now() + 3_600_000))],
  ["blockers", "the filter is ignored", misreading(/lås/, (query) => query.delete("blokkererEndringssettId"))],
  ["conflicts", "a lock blocks for no reason that we know", (nvdb) => nvdb.sets.get(WAITING).blockers.push(5)],
  ["open-read-api", "it wants a token", (nvdb) => nvdb.mishaps.push(({ path, headers }) => path.startsWith("/uberiket") && !headers.authorization && [401, ""])],
  ["catalogue", "relations are renamed", rewriting(/datakatalog/, "relasjonstyper", "relasjoner")],
  ["lookups", "only 50 ids are taken", misreading(/uberiket/, (query) => query.has("ider") && query.set("ider", query.get("ider").split(",").slice(0, 50)))],
  ["parents", "they are left out", rewriting(/v4\/vegobjekter/, '"vegobjekter":[10]', '"vegobjekter":[]')],
  ["roads", "superid is ignored", misreading(/segmentert/, (query) => query.delete("superid"))],
];

async function examine(command) {
  const { code, out } = await command(["doctor", "--format", "json"]);
  const having = (wanted) => JSON.parse(out).findings.filter(({ result }) => result === wanted).map(({ assumption }) => assumption);
  return { code, out, broken: having("broken"), untried: having("untried") };
}

test.beforeEach(({ nvdb }) => [UNEXPLAINED, NOT_OURS].forEach((id) => nvdb.sets.delete(id)));

test("on a sound source all holds, nothing is written, and the report names nobody", async ({ nvdb, command }) => {
  const { out, ...found } = await examine(command);
  expect(found, out).toEqual({ code: 0, broken: [], untried: [] });
  expect(out).toContain("NY_VERDI, NY_ÅRSAK, PÅ_VENT");
  expect(nvdb.seen.filter(({ line }) => !line.startsWith("GET"))).toEqual([]);
  nvdb.fail(/status/, [500, "<fault><message>kari har token-0</message></fault>"], 99);
  expect(out + (await command(["doctor"])).out).not.toMatch(new RegExp(`kari|eier|token-0|${WAITING}|${STRANGE}`));
});

for (const [assumption, how, breakIt] of BREAKAGES) {
  test(`${assumption} is found broken when ${how}`, async ({ nvdb, command }) => {
    breakIt(nvdb);
    const { code, out, broken } = await examine(command);
    expect([code > 0, broken], out).toEqual([true, expect.arrayContaining([assumption])]);
  });
}
