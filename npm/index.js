// The headless module. It only loads the wasm and passes values to it and back.
import { encode } from "./static/input.js";
import init, { Core, take_panic } from "./veglas-module.js";

export class VeglasError extends Error {
  name = "VeglasError";

  /** @param {import("./index.js").ErrorCode} code @param {string} message @param {{ line: number, column: number }} [place] */
  constructor(code, message, place) {
    super(message);
    this.code = code;
    this.place = place;
  }
}

/** Runs `call`, and names `what` in its error.
 * @template T @param {string} what @param {() => T} call */
function reading(what, call) {
  try {
    return call();
  } catch (thrown) {
    if (thrown instanceof WebAssembly.RuntimeError) {
      const cause = take_panic() ?? "it may have run out of memory";
      throw new VeglasError("crashed", `${what}: Veglås stopped unexpectedly, so make a new checker: ${cause}`);
    }
    // JSON.stringify throws a TypeError for a cycle, and a RangeError for endless nesting.
    if (thrown instanceof TypeError || thrown instanceof RangeError) throw new VeglasError("wrong-content", `${what}: ${thrown.message}`);
    if (!Array.isArray(thrown)) throw thrown;
    const [code, message, line, column] = thrown;
    throw new VeglasError(code, `${what}: ${message}`, line && { line, column });
  }
}

/** @param {boolean} holds @param {string} message */
function insist(holds, message) {
  if (!holds) throw new VeglasError("value", message);
}

/** @type {Promise<unknown> | undefined} */
let loading;

/** @type {typeof import("./index.js").createChecker} */
export async function createChecker(options) {
  const { locks, objects, catalogue, roads, rules = "nvdb", user, wasm } = options ?? {};
  insist(rules === "nvdb" || rules === "veglas", 'rules must be "nvdb" or "veglas"');
  try {
    await (loading ??= init({ module_or_path: wasm }));
  } catch (cause) {
    loading = undefined;
    throw new VeglasError("wasm", `WebAssembly is blocked or could not be loaded: ${cause}`);
  }
  /** @type {Core | undefined} */
  let core = new Core(rules === "veglas");
  /** A call that was cut off may have left half its work, so the checker answers no more.
   * @template T @param {string} what @param {(core: Core) => T} call */
  const calling = (what, call) => {
    const usable = core;
    if (!usable) throw new VeglasError("closed", "this checker has been disposed of, or has crashed; make a new one");
    try {
      return reading(what, () => call(usable));
    } catch (error) {
      if (error instanceof VeglasError && error.code === "crashed") core = undefined;
      throw error;
    }
  };
  /** @param {unknown} proposal @param {(core: Core, page: string | Uint8Array) => string} call */
  const about = (proposal, call) =>
    calling("proposal", (core) => {
      const pages = encode(proposal);
      if (pages.length !== 1) throw new VeglasError("wrong-content", "proposal: one change set or lock is needed");
      return JSON.parse(call(core, pages[0]));
    });
  let packed = new Float64Array();
  /** @type {Omit<import("./index.js").Checker, typeof Symbol.dispose>} */
  const checker = {
    check: (proposal) => about(proposal, (core, page) => core.check(page)),
    needs: (proposal) => about(proposal, (core, page) => core.needs(page)),
    show: (changeSet) => about(changeSet, (core, page) => core.show(page)),
    showCsv: (changeSet) => about(changeSet, (core, page) => core.show_csv(page)),
    geojson: (proposal) => about(proposal, (core, page) => core.geojson(page)),
    trim: (lock) => about(lock, (core, page) => core.trim(page)),
    split(changeSet, options) {
      const maxObjects = options?.maxObjects;
      insist(maxObjects === undefined || (Number.isInteger(maxObjects) && maxObjects > 0), "maxObjects must be a whole number above 0");
      return about(changeSet, (core, page) => core.split(page, maxObjects));
    },
    setUser(name) {
      insist(name === undefined || name === null || typeof name === "string", "user must be a user name");
      calling("user", (core) => core.set_user(name));
    },
    setLocks: (locks) => calling("locks", (core) => core.set_locks(encode(locks))),
    addLocks: (locks) => calling("locks", (core) => core.add_locks(encode(locks))),
    addObjects: (objects) => calling("objects", (core) => core.add_objects(encode(objects))),
    addCatalogue: (types) => calling("catalogue", (core) => core.add_catalogue(encode(types))),
    addRoads: (roads) => calling("roads", (core) => core.add_roads(encode(roads))),
    removeLocks(ids) {
      const all = (typeof ids === "object" && ids && Symbol.iterator in ids ? [...ids] : [ids]).map((id) => (/^\d+$/.test(String(id)) ? Number(id) : NaN));
      insist(all.every(Number.isSafeInteger), "a lock id must be a whole number");
      return calling("ids", (core) => all.filter((id) => core.remove_lock(id)).length);
    },
    overlaps(stretches) {
      insist(Array.isArray(stretches), "stretches must be an array");
      if (packed.length < stretches.length * 3) packed = new Float64Array(stretches.length * 3);
      for (let nth = 0; nth < stretches.length; nth++) {
        const { sequence, from, to } = stretches[nth] ?? {};
        if (!(sequence > 0 && sequence % 1 === 0 && from !== null && to !== null && from >= 0 && from <= to && to <= 1)) insist(false, `stretch ${nth} must have a sequence, and 0 ≤ from ≤ to ≤ 1`);
        packed[nth * 3] = sequence;
        packed[nth * 3 + 1] = from;
        packed[nth * 3 + 2] = to;
      }
      return calling("stretches", (core) => core.overlaps(packed.subarray(0, stretches.length * 3)));
    },
    dispose() {
      core?.free();
      core = undefined;
    },
  };
  if (Symbol.dispose) Object.assign(checker, { [Symbol.dispose]: checker.dispose });
  try {
    checker.setUser(user);
    checker.setLocks(locks);
    checker.addObjects(objects);
    checker.addCatalogue(catalogue);
    checker.addRoads(roads);
  } catch (error) {
    checker.dispose();
    throw error;
  }
  return /** @type {import("./index.js").Checker} */ (checker);
}
