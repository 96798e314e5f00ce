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
    // A page that is missing must not pass for one with nothing on it.
    return Array.from(input.pages).flatMap((page) => encode(page ?? [null]));
  }
  // JSON would turn NaN into null, which reads as absent, and can't take a BigInt at all.
  const keep = (/** @type {string} */ _, /** @type {unknown} */ value) =>
    typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value)) ? String(value) : value;
  return [JSON.stringify(input, keep) ?? ""];
}
