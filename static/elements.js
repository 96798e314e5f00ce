// Defines the custom elements, and hands their attributes and properties to the wasm.
import init, { on_panic, Stage } from "../veglas-panel.js";
import { configuration, Host } from "./host.js";
import { encode } from "./input.js";

/** @typedef {import("./input.js").Input} Input */
/** @typedef {import("../veglas-panel.js").InitInput} Wasm */
/** @typedef {{ wasm?: Wasm | Promise<Wasm>, engineWasm?: Wasm | Promise<Wasm> }} Configuration */

const DATA = /** @type {const} */ (["locks", "objects", "catalogue", "roads", "proposal"]);

/** @type {Promise<unknown> | undefined} */
let loading;

const crashed = new AbortController();

const FAILURES = {
  wasm: {
    en: "Veglås could not start, because WebAssembly is blocked or could not be loaded.",
    nb: "Veglås kunne ikke starte, fordi WebAssembly er blokkert eller ikke kunne lastes.",
  },
  crashed: {
    en: "Veglås stopped unexpectedly. What was saved or submitted is safe.",
    nb: "Veglås stoppet uventet. Det som er lagret eller sendt inn, er trygt.",
  },
};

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
  on_panic(crash);
  // Running out of memory is a trap with no panic before it.
  const onTrap = (/** @type {unknown} */ error) => error instanceof WebAssembly.RuntimeError && error.stack?.includes("veglas-panel") && crash(error.message);
  addEventListener("error", (event) => onTrap(event.error));
  addEventListener("unhandledrejection", (event) => onTrap(event.reason));
}

/** All elements share one instance of the wasm, and nothing that it shows can be trusted after this.
 * @param {string} cause */
function crash(cause) {
  if (!crashed.signal.aborted) crashed.abort(cause);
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

/** @param {ArrayLike<unknown>} a @param {ArrayLike<unknown>} b @returns {boolean} */
function isSame(a, b) {
  const isSameItem = (/** @type {unknown} */ item, /** @type {number} */ nth) =>
    item === b[nth] || (item instanceof Uint8Array && b[nth] instanceof Uint8Array && isSame(item, b[nth]));
  return a.length === b.length && Array.prototype.every.call(a, isSameItem);
}

/** A button may take itself away, and the keyboard must not be left on nothing.
 * @param {Event} click */
function keepFocus(click) {
  const [button, ...around] = click.composedPath().filter((node) => node instanceof HTMLElement);
  requestAnimationFrame(() => {
    const survivor = around.find((element) => element.isConnected);
    if (button.isConnected || document.activeElement !== document.body || !survivor) return;
    if (survivor.tabIndex < 0) survivor.tabIndex = -1;
    survivor.focus({ preventScroll: true });
  });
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
  static observedAttributes = ["source", "read-api", "storage", "theme", "route", "change-set", "user", "tiles", "tiles-credit"];

  /** @type {{ stage: Stage, host: Host, watch: MutationObserver } | undefined} */
  #running;
  /** @type {Record<string, unknown>} */
  #properties = {};
  /** @type {[string, string | Uint8Array][]} */
  #data = [];
  #isDataStale = true;
  #credentials = 0;
  #routeSerial = 0;
  #selectionSerial = 0;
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

  /** Link sequences or segments from the read API. @returns {Input | undefined} */
  get roads() { return this.#get("roads"); }
  set roads(value) { this.#set("roads", value); }

  /** The change set or proposed lock to judge. @returns {Input | undefined} */
  get proposal() { return this.#get("proposal"); }
  set proposal(value) { this.#set("proposal", value); }

  /** What is chosen on the map, in the diagram and in the tables.
   * @returns {{ lockId?: number, object?: string, stretch?: { sequence: number, from: number, to: number } } | null} */
  get selection() { return this.#get("selection") ?? null; }
  set selection(value) { this.#set("selection", value); }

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
    for (const name of [...DATA, "selection", "fetch", "token"].filter((name) => Object.hasOwn(this, name))) {
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      this.#set(name, value);
    }
    const root = this.shadowRoot ?? this.attachShadow({ mode: "open" });
    root.addEventListener("click", keepFocus);
    this.addEventListener("veglas-select", this.#onSelect, { capture: true });
    try {
      await (loading ??= load(this.hasAttribute("standalone")));
    } catch (error) {
      loading = undefined;
      return this.#fail("wasm", error);
    }
    if (!this.isConnected) return;
    if (crashed.signal.aborted) return this.#onCrash();
    crashed.signal.addEventListener("abort", this.#onCrash);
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
      this.#running.stage.leave();
      idleStages.push(this.#running.stage);
      this.#stop();
    });
  }

  #stop() {
    crashed.signal.removeEventListener("abort", this.#onCrash);
    this.#running?.watch.disconnect();
    this.#running?.host.close();
    this.#running = undefined;
  }

  #onSelect = (/** @type {Event} */ event) => (this.#properties.selection = /** @type {CustomEvent} */ (event).detail);

  /** It waits until the wasm has been left, since that is in the middle of a call. */
  #onCrash = () => queueMicrotask(() => {
    this.#stop();
    new Host(this).emit("verdict", null);
    this.#fail("crashed", crashed.signal.reason);
  });

  /** @param {string} name */
  attributeChangedCallback(name) {
    this.#routeSerial += Number(name === "route");
    this.#update();
  }

  /** @param {string} name @returns {any} */
  #get(name) {
    return this.#properties[name];
  }

  /** @param {string} name @param {unknown} value */
  #set(name, value) {
    const before = this.#properties[name];
    // An object that is assigned again may have been changed in place.
    if (value === before && (typeof value !== "object" || value === null)) return;
    this.#properties[name] = value;
    // A framework may hand over a new function at each render. Only its coming or going matters.
    if (name === "fetch" || name === "token") this.#credentials += Number(!before !== !value);
    else if (name === "selection") this.#selectionSerial++;
    else this.#isDataStale = true;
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
    if (this.#isDataStale) {
      const data = DATA.flatMap((name) => encodeOrSpoil(this.#get(name)).map((input) => /** @type {[string, string | Uint8Array]} */ ([name, input.slice()])));
      // A framework may assign the same again at each render, and a verdict may cause one.
      if (!isSame(data.flat(), this.#data.flat())) this.#data = data;
      this.#isDataStale = false;
    }
    return {
      options: {
        shell,
        theme: this.getAttribute("theme"),
        standalone: this.hasAttribute("standalone"),
        source: host.source,
        readApi: host.address("read-api"),
        home: host.address("data-home") === host.source ? null : host.address("data-home"),
        user: this.getAttribute("user")?.trim() || null,
        tiles: this.getAttribute("tiles"),
        tilesCredit: this.getAttribute("tiles-credit"),
        credentials: this.#credentials,
      },
      lang: this.#lang(),
      route: shell === "panel" ? this.getAttribute("route") : changeSet && `change-sets/${changeSet}`,
      routeSerial: this.#routeSerial,
      selection: this.selection,
      selectionSerial: this.#selectionSerial,
      data: this.#data,
    };
  }

  /** @param {keyof typeof FAILURES} code @param {unknown} cause */
  #fail(code, cause) {
    const lang = /^n[bno]\b/i.test(this.#lang()) ? "nb" : "en";
    const alert = Object.assign(document.createElement("p"), { role: "alert", textContent: FAILURES[code][lang] });
    const reload = Object.assign(document.createElement("button"), { textContent: lang === "nb" ? "Last siden på nytt" : "Reload the page" });
    reload.addEventListener("click", () => location.reload());
    // Styled here, since the panel's styles come with the wasm.
    const box = document.createElement("div");
    box.style.cssText = "padding: 1rem; font-family: system-ui, sans-serif";
    reload.style.all = "revert";
    box.append(alert, reload);
    this.shadowRoot?.replaceChildren(box);
    new Host(this).emit("error", { code, message: `${FAILURES[code][lang]} ${cause}` });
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
