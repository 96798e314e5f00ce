// Defines the custom elements, and hands their attributes and properties to the wasm.
import init, { Stage } from "../veglas-panel.js";
import { configuration, Host } from "./host.js";
import { encode } from "./input.js";

/** @typedef {import("./input.js").Input} Input */
/** @typedef {import("../veglas-panel.js").InitInput} Wasm */
/** @typedef {{ wasm?: Wasm | Promise<Wasm>, engineWasm?: Wasm | Promise<Wasm> }} Configuration */

const DATA = /** @type {const} */ (["locks", "objects", "catalogue", "proposal"]);

/** @type {Promise<unknown> | undefined} */
let loading;

/** Those that no element is using. @type {Stage[]} */
const idleStages = [];

/** Supplies the wasm yourself. Call it in the module that imports the elements.
 * @param {Configuration} options */
export function configure(options) {
  Object.assign(configuration, options);
}

/** On a host's page it waits a task, so that the importing module can call `configure` first.
 * @param {boolean} standalone */
async function load(standalone) {
  if (!standalone) await new Promise((resolve) => setTimeout(resolve));
  await init({ module_or_path: configuration.wasm });
}

/** A value that has no JSON becomes a text that is refused like any other bad input.
 * @param {unknown} value */
function encodeOrSpoil(value) {
  try {
    return encode(value);
  } catch (error) {
    return [String(error)];
  }
}

/** Each element or shadow root that `element` lies in, nearest first.
 * @param {Element} element @returns {Element[]} */
function hosts(element) {
  const root = element.getRootNode();
  return [element, ...(root instanceof ShadowRoot ? hosts(root.host) : [])];
}

// A server that renders a page has no HTMLElement, and needs only to import this without harm.
const Base = globalThis.HTMLElement ?? /** @type {typeof HTMLElement} */ (class {});

export class VeglasElement extends Base {
  static observedAttributes = ["source", "read-api", "storage", "theme", "route", "change-set", "user"];

  /** @type {{ stage: Stage, host: Host, watch: MutationObserver } | undefined} */
  #running;
  /** @type {Record<string, unknown>} */
  #properties = {};
  /** @type {[string, string | Uint8Array][] | undefined} */
  #data;
  #credentials = 0;
  #updateQueued = false;

  /** A lock list, or several pages of one in `{ pages }`. @returns {Input | undefined} */
  get locks() { return this.#get("locks"); }
  set locks(value) { this.#set("locks", value); }

  /** Answers from the read API. @returns {Input | undefined} */
  get objects() { return this.#get("objects"); }
  set objects(value) { this.#set("objects", value); }

  /** The data catalogue's object types. @returns {Input | undefined} */
  get catalogue() { return this.#get("catalogue"); }
  set catalogue(value) { this.#set("catalogue", value); }

  /** The change set or proposed lock to judge. @returns {Input | undefined} */
  get proposal() { return this.#get("proposal"); }
  set proposal(value) { this.#set("proposal", value); }

  /** Sends the element's requests in place of the browser's own `fetch`.
   * @returns {((url: string, init: RequestInit) => Promise<Response>) | undefined} */
  get fetch() { return this.#get("fetch"); }
  set fetch(value) { this.#set("fetch", value); }

  /** Gives the Bearer token for each request to the source.
   * @returns {(() => string | undefined | Promise<string | undefined>) | undefined} */
  get token() { return this.#get("token"); }
  set token(value) { this.#set("token", value); }

  async connectedCallback() {
    // Properties that were set before the element was defined hide the accessors.
    for (const name of [...DATA, "fetch", "token"].filter((name) => Object.hasOwn(this, name))) {
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      this.#set(name, value);
    }
    const root = this.shadowRoot ?? this.attachShadow({ mode: "open" });
    try {
      await (loading ??= load(this.hasAttribute("standalone")));
    } catch (error) {
      loading = undefined;
      return this.#fail(root, error);
    }
    if (!this.isConnected) return;
    if (!this.#running) {
      const stage = idleStages.pop() ?? new Stage(document.createElement("div"));
      root.replaceChildren();
      stage.enter(root);
      this.#running = { stage, host: new Host(this), watch: new MutationObserver(() => this.#update()) };
    }
    this.#running.watch.disconnect();
    for (const element of hosts(this)) this.#running.watch.observe(element.getRootNode(), { subtree: true, attributeFilter: ["lang"] });
    this.#update();
  }

  disconnectedCallback() {
    // An element that is being moved is back before this runs, and keeps its state.
    queueMicrotask(() => {
      if (this.isConnected || !this.#running) return;
      this.#running.watch.disconnect();
      this.#running.stage.leave();
      idleStages.push(this.#running.stage);
      this.#running.host.close();
      this.#running = undefined;
    });
  }

  attributeChangedCallback() {
    this.#update();
  }

  /** @param {string} name @returns {any} */
  #get(name) {
    return this.#properties[name];
  }

  /** @param {string} name @param {unknown} value */
  #set(name, value) {
    const before = this.#properties[name];
    if (value === before) return;
    this.#properties[name] = value;
    // A framework may hand over a new function at each render. Only its coming or going matters.
    if (name === "fetch" || name === "token") this.#credentials += Number(!before !== !value);
    else this.#data = undefined;
    this.#update();
  }

  /** Once for all that is set in one go, so that no verdict mixes new data with old. */
  #update() {
    if (this.#updateQueued) return;
    this.#updateQueued = true;
    queueMicrotask(() => {
      this.#updateQueued = false;
      this.#running?.stage.show(this.#options(this.#running.host), this.#running.host);
    });
  }

  #lang() {
    const nearest = hosts(this).map((element) => element.closest("[lang]")).find(Boolean);
    return nearest?.getAttribute("lang") || navigator.language;
  }

  /** @param {Host} host */
  #options(host) {
    const changeSet = this.getAttribute("change-set");
    const shell = this.localName.replace("veglas-", "");
    this.#data ??= DATA.flatMap((name) => encodeOrSpoil(this.#get(name)).map((input) => /** @type {[string, string | Uint8Array]} */ ([name, input])));
    return {
      shell,
      lang: this.#lang(),
      theme: this.getAttribute("theme"),
      route: shell === "panel" ? this.getAttribute("route") : changeSet && `change-sets/${changeSet}`,
      standalone: this.hasAttribute("standalone"),
      source: host.source,
      readApi: host.address("read-api"),
      user: this.getAttribute("user"),
      credentials: this.#credentials,
      data: this.#data,
    };
  }

  /** @param {ShadowRoot} root @param {unknown} error */
  #fail(root, error) {
    const message = /^n[bno]\b/i.test(this.#lang())
      ? "Veglås kunne ikke starte, fordi WebAssembly er blokkert eller ikke kunne lastes."
      : "Veglås could not start, because WebAssembly is blocked or could not be loaded.";
    const alert = Object.assign(document.createElement("p"), { role: "alert", textContent: message });
    root.replaceChildren(alert);
    new Host(this).emit("error", { code: "wasm", message: `${message} ${error}` });
  }
}

/** The whole control panel. */
export class VeglasPanel extends VeglasElement {}
/** The Preview page alone. */
export class VeglasPreview extends VeglasElement {}
/** One change set: by its id from a source, or given as `proposal`. */
export class VeglasChangeSet extends VeglasElement {}

for (const [name, element] of Object.entries({ "veglas-panel": VeglasPanel, "veglas-preview": VeglasPreview, "veglas-change-set": VeglasChangeSet })) {
  if (globalThis.customElements && !customElements.get(name)) customElements.define(name, element);
}
