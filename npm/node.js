// Node can't fetch a file, so the wasm is read from beside this one.
import { readFile } from "node:fs/promises";
import { createChecker as create } from "./index.js";

export { VeglasError } from "./index.js";

/** @type {Promise<BufferSource> | undefined} */
let bytes;

/** @type {typeof create} */
export function createChecker(options = {}) {
  return create({ ...options, wasm: options.wasm ?? (bytes ??= readFile(new URL("./veglas-module_bg.wasm", import.meta.url))) });
}
