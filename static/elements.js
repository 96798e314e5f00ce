// Defines the custom elements, and hands their attributes to the wasm.
import init, { mount } from "../veglas-panel.js";

/** @type {Promise<unknown> | undefined} */
let loading;

export class VeglasPanel extends HTMLElement {
  static observedAttributes = ["route", "theme"];

  /** @type {import("../veglas-panel.js").Mounted | undefined} */
  #mounted;
  #languageWatch = new MutationObserver(() => this.#update());

  async connectedCallback() {
    await (loading ??= init());
    if (!this.isConnected || this.#mounted) return;
    const root = this.shadowRoot ?? this.attachShadow({ mode: "open" });
    this.#languageWatch.observe(document, { subtree: true, attributeFilter: ["lang"] });
    this.#mounted = mount(root, this.#options(), (/** @type {string} */ type, /** @type {unknown} */ detail) => {
      queueMicrotask(() => this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true })));
    });
  }

  disconnectedCallback() {
    this.#languageWatch.disconnect();
    this.#mounted?.destroy();
    this.#mounted = undefined;
  }

  attributeChangedCallback() {
    this.#update();
  }

  #update() {
    this.#mounted?.update(this.#options());
  }

  #options() {
    return {
      lang: this.closest("[lang]")?.getAttribute("lang") ?? navigator.language,
      route: this.getAttribute("route"),
      theme: this.getAttribute("theme"),
      standalone: this.hasAttribute("standalone"),
    };
  }
}

customElements.define("veglas-panel", VeglasPanel);
