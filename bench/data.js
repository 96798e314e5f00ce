// Invented inputs, the same for the same seed.

/** A generator of numbers in 0..1 (a Park-Miller sequence). */
export function random(seed) {
  let state = (seed * 7919 + 1) % 2147483647;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

const TYPES = [5, 79, 83, 87, 95, 96, 105, 241, 297, 446];
const round = (fraction) => Math.round(fraction * 1e8) / 1e8;

/** `longest` is the longest stretch. With `skew`, a tenth of the stretches share five sequences.
 * With no count of `sequences`, each stretch has one to itself, so that no locks conflict. */
export function road(seed, { sequences, longest = 0.3, skew = false }) {
  const next = random(seed);
  const below = (count) => Math.floor(next() * count);
  let last = 10_000_000;
  const sequence = () => (sequences ? 1 + below(skew && next() < 0.1 ? 5 : sequences) : (last += 1 + below(20)));
  const stretch = () => {
    const from = round(next() * (1 - longest));
    return { id: sequence(), fra: from, til: round(from + next() * longest) };
  };
  const type = () => TYPES[below(TYPES.length)];
  const scope = (stretches) => ({
    vegnettlås: false,
    vegobjekttyper: [...new Set([type(), type()])].map((typeId) => ({ typeId, låstype: next() < 0.7 ? "NORMAL" : "SEKUNDÆR", lokasjonrelevans: "VEGLENKESEKVENS" })),
    lokasjon: { veglenkesekvens: Array.from({ length: stretches }, stretch) },
  });
  const lock = (id, stretches) => ({
    id,
    oppdragId: id + 9000,
    eier: { brukernavn: `user${id % 50}`, fulltNavn: `Example User ${id % 50}` },
    opprettet: new Date(Date.UTC(2026, 10, 1) + below(5e6) * 1000).toISOString().replace(".000", ""),
    opphav: "KLASSISK_API",
    ...scope(stretches),
  });
  const object = (nth) => {
    const { id, fra, til } = stretch();
    return {
      typeId: type(),
      tempId: `new-${nth}`,
      gyldighetsperiode: { startdato: "2027-01-04" },
      egenskaper: Array.from({ length: 8 }, (_, n) => ({ typeId: 2000 + n, verdi: [`value ${below(1000)}`] })),
      stedfesting: { linje: [{ veglenkesekvensNvdbId: id, fra, til }] },
    };
  };
  return {
    scope,
    locks: (count, stretches = 20) => ({ antallTotalt: count, lås: Array.from({ length: count }, (_, n) => lock(n + 1, stretches)) }),
    changeSet: (count) => ({ datakatalogversjon: "2.41", registrer: { vegobjekter: Array.from({ length: count }, (_, n) => object(n)) } }),
  };
}

/** Every type with no parents and no overlap automation, so that only the documented rule applies. */
export const catalogue = TYPES.map((id) => ({ id, relasjonstyper: { foreldre: [], barn: [] }, stedfesting: { egenskapstype: "Stedfesting" } }));

const ATTRIBUTES = new Set(["id", "typeId", "tempId", "fra", "til", "veglenkesekvensNvdbId", "antallTotalt"]);
const ITEMS = { vegobjekter: "vegobjekt", vegobjekttyper: "vegobjekttype", egenskaper: "egenskap" };

/** The XML that NVDB's JSON stands for. */
export function xml(name, value) {
  if (Array.isArray(value)) {
    const items = value.map((item) => xml(ITEMS[name] ?? name, item)).join("");
    return ITEMS[name] ? `<${name}>${items}</${name}>` : items;
  }
  if (typeof value !== "object") return `<${name}>${value}</${name}>`;
  let [attributes, content] = ["", ""];
  for (const [key, member] of Object.entries(value)) {
    if (ATTRIBUTES.has(key)) attributes += ` ${key}="${member}"`;
    else content += xml(key, member);
  }
  return content ? `<${name}${attributes}>${content}</${name}>` : `<${name}${attributes}/>`;
}
