// A stand-in for NVDB's write and read APIs, written from its public documentation. It shares no
// code with Veglås, and all its data is invented.
import { listen } from "./host.js";

export const WAITING = "11111111-1111-4111-8111-111111111111";
export const UNEXPLAINED = "22222222-2222-4222-8222-222222222222";
export const NOT_OURS = "33333333-3333-4333-8333-333333333333";
export const STRANGE = "44444444-4444-4444-8444-444444444444";

const point = (sequence, at) => ({ punkt: [{ veglenkesekvensNvdbId: sequence, posisjon: at }] });
export const CLOSING = {
  datakatalogversjon: "2.41",
  registrer: { vegobjekter: [{ typeId: 5, tempId: "free", stedfesting: point(9, 0.5) }] },
  lukk: { vegobjekter: [{ typeId: 83, nvdbId: 10, versjon: 2, lukkedato: "2027-01-04", kaskadelukking: "JA" }] },
};
export const SPEED_LIMIT = { datakatalogversjon: "2.41", registrer: { vegobjekter: [{ typeId: 105, tempId: "limit", stedfesting: { linje: [{ veglenkesekvensNvdbId: 8, fra: 0.1, til: 0.4 }] } }] } };

const stored = (id, versjon, typeId, sequence, from, to, barn = {}) => ({
  id, versjon, typeId, barn, nyttFelt: { a: [1] }, sistEndret: "2025-05-01T13:20:07.086834Z", gyldighetsperiode: { startdato: `201${versjon}-01-01` },
  stedfesting: { type: "StedfestingLinjer", linjer: [{ id: sequence, startposisjon: from, sluttposisjon: to, retning: "MED" }] },
});
const OBJECTS = [stored(10, 1, 83, 6, 0.1, 0.1), stored(10, 2, 83, 7, 0.1, 0.1, { 297: [11] }), stored(11, 1, 297, 7, 0.5, 0.5), stored(20, 1, 105, 8, 0.4, 0.9)];

const type = (id, navn, more) => ({ id, navn, relasjonstyper: { foreldre: [], barn: [] }, stedfesting: { egenskapstype: "Stedfesting" }, ...more });
const CATALOGUE = [type(5, "Rekkverk"), type(83, "Kum"), type(297, "Kommentar"), type(105, "Fartsgrense", { stedfesting: { innhold: { overlappsautomatikk: "x" } } })];

const segment = (from, to, low, high) => ({
  veglenkesekvensid: 7, startposisjon: from, sluttposisjon: to, kommune: 5001, detaljnivå: "Vegtrase og kjørebane",
  geometri: { wkt: `LINESTRING Z(${500_000 + low} 7000000 5, ${500_000 + high} 7000000 5)`, srid: 5973 },
  vegsystemreferanse: { kortform: `EV6 S1D1 m${low}-${high}`, strekning: { fra_meter: low, til_meter: high, retning: "MED" } },
});
const SEGMENTS = [segment(0, 0.5, 0, 500), segment(0.5, 1, 500, 1000)];

const lockXml = ({ id, typeId, sequence, from, to, name, owner = `eier${id}` }) => `<lås id="${id}"><nytt><felt>1</felt></nytt><eier><brukernavn>${owner}</brukernavn>${name ? `<fulltNavn>${name}</fulltNavn>` : ""}</eier>
  <opprettet>2026-11-02T09:15:00Z</opprettet><opphav>NYTT_OPPHAV</opphav><vegnettlås>false</vegnettlås>
  <vegobjekttyper><vegobjekttype typeId="${typeId}"><låstype>NORMAL</låstype><lokasjonrelevans>NY_VERDI</lokasjonrelevans></vegobjekttype></vegobjekttyper>
  <lokasjon><veglenkesekvens id="${sequence}" fra="${from}" til="${to}"/></lokasjon></lås>`;

const RECEIVED = "2026-12-01T08:58:55.321";

const OSLO = new Intl.DateTimeFormat("sv", { timeZone: "Europe/Oslo", dateStyle: "short", timeStyle: "medium" });
/** NVDB writes Norwegian time, with no zone. */
export const inOslo = (millis) => `${OSLO.format(millis).replace(" ", "T")}.${String(millis % 1000).padStart(3, "0")}`;

/** Each result is `{ tempId, nvdbId, feil, advarsler }`, and each notice `[code, message]`. */
function resultsXml(results) {
  const notices = (list, name, all = []) => `<${list}>${all.map(([code, message]) => `<${name} kode="${code}"><melding>${message}</melding></${name}>`).join("")}</${list}>`;
  const ids = (result) => ["tempId", "nvdbId"].filter((name) => result[name]).map((name) => `${name}="${result[name]}"`).join(" ");
  const object = (result) => `<vegobjekt ${ids(result)}>${notices("feil", "feil", result.feil)}${notices("advarsler", "advarsel", result.advarsler)}</vegobjekt>`;
  return `<resultat><feil/><advarsler/><vegobjekter>${results.map(object).join("")}</vegobjekter></resultat>`;
}

export async function standIn() {
  const locks = Array.from({ length: 2500 }, (_, nth) => ({ id: nth + 1, typeId: 87, sequence: 1000 + nth, from: 0, to: 1 }));
  // The first sits where a shifting list would hide it, just past the first page.
  Object.assign(locks[1000], { typeId: 297, sequence: 7, from: 0.45, to: 0.6 });
  Object.assign(locks[2499], { typeId: 105, sequence: 8, from: 0.8, to: 1 });
  const waiting = (blockers) => ({ fremdrift: "VENTER", venteårsak: "VENTER_PÅ_LÅS", blockers, content: CLOSING });
  const nvdb = {
    locks,
    objects: OBJECTS,
    catalogue: CATALOGUE,
    segments: SEGMENTS,
    /** What the validator finds. */
    faults: [],
    /** The read API's page size. */
    pageSize: 2,
    sets: new Map([
      [WAITING, waiting([1001])],
      [UNEXPLAINED, waiting([5, 1001])],
      [NOT_OURS, { ...waiting([1001]), content: null }],
      [STRANGE, { fremdrift: "PÅ_VENT", venteårsak: "NY_ÅRSAK", blockers: [], content: CLOSING }],
    ]),
    tokens: new Set(["token-0"]),
    /** Every request: `{ line, path, query, headers, at }`. */
    seen: [],
    /** Each is given a request first, and answers in NVDB's place by returning `[status, body, headers]`, "drop" or "hang". */
    mishaps: [],
    /** Lets the next `times` requests that match go wrong. */
    fail(pattern, answer, times = 1) {
      nvdb.mishaps.push(({ line }) => pattern.test(line) && times-- > 0 && answer);
    },
    /** The locks that a set will wait for when it is started. */
    blockersOf: () => [],
    /** The `tempId` of each object that has been written, once for each time. */
    written: [],
    /** How long a started set is `BEHANDLES`. */
    processingMs: 0,
    /** Each may change an answer that is on its way, after the request has had its effect. */
    distortions: [],
    /** What a set that is asked to cancel becomes. */
    onCancel: "KANSELLERT",
  };

  const plainStatus = ({ fremdrift, venteårsak, mottatt = RECEIVED, klient = "Datafangst" }) => ({ mottatt, fremdrift, venteårsak, eier: "kari", klient, nyttFelt: {} });
  const statusXml = (set) => `<status xmlns="http://nvdb.vegvesen.no/apiskriv/domain/changeset/v3"><mottatt>${set.mottatt ?? RECEIVED}</mottatt>
    <fremdrift>${set.fremdrift}</fremdrift>${set.venteårsak ? `<venteårsak>${set.venteårsak}</venteårsak>` : ""}<eier>kari</eier><klient>${set.klient ?? "Datafangst"}</klient>
    <behandlingsparametere><dryrun>${set.dryRun ?? false}</dryrun></behandlingsparametere>
    <blokkerendeLåser>${set.blockers.map((id) => `<låsId>${id}</låsId>`).join("")}</blokkerendeLåser>${set.results ? resultsXml(set.results) : ""}</status>`;
  const issue = () => ({ idToken: [...nvdb.tokens.add(`token-${nvdb.seen.length}`)].pop(), accessToken: "not-this-one" });

  /** A page at a time, and an empty last page that still names a next. */
  function page(name, entries, query) {
    const start = Number(query.get("start") ?? 0);
    const shown = entries.slice(start, start + nvdb.pageSize);
    return [200, { [name]: shown, metadata: { returnert: shown.length, neste: { start: String(start + shown.length) } } }];
  }

  function read(path, query) {
    const list = (name) => query.get(name)?.split(",") ?? [];
    if (path === "/datakatalog/api/v1/vegobjekttyper") return [200, nvdb.catalogue.map((type) => ({ ...type, egenskapstyper: undefined }))];
    if (path.startsWith("/datakatalog/api/v1/vegobjekttyper/")) return [200, nvdb.catalogue.find(({ id }) => path.endsWith(`/${id}`))];
    if (path === "/vegnett/api/v4/veglenkesekvenser/segmentert") {
      const [west, south, east, north] = list("kartutsnitt").map(Number);
      const corners = ({ geometri }) => [...(geometri?.wkt ?? "").matchAll(/([\d.]+) ([\d.]+) [\d.]+/g)].map((corner) => corner.slice(1).map(Number));
      const filters = {
        ider: (it) => list("ider").includes(String(it.veglenkesekvensid)),
        superid: (it) => query.get("superid") === String(it.superstedfesting?.veglenkesekvensid),
        kommune: (it) => list("kommune").includes(String(it.kommune)),
        vegsystemreferanse: (it) => it.vegsystemreferanse?.kortform.replaceAll(" ", "").startsWith(query.get("vegsystemreferanse").split("m")[0]),
        kartutsnitt: (it) => corners(it).some(([x, y]) => west <= x && x <= east && south <= y && y <= north),
      };
      return page("objekter", nvdb.segments.filter((it) => Object.entries(filters).every(([name, admits]) => !query.has(name) || admits(it))), query);
    }
    if (path.startsWith("/vegobjekter/api/v4/vegobjekter/")) {
      const parents = ({ id }) => nvdb.objects.filter(({ barn }) => Object.values(barn).flat().includes(id)).map((parent) => ({ type: { id: parent.typeId }, vegobjekter: [parent.id] }));
      const found = nvdb.objects.filter(({ id, typeId }) => list("ider").includes(String(id)) && path.endsWith(`/${typeId}`));
      return page("objekter", found.map((it) => ({ id: it.id, metadata: { type: { id: it.typeId }, versjon: it.versjon }, relasjoner: { foreldre: parents(it) } })), query);
    }
    if (path !== "/uberiket/api/v1/vegobjekter") return undefined;
    const isNear = ({ stedfesting: { linjer: [line] } }) => list("stedfesting").some((place) => {
      const [from, to, sequence] = place.split(/[-@]/).map(Number);
      return sequence === line.id && from < line.sluttposisjon && line.startposisjon < to;
    });
    const found = nvdb.objects.filter((object) => list("ider").includes(String(object.id)) || (list("typeIder").includes(String(object.typeId)) && isNear(object)));
    const asked = (name) => list("inkluder").includes(name);
    const trimmed = (object) => Object.fromEntries(Object.entries(object).filter(([name]) => !["barn", "stedfesting", "gyldighetsperiode", "egenskaper"].includes(name) || asked(name)));
    return page("vegobjekter", found.map(trimmed), query);
  }

  /** One attempt at a set. */
  function run(set) {
    const blockers = nvdb.blockersOf(set.content);
    if (blockers.length > 0) return Object.assign(set, { fremdrift: "VENTER", venteårsak: "VENTER_PÅ_LÅS", blockers });
    const tempIds = set.content.registrer?.vegobjekter.map(({ tempId }) => tempId) ?? [];
    const results = tempIds.map((tempId, nth) => ({ tempId, nvdbId: 9000 + nvdb.written.length + nth }));
    if (!set.dryRun) nvdb.written.push(...tempIds);
    const finish = () => Object.assign(set, { fremdrift: "UTFØRT", results });
    Object.assign(set, { fremdrift: "BEHANDLES", venteårsak: undefined, blockers: [] });
    return nvdb.processingMs > 0 ? setTimeout(finish, nvdb.processingMs) : finish();
  }

  function write({ line, path, query, headers }, body) {
    if (line === "POST /rest/v1/oidc/authenticate") {
      const { username, password, realm } = JSON.parse(body);
      return [200, username === "kari" && password === "hemmelig" && realm === "EXTERNAL" ? { ...issue(), refreshToken: "refresh" } : {}];
    }
    if (line === "POST /rest/v1/oidc/refresh") return [200, JSON.parse(body).refreshToken === "refresh" && JSON.parse(body).realm === "EXTERNAL" ? issue() : {}];
    if (!path.startsWith("/rest/")) return [404, "<html>Not found</html>"];
    if (!nvdb.tokens.has(headers.authorization?.replace("Bearer ", ""))) return [401, "<fault><message>Ikke autentisert</message></fault>"];

    const [first, size] = [Number(query.get("start") ?? 1) - 1, Math.min(Number(query.get("antall") ?? 20), 1000)];
    if (line === "GET /rest/v1/lås") {
      if (!headers.accept.includes("xml")) return [406, ""];
      const blockers = nvdb.sets.get(query.get("blokkererEndringssettId"))?.blockers;
      const matching = locks.filter((lock) => !blockers || blockers.includes(lock.id));
      return [200, `<låsliste xmlns="http://nvdb.vegvesen.no/apiskriv/domain/lock/v1" antallTotalt="${matching.length}">${matching.slice(first, first + size).map(lockXml).join("")}</låsliste>`];
    }
    if (line === "GET /rest/v3/endringssett") {
      const received = ([, set]) => set.mottatt ?? RECEIVED;
      const [from, to] = [query.get("fraEpochMs") ?? 0, query.get("tilEpochMs") ?? 4e12].map((millis) => inOslo(Number(millis)));
      const matching = [...nvdb.sets].filter((it) => [null, it[1].fremdrift].includes(query.get("status")) && from <= received(it) && received(it) <= to);
      matching.sort((a, b) => received(b).localeCompare(received(a)));
      return [200, { antallTotalt: matching.length, endringssett: matching.slice(first, first + size).map(([id, set]) => ({ id, status: plainStatus(set) })) }];
    }
    if (line === "POST /rest/v3/endringssett/validator") return [200, statusXml({ fremdrift: nvdb.faults.length ? "AVVIST" : "UTFØRT", blockers: [], results: nvdb.faults })];
    if (line === "POST /rest/v3/endringssett") {
      const id = crypto.randomUUID();
      nvdb.sets.set(id, { fremdrift: "IKKE_STARTET", blockers: [], content: JSON.parse(body), mottatt: inOslo(Date.now()), klient: headers["x-client"], dryRun: headers["x-nvdb-dryrun"] === "true" && !nvdb.ignoresDryRun });
      return [201, [{ rel: "start", src: `https://nvdb.invalid/rest/v3/endringssett/${id}/start` }]];
    }
    const [, id, action] = path.match(/^\/rest\/v3\/endringssett\/([^/]+)\/?(.*)$/) ?? [];
    const set = nvdb.sets.get(id);
    if (!set) return [404, { messages: ["Finnes ikke"] }];
    if (action === "status") return [200, statusXml(set)];
    if (action === "") return set.content ? [200, { ...set.content, id, status: plainStatus(set) }] : [403, { messages: ["Ingen tilgang"] }];
    if (action === "fremdrift") return [200, `<fremdrift xmlns="http://nvdb.vegvesen.no/apiskriv/domain/changeset/v3">${set.fremdrift}</fremdrift>`];
    if (action === "start" && set.fremdrift !== "IKKE_STARTET") return [400, { messages: ["Allerede startet"] }];
    if (action === "start") run(set);
    if (action === "kanseller") Object.assign(set, { fremdrift: id === WAITING ? nvdb.onCancel : "KANSELLERT", venteårsak: undefined, blockers: [] });
    return [202, []];
  }

  const serving = (api) => listen(async (request, response) => {
    const url = new URL(request.url, "http://nvdb");
    const path = decodeURIComponent(url.pathname);
    const seen = { line: `${request.method} ${path}`, path, query: url.searchParams, headers: request.headers, at: performance.now() };
    nvdb.seen.push(seen);
    const body = Buffer.concat(await request.toArray()).toString();
    const honest = nvdb.mishaps.map((mishap) => mishap(seen)).find(Boolean) ?? (request.headers["x-client"] ? api(seen, body) : [400, { detail: "X-Client mangler" }]);
    const answer = nvdb.distortions.reduce((so, distort) => distort(seen, so) ?? so, honest);
    if (answer === "hang") return undefined;
    if (answer === "drop") return request.socket.destroy();
    const [status, content, headers] = answer ?? [404, ""];
    response.writeHead(status, { "content-type": typeof content === "string" ? "application/xml" : "application/json", ...headers });
    response.end(typeof content === "string" ? content : JSON.stringify(content));
  });
  const [writeApi, readApi] = await Promise.all([serving(write), serving(({ path, query }) => read(path, query))]);
  return Object.assign(nvdb, { run, writeApi: writeApi.origin, readApi: readApi.origin, close: () => [writeApi, readApi].forEach((server) => server.close()) });
}
