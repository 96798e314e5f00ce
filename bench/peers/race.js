// Runs in the page: the module beside its peers, on the same inputs and with the same answers.
import { createChecker } from "veglas";
import { catalogue, road, xml } from "../data.js";
import { conflicts, indexes, overlaps } from "./indexes.js";
import { readers } from "./readers.js";

const bytes = (text) => new TextEncoder().encode(text);
const pause = () => new Promise((resolve) => setTimeout(resolve, 20));

/** The engine compiles what is hot in the background, for JavaScript and wasm alike. */
const WARM_UP_MS = 800;

/** The median of the runs after warming up, the last result, and the time of the very first run. */
async function time(run, each = 1) {
  let result;
  const once = async () => {
    window.gc();
    await pause();
    const start = performance.now();
    for (let nth = 0; nth < each; nth++) result = each === 1 ? await run() : run();
    return (performance.now() - start) / each;
  };
  const warm = performance.now() + WARM_UP_MS;
  const [first, times] = [await once(), []];
  while (performance.now() < warm) await once();
  // What takes seconds is in no danger of winning.
  while (times.length < (first * each > 1000 ? 1 : 9)) times.push(await once());
  return [times.sort((a, b) => a - b)[times.length >> 1], result, first];
}

function insistEqual(name, ours, theirs) {
  if (!ours.length || ours.toSorted().join() !== theirs.toSorted().join()) throw new Error(`${name} has ${theirs.length} answers and Veglås ${ours.length}, and they differ`);
}

const fastest = (results) => results.reduce((best, next) => (next[1] < best[1] ? next : best));
/** One for each object and place, however the overlaps are grouped. */
const lines = (conflicts) => [
  ...new Set(conflicts.flatMap(({ lockId, owner, overlaps }) => overlaps.flatMap(({ from, to, objects }) => objects.map((object) => `${lockId} ${owner} ${object} ${from} ${to}`)))),
];

window.bytesToReport = async (seed, format, count) => {
  const data = road(seed, { sequences: count * 10 });
  const write = (name, value) => bytes(format === "XML" ? xml(name, value) : JSON.stringify(value));
  const [locks, set] = [write("låser", data.locks(count)), write("endringssett", data.changeSet(1000))];
  const [ours, report, cold] = await time(async () => (await createChecker({ locks, catalogue })).check(set));
  const answer = lines(report.conflicts.filter(({ certainty }) => certainty === "blocks"));

  const [read, searched] = [[], []];
  for (const [name, reader] of Object.entries(readers[format])) {
    const [taken, content, first] = await time(() => reader(locks, set));
    insistEqual(name, answer, lines(conflicts(indexes.Map(content.locks), content.objects)));
    read.push([name, taken, first]);
  }
  const content = Object.values(readers[format]).at(-1)(locks, set);
  for (const [name, index] of Object.entries(indexes)) {
    const [taken, found, first] = await time(() => conflicts(index(content.locks), content.objects));
    insistEqual(name, answer, lines(found));
    searched.push([name, taken, first]);
  }
  const [reader, index] = [fastest(read), fastest(searched)];
  return { ours, peer: `${reader[0]} + ${index[0]}`, theirs: reader[1] + index[1], cold: [cold, reader[2] + index[2]] };
};

/** The least that reading JSON can take: the lexer alone, passing over a member that nobody wants. */
window.lexing = async (seed, count) => {
  const locks = bytes(JSON.stringify({ lås: [], unknown: road(seed, { sequences: count * 10 }).locks(count) }));
  return (await time(() => createChecker({ locks })))[0];
};

window.loaded = async (seed, count, shape) => {
  const data = road(seed, shape);
  const list = bytes(JSON.stringify(data.locks(count)));
  const { locks } = readers.JSON["JSON.parse"](list, bytes('{"registrer":{"vegobjekter":[]}}'));
  // Many proposals in turn, so that no one's rows are simply left in the processor's cache.
  const proposals = Array.from({ length: 50 }, () => data.scope(1000).lokasjon.veglenkesekvens.map(({ id, fra, til }) => ({ sequence: id, from: fra, to: til })));
  const inTurn = (search) => {
    let nth = 0;
    return time(() => search(proposals[nth++ % proposals.length]), proposals.length);
  };
  const rows = (found) => Array.from({ length: found.length / 4 }, (_, nth) => found.slice(nth * 4, nth * 4 + 4).join(" "));
  const checker = await createChecker({ locks: list });
  const [[ours], answer] = [await inTurn(checker.overlaps), rows(checker.overlaps(proposals[0]))];
  const results = [];
  for (const [name, index] of Object.entries(indexes)) {
    // A scan of one long sequence takes seconds, and can't win.
    if (name === "Map" && shape.sequences === 1) continue;
    const search = index(locks);
    insistEqual(name, answer, rows(overlaps(search, proposals[0])));
    results.push([name, (await inTurn((proposal) => overlaps(search, proposal)))[0]]);
  }
  const [peer, theirs] = fastest(results);
  return { ours, peer, theirs };
};
