import type { Input, Report, Selection, Wasm } from "./index.js";

/** Supplies the wasm yourself. Call it in the module that imports the elements. */
export function configure(options: { wasm?: Wasm | Promise<Wasm>; engineWasm?: Wasm | Promise<Wasm> }): void;

export interface VeglasProperties {
  /** A lock list. With this, `objects` or `catalogue` set, the source's locks are ignored. */
  locks?: Input;
  objects?: Input;
  catalogue?: Input;
  /** Link sequences or segments. They stand beside the source, whose locks still count. */
  roads?: Input;
  /** The change set or proposed lock to judge. */
  proposal?: Input;
  /** What is chosen on the map, in the diagram and in the tables. */
  selection?: Selection | null;
  /** Sends the element's requests in place of the browser's own `fetch`. */
  fetch?: (url: string, init: RequestInit) => Promise<Response>;
  /** Gives the Bearer token for each request to the source. */
  token?: () => string | undefined | Promise<string | undefined>;
}

/** They bubble, and cross shadow roots. */
export interface VeglasEvents {
  /** Null while there is no verdict. */
  "veglas-verdict": CustomEvent<Report | null>;
  /** The user has chosen something, or null for nothing. */
  "veglas-select": CustomEvent<Selection | null>;
  "veglas-navigate": CustomEvent<{ route: string; replace: boolean }>;
  "veglas-lock-taken": CustomEvent<{ lockId: number }>;
  "veglas-lock-released": CustomEvent<{ lockId: number }>;
  "veglas-error": CustomEvent<{ code: string; message: string }>;
}

export interface VeglasElement extends VeglasProperties {}
export class VeglasElement extends HTMLElement {}
/** The whole control panel. */
export class VeglasPanel extends VeglasElement {}
/** The Preview page alone. */
export class VeglasPreview extends VeglasElement {}
/** One change set: by its id from a source, or given as `proposal`. */
export class VeglasChangeSet extends VeglasElement {}

declare global {
  interface HTMLElementTagNameMap {
    "veglas-panel": VeglasPanel;
    "veglas-preview": VeglasPreview;
    "veglas-change-set": VeglasChangeSet;
  }
  interface GlobalEventHandlersEventMap extends VeglasEvents {}
}
