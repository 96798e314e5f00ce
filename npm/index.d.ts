/// <reference lib="esnext.disposable" />
import type { FeatureCollection, Needs, Report, Rules, ShownObject, Split, Stretch, Trim } from "./types.js";

export type * from "./types.js";

/** XML or JSON as text or bytes, or the JSON as a plain object. Several go in `{ pages: [...] }`. */
export type Input = string | ArrayBuffer | ArrayBufferView | object;

/** The wasm's address, its bytes, a response with it, or the compiled module. */
export type Wasm = string | URL | Response | BufferSource | WebAssembly.Module;

export interface Options {
  /** A lock list. Without one, nothing is ever clear. */
  locks?: Input;
  /** Answers from the read API. */
  objects?: Input;
  /** The data catalogue's object types. */
  catalogue?: Input;
  /** Link sequences or segments from the read API, for road references, lanes and `geojson`. */
  roads?: Input;
  /** Whose behaviour to predict. The default is "nvdb". */
  rules?: Rules;
  /** Who will submit. Without it, a set that names a pre-lock is clear only if the lock's owner does. */
  user?: string;
  /** For a host that serves the wasm itself. Only the first that loads is used. */
  wasm?: Wasm | Promise<Wasm>;
}

/** Bad input throws a {@link VeglasError}, and leaves the checker as it was. */
export interface Checker {
  /** Would this change set or proposed lock block? */
  check(proposal: Input): Report;
  /** What is still to look up. Give the answers to `addObjects`, and ask again until nothing new comes. */
  needs(proposal: Input): Needs;
  /** The parts of a change set that can go now, and those that must wait. */
  split(changeSet: Input, options?: { maxObjects?: number }): Split;
  /** Each object of a change set, with its properties and how it stands. */
  show(changeSet: Input): ShownObject[];
  /** The same as a file for a Norwegian Excel. */
  showCsv(changeSet: Input): string;
  /** The proposal, the locks in its way and the overlaps, for a map. */
  geojson(proposal: Input): FeatureCollection;
  /** What is free of a proposed lock. */
  trim(lock: Input): Trim;
  /** Says who will submit, or that it isn't known. */
  setUser(user: string | null | undefined): void;
  /** Replaces every lock. */
  setLocks(locks: Input | undefined): void;
  /** Adds more pages of the list, or locks that have been taken since. A known id is replaced. */
  addLocks(locks: Input): void;
  /** Gives how many of them were there. */
  removeLocks(ids: number | Iterable<number>): number;
  addObjects(objects: Input | undefined): void;
  addCatalogue(types: Input | undefined): void;
  addRoads(roads: Input | undefined): void;
  /**
   * Where stretches overlap held locks, whatever their types: for a map, and no verdict. Gives four
   * numbers for each overlap: the index of the stretch, the lock's id, from and to.
   */
  overlaps(stretches: readonly Stretch[]): Float64Array;
  /** Frees its memory now. The garbage collector does that too, but only between tasks. */
  dispose(): void;
  /** The same, for `using`. */
  [Symbol.dispose](): void;
}

export function createChecker(options?: Options): Promise<Checker>;

export type ErrorCode = "too-large" | "encoding" | "syntax" | "wrong-content" | "structure" | "value" | "wasm" | "crashed" | "closed";

export class VeglasError extends Error {
  readonly code: ErrorCode;
  /** Both count from 1. A plain object's place is in its JSON text. */
  readonly place?: { line: number; column: number };
}
