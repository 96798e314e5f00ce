// What an element does for the wasm: events, HTTP, and loading the engine and the map.

/** @typedef {import("./elements.js").VeglasElement} VeglasElement */
/** @typedef {import("../veglas-local.js").LocalEngine} LocalEngine */

const SLOW_BYTES = 2e6;

/** @type {import("./elements.js").Configuration} */
export const configuration = {};

/** @type {Promise<typeof import("../veglas-local.js")> | undefined} */
let engineModule;

/** @type {Promise<boolean> | undefined} */
let persisting;

async function loadEngine() {
  const module = await import("../veglas-local.js");
  await module.default({ module_or_path: configuration.engineWasm });
  return module;
}

export class Host {
  #element;
  #closed = new AbortController();
  /** @type {Map<string | undefined, Promise<LocalEngine>>} */
  #engines = new Map();
  /** @type {Promise<unknown>} */
  #engineCalls = Promise.resolve();

  /** @param {HTMLElement & Pick<VeglasElement, "fetch" | "token">} element */
  constructor(element) {
    this.#element = element;
  }

  get memory() {
    return this.#ifStandalone(() => sessionStorage);
  }

  get lastingMemory() {
    return this.#ifStandalone(() => localStorage);
  }

  /** A browser that refuses storage throws when it is so much as named.
   * @param {() => Storage} storage */
  #ifStandalone(storage) {
    try {
      return this.#element.hasAttribute("standalone") ? storage() : undefined;
    } catch {
      return undefined;
    }
  }

  /** A base address, "" for the engine in the browser, or null for no source. */
  get source() {
    const source = this.#element.getAttribute("source");
    if (source === "local") return "";
    return this.address("source") ?? (this.#element.localName === "veglas-panel" ? "" : null);
  }

  /** @param {string} attribute */
  address(attribute) {
    const address = this.#element.getAttribute(attribute);
    return address && URL.canParse(address, document.baseURI) ? new URL(address, document.baseURI).href.replace(/\/$/, "") : null;
  }

  /** It is queued, since a listener may well change the element while the wasm is rendering it.
   * @param {string} name @param {unknown} detail */
  emit(name, detail) {
    queueMicrotask(() => this.#element.dispatchEvent(new CustomEvent(`veglas-${name}`, { detail, bubbles: true, composed: true })));
  }

  uuid() {
    // randomUUID exists only on secure pages.
    const digit = () => (crypto.getRandomValues(new Uint8Array(1))[0] % 16).toString(16);
    return crypto.randomUUID?.() ?? "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, digit);
  }

  /** Aborted when the element has left the page. */
  get closed() {
    return this.#closed.signal;
  }

  /** Asks the engine in the browser. `headers` has names and values by turns.
   * @param {string} method @param {string} path @param {string[]} headers @param {Uint8Array} view */
  async askEngine(method, path, headers, view) {
    // The view is into wasm memory, which may move at the first await.
    const body = view.slice();
    // The engine works on the page's own thread, so the page first gets to show that it is busy.
    if (body.length > SLOW_BYTES) await new Promise((resolve) => setTimeout(resolve, 35));
    this.#closed.signal.throwIfAborted();
    // A browser may otherwise clear what it stores when the disk runs low. It asks the user at most once.
    if (method !== "GET" && this.#storage) persisting ??= navigator.storage?.persist().catch(() => false);
    const answer = this.#engine().then((engine) => engine.answer(method, path, headers, body));
    this.#engineCalls = Promise.allSettled([this.#engineCalls, answer]).then(() => {});
    return answer;
  }

  /** Gives a function that opens one. */
  async loadMap() {
    const { MapView } = await import("./map.js");
    return (/** @type {ConstructorParameters<typeof MapView>} */ ...parameters) => new MapView(...parameters);
  }

  /** The page's token is for its source alone.
   * @param {string} url */
  async tokenFor(url) {
    return url.startsWith(`${this.source}/`) ? this.#element.token?.() : undefined;
  }

  get signsIn() {
    return Boolean(this.#element.token ?? this.#element.fetch);
  }

  get hasFetch() {
    return Boolean(this.#element.fetch);
  }

  /** The page's own `fetch` is documented to take an address and options.
   * @param {Request} request @param {Uint8Array} body */
  async fetch({ url, method, headers, signal, redirect, cache }, body) {
    signal.throwIfAborted();
    return (this.#element.fetch ?? fetch)(url, { method, headers, signal, redirect, cache, body: body.length ? body.slice() : undefined });
  }

  close() {
    this.#closed.abort();
    const free = () => this.#engines.forEach((opening) => opening.then((engine) => engine.free(), () => {}));
    this.#engineCalls.then(free);
  }

  /** The host's storage is used only if the host has asked for that. */
  get #storage() {
    const element = this.#element;
    const isAsked = element.getAttribute("source") === "local" || element.hasAttribute("standalone");
    return element.getAttribute("storage") ?? (isAsked ? "veglas" : undefined);
  }

  #engine() {
    const name = this.#storage;
    let engine = this.#engines.get(name);
    if (!engine) {
      engine = (engineModule ??= loadEngine()).then((module) => module.open(name, this.uuid()));
      this.#engines.set(name, engine);
      engine.catch(() => {
        engineModule = undefined;
        this.#engines.delete(name);
      });
    }
    return engine;
  }
}
