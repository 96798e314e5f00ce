/** XML or JSON as text or bytes, or the JSON as a plain object. Several go in `{ pages: [...] }`.
 * @typedef {string | ArrayBuffer | ArrayBufferView | object} Input */

/** As the wasm takes it: one text or one array of bytes for each page.
 * @param {unknown} input @returns {(string | Uint8Array)[]} */
export function encode(input) {
  if (input === undefined || input === null) return [];
  if (typeof input === "string") return [input];
  if (ArrayBuffer.isView(input)) return [new Uint8Array(input.buffer, input.byteOffset, input.byteLength)];
  if (input instanceof ArrayBuffer) return [new Uint8Array(input)];
  if (typeof input === "object" && "pages" in input && Array.isArray(input.pages)) {
    if (Object.keys(input).length > 1) throw new TypeError("nothing can stand beside pages; a count goes in each page");
    // A page that is missing must not pass for one with nothing on it.
    return Array.from(input.pages).flatMap((page) => encode(page ?? [null]));
  }
  return [JSON.stringify(input, keep) ?? ""];
}

/** JSON would turn NaN into null, which reads as absent, and a Map, a Set or a Promise into `{}`.
 * @param {string} key @param {unknown} value */
function keep(key, value) {
  if (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value))) return String(value);
  const isOpaque = typeof value === "object" && value !== null && !Array.isArray(value) && ("then" in value || Symbol.iterator in value || value instanceof Error || value instanceof Response);
  if (isOpaque || typeof value === "function") {
    throw new TypeError(`${key || "it"} is ${Object.prototype.toString.call(value).slice(8, -1)}, and not plain data`);
  }
  return value;
}
