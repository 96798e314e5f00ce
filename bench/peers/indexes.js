// Each takes locks, and gives a search that calls `found(row)` for at least every row that overlaps.
import IntervalTree from "@flatten-js/interval-tree";
import Flatbush from "flatbush";
import RBush from "rbush";

const rowsOf = (locks) => locks.flatMap((lock) => lock.stretches.map(({ sequence, from, to }) => ({ sequence, from, to, lock })));
/** Sequence and position on one axis, which packs a tree better than two. */
const along = (sequence, position) => sequence * 2 + position;

function bySequence(locks, create, add) {
  const map = new Map();
  for (const lock of locks) {
    for (const { sequence, from, to } of lock.stretches) {
      let rows = map.get(sequence);
      if (!rows) map.set(sequence, (rows = create()));
      add(rows, { from, to, lock });
    }
  }
  return map;
}

export const indexes = {
  Map(locks) {
    const map = bySequence(locks, () => [], (rows, row) => rows.push(row));
    return ({ sequence, from, to }, found) => {
      const rows = map.get(sequence);
      if (rows) for (const row of rows) if (row.from <= to && from <= row.to) found(row);
    };
  },
  flatbush(locks) {
    const rows = rowsOf(locks);
    const tree = new Flatbush(rows.length);
    for (const { sequence, from, to } of rows) tree.add(along(sequence, from), 0, along(sequence, to), 0);
    tree.finish();
    return ({ sequence, from, to }, found) => {
      for (const nth of tree.search(along(sequence, from), 0, along(sequence, to), 0)) found(rows[nth]);
    };
  },
  rbush(locks) {
    const box = ({ sequence, from, to }, row) => ({ minX: along(sequence, from), maxX: along(sequence, to), minY: 0, maxY: 0, row });
    const tree = new RBush().load(rowsOf(locks).map((row) => box(row, row)));
    return (wanted, found) => {
      for (const { row } of tree.search(box(wanted))) found(row);
    };
  },
  "interval-tree"(locks) {
    const map = bySequence(locks, () => new IntervalTree(), (tree, row) => tree.insert([row.from, row.to], row));
    return ({ sequence, from, to }, found) => map.get(sequence)?.search([from, to]).forEach(found);
  },
};

/** `stretch, lock, from, to` for each overlap, as the module's `overlaps` gives it. */
export function overlaps(search, stretches) {
  const found = [];
  let [nth, wanted] = [0, null];
  const add = (row) => {
    const [from, to] = [Math.max(row.from, wanted.from), Math.min(row.to, wanted.to)];
    if (from < to) found.push(nth, row.lock.id, from, to);
  };
  for (; nth < stretches.length; nth++) search((wanted = stretches[nth]), add);
  return found;
}

/** The locks that block new objects, under the one rule that NVDB documents. */
export function conflicts(search, objects) {
  const byLock = new Map();
  for (const { name, type, stretches } of objects) {
    for (const wanted of stretches) {
      search(wanted, ({ lock, ...held }) => {
        const [from, to] = [Math.max(held.from, wanted.from), Math.min(held.to, wanted.to)];
        if (from >= to || !lock.types.includes(type)) return;
        if (!byLock.has(lock.id)) byLock.set(lock.id, { lockId: lock.id, owner: lock.owner, overlaps: [] });
        byLock.get(lock.id).overlaps.push({ sequence: wanted.sequence, from, to, objects: [name] });
      });
    }
  }
  return [...byLock.values()];
}
