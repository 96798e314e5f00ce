// A data manager's 25 change sets, for the stand-in for NVDB.
import { readFileSync } from "node:fs";
import { join } from "node:path";

export const idOf = (number) => `${(0xabc000 + number).toString(16)}00-0000-4000-8000-000000000000`;
const range = (length) => Array.from({ length }, (_, nth) => nth);
const setOf = (objects, more) => ({ datakatalogversjon: "2.41", registrer: { vegobjekter: objects }, ...more });
const waitingFor = (blockers) => ({ fremdrift: "VENTER", venteårsak: "VENTER_PÅ_LÅS", blockers });

/** The list has the newest first, so the first sets, which need their owner, come last. */
function hold(nvdb, sets) {
  const received = (nth) => `2026-12-${String(nth + 1).padStart(2, "0")}T08:00:00.000`;
  nvdb.sets = new Map(sets.map((set, nth) => [idOf(nth), { fremdrift: "UTFØRT", blockers: [], mottatt: received(nth), ...set }]).reverse());
  nvdb.pageSize = 1000;
}

const newObject = (typeId, tempId, sequence, at, more) => ({ typeId, tempId, gyldighetsperiode: { startdato: "2026-11-01" }, stedfesting: { punkt: [{ veglenkesekvensNvdbId: sequence, posisjon: at }] }, ...more });
const guardrails = (prefix, count) => range(count).map((nth) => newObject(5, `${prefix}-${nth}`, 7, nth / 1000));

export const SETS = { waiting: idOf(0), rejected: idOf(1), unstarted: idOf(2), dryRun: idOf(3), written: idOf(4) };

/** Invented sets. Lock 1001 holds up the first one's comment, and the second has two faults and 300 warnings. */
export function inventedWeek(nvdb) {
  nvdb.locks[1000].name = "Ola Eksempel";
  nvdb.catalogue = nvdb.catalogue.map((type) => (type.id === 83 ? { ...type, egenskapstyper: [{ id: 1586, navn: "Dybde", enhet: { kortnavn: "m" } }, { id: 1269, navn: "Bruksområde", tillatte_verdier: [{ id: 1, verdi: "Drenering" }] }] } : type));
  nvdb.objects = nvdb.objects.map((object) => (object.id === 10 ? { ...object, egenskaper: { 1586: { type: "FlyttallEgenskap", verdi: 1.2 }, 1269: { type: "EnumEgenskap", verdi: 1 } } } : object));
  nvdb.blockersOf = (content) => (content.registrer?.vegobjekter.some(({ typeId }) => typeId === 297) ? [1001] : []);
  const deeper = { typeId: 83, nvdbId: 10, versjon: 2, gyldighetsperiode: { startdato: "2026-11-01" }, egenskaper: [{ typeId: 1586, verdi: ["1.8"], operasjon: "oppdater" }] };
  const parent = newObject(83, "parent", 7, 0.9, { assosiasjoner: [{ typeId: 220297, tempId: ["child"] }] });
  const [warning, missing] = [["MANGLER_ANBEFALTE_EGENSKAPER", "Anbefalte egenskaper mangler"], ["MANGLER_PÅKREVDE_EGENSKAPER", "Påkrevde egenskaper mangler"]];
  const results = [...range(300).map((nth) => ({ tempId: `r-${nth}`, advarsler: [warning], feil: nth === 299 ? [missing] : [] })), { tempId: "child", feil: [missing] }];
  hold(nvdb, [
    { ...waitingFor([1001]), content: setOf([...guardrails("w", 40), newObject(297, "=remark", 7, 0.5)]) },
    { fremdrift: "AVVIST", results, content: setOf([...guardrails("r", 300), parent, newObject(297, "child", 7, 0.9)]) },
    { fremdrift: "IKKE_STARTET", content: setOf(guardrails("u", 2), { eksternRef: "Etter flommen" }) },
    { dryRun: true, content: setOf(guardrails("d", 3)) },
    { results: [{ tempId: "n-0", nvdbId: 7001 }], content: setOf(guardrails("n", 1), { delvisOppdater: { vegobjekter: [deeper] } }) },
    ...range(20).map((nth) => ({ content: setOf(guardrails(`old${nth}`, nth + 4)) })),
  ]);
}

/** The real set, waiting, and 24 cuts of its new objects. Their states, the locks and the road references are invented. */
export function realWeek(nvdb) {
  const sample = (path) => readFileSync(join(process.env.VEGLAS_SAMPLES, path), "utf8");
  const rows = (path) => sample(path).trim().split("\n").slice(1).map((line) => line.split("\t"));
  const properties = rows("real/properties.tsv");
  const named = (type) => ({ ...type, egenskapstyper: properties.filter(([of]) => Number(of) === type.id).map(([, id, navn]) => ({ id: Number(id), navn })) });
  const whole = { ...JSON.parse(sample("real/change-set-1218.json")), id: undefined, status: undefined };
  const onRoad = (sequence) => ({ veglenkesekvensid: sequence, startposisjon: 0, sluttposisjon: 1, vegsystemreferanse: { kortform: `EV39 S${sequence % 90}D1 m0-5000`, strekning: { fra_meter: 0, til_meter: 5000, retning: "MED" } } });
  const placeOf = (object) => object.stedfesting.punkt[0];
  const objects = whole.registrer.vegobjekter.filter((object) => !object.assosiasjoner?.length);
  const segments = [...new Set(whole.registrer.vegobjekter.map((object) => placeOf(object).veglenkesekvensNvdbId))].map(onRoad);
  Object.assign(nvdb, { objects: JSON.parse(sample("composed/objects.json")).vegobjekter, catalogue: JSON.parse(sample("composed/catalogue.json")).map(named), segments });
  nvdb.fail(/GET \/rest\/v1\/lås/, [200, sample("composed/locks.xml")], Infinity);

  const isLocked = (object) => placeOf(object).veglenkesekvensNvdbId === 72817 && placeOf(object).posisjon > 0.6 && placeOf(object).posisjon < 0.75;
  const [locked, free] = [objects.filter((object) => isLocked(object) && object.typeId === 79), objects.filter((object) => !isLocked(object) && ![72837, 72243].includes(placeOf(object).veglenkesekvensNvdbId))];
  const cut = (nth) => free.filter((_, at) => at % 24 === nth);
  const state = (nth) => {
    if (nth < 5) return { ...waitingFor([501]), content: setOf([...cut(nth), locked[nth]]) };
    if (nth < 7) return { fremdrift: "AVVIST", results: [{ tempId: cut(nth)[0].tempId, feil: [["UGYLDIG_GEOMETRI", "Geometrien er ugyldig"]] }] };
    return [{ fremdrift: "IKKE_STARTET" }, { dryRun: true }][nth - 7];
  };
  hold(nvdb, [{ ...waitingFor([501, 502, 503]), content: whole }, ...range(24).map((nth) => ({ content: setOf(cut(nth)), ...state(nth) }))]);
}
