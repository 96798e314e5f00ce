// The map's frame: Leaflet's view, its background and its labels. The wasm decides what is on it.
// Every coordinate that crosses is in Web Mercator, and a box is [west, south, east, north].
import * as L from "./leaflet.js";
import leafletStyles from "./leaflet-css.js";
import { ShapeLayer } from "./map-shapes.js";

/** @typedef {{ text: string, kind: string, x: number, y: number }} Label */

const { EPSG3857: mercator } = L.CRS;
const NORWAY = L.latLngBounds([57.8, 4.5], [71.2, 31.2]);
const CLOSEST_FIT = 17;
/** How far from a line a click may land. */
const REACH_PIXELS = 10;

const sheet = new CSSStyleSheet();
sheet.replaceSync(leafletStyles);

const toLatLng = (/** @type {number} */ x, /** @type {number} */ y) => mercator.unproject(L.point(x, y));
const toBounds = (/** @type {ArrayLike<number>} */ box) => L.latLngBounds(toLatLng(box[0], box[1]), toLatLng(box[2], box[3]));

export class MapView {
  #map;
  #shapes;
  #labels = L.layerGroup();
  /** @type {L.TileLayer | undefined} */
  #background;
  #closed = new AbortController();
  /** The user has taken over the view, so new content no longer moves it. */
  #isSteered = false;
  /** @type {L.LatLngBounds | undefined} */
  #content;

  /**
   * @param {HTMLElement} container
   * @param {(west: number, south: number, east: number, north: number) => void} onview
   * @param {(x: number, y: number, reach: number) => void} onpoint
   */
  constructor(container, onview, onpoint) {
    const root = /** @type {ShadowRoot} */ (container.getRootNode());
    if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets = [sheet, ...root.adoptedStyleSheets];
    const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const map = (this.#map = L.map(container, {
      minZoom: 3, maxZoom: 19, zoomSnap: 0.25, zoomAnimation: !isCalm, inertia: !isCalm, fadeAnimation: false, trackResize: false,
      zoomControl: false, attributionControl: false, doubleClickZoom: false, scrollWheelZoom: false,
    }));
    map.fitBounds(NORWAY);
    this.#shapes = new ShapeLayer(container).addTo(map);
    this.#labels.addTo(map);
    L.control.scale({ imperial: false }).addTo(map);

    const tellView = () => {
      const [southWest, northEast] = [map.getBounds().getSouthWest(), map.getBounds().getNorthEast()].map((corner) => mercator.project(corner));
      if (!this.#closed.signal.aborted) onview(southWest.x, southWest.y, northEast.x, northEast.y);
    };
    const tellPoint = (/** @type {L.Point} */ pixel) => {
      const [at, beside] = [pixel, pixel.add([REACH_PIXELS, 0])].map((it) => mercator.project(map.containerPointToLatLng(it)));
      onpoint(at.x, at.y, beside.x - at.x);
    };
    // The wasm may be in the middle of the call that moved the map.
    map.on("moveend", () => queueMicrotask(tellView));
    map.on("click", ({ containerPoint }) => tellPoint(containerPoint));
    map.on("keydown", ({ originalEvent: { key } }) => key === "Enter" && tellPoint(map.getSize().divideBy(2)));
    // The wheel scrolls the page until the user has turned to the map.
    map.on("focus", () => map.scrollWheelZoom.enable()).on("blur", () => map.scrollWheelZoom.disable());

    const { signal } = this.#closed;
    map.on("dragstart keydown click", () => (this.#isSteered = true));
    container.addEventListener("keyup", () => container.classList.add("by-keyboard"), { signal });
    container.addEventListener("pointerdown", () => container.classList.remove("by-keyboard"), { signal });
    container.addEventListener("wheel", () => (this.#isSteered ||= map.scrollWheelZoom.enabled()), { signal, passive: true });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.repaint(), { signal });
    const resizing = new ResizeObserver(() => {
      map.invalidateSize();
      if (this.#content && !this.#isSteered) this.#show(this.#content);
      tellView();
    });
    resizing.observe(container);
    signal.addEventListener("abort", () => resizing.disconnect());
  }

  /** Replaces all shapes of one style. Each is its number of corners, and then x and y for each.
   * @param {string} style @param {Float64Array} shapes */
  draw(style, shapes) {
    this.#shapes.set(style, shapes);
  }

  repaint() {
    this.#shapes.repaint();
  }

  /** One that would cover an earlier one is left out. @param {Label[]} labels */
  label(labels) {
    this.#labels.clearLayers();
    /** @type {L.Bounds[]} */
    const taken = [];
    for (const { text, kind, x, y } of labels) {
      const at = toLatLng(x, y);
      const half = L.point(text.length * 3.5 + 4, 10);
      const centre = this.#map.latLngToLayerPoint(at).add([0, kind === "lock" ? -22 : 20]);
      const room = L.bounds(centre.subtract(half), centre.add(half));
      if (taken.some((other) => other.intersects(room))) continue;
      taken.push(room);
      const html = Object.assign(document.createElement("span"), { textContent: text });
      const icon = L.divIcon({ html, className: `map-label ${kind}`, iconSize: [0, 0] });
      L.marker(at, { icon, interactive: false, keyboard: false }).addTo(this.#labels);
    }
  }

  /** Keeps a box in view, until the user moves the map. @param {Float64Array} box */
  follow(box) {
    const [content, view] = [(this.#content = toBounds(box)), this.#map.getBounds()];
    const fitsWell = view.contains(content) && this.#zoomFor(content) - this.#map.getZoom() < 2;
    if (!this.#isSteered && !fitsWell) this.#show(content);
  }

  /** Follows the content again, and moves to it. */
  home() {
    this.#isSteered = false;
    this.#show(this.#content ?? NORWAY);
  }

  /** @param {Float64Array} box @param {boolean} onlyIfHidden */
  goTo(box, onlyIfHidden) {
    if (onlyIfHidden && this.#map.getBounds().intersects(toBounds(box))) return;
    this.#isSteered = true;
    this.#show(toBounds(box));
  }

  /** @param {number} steps */
  zoom(steps) {
    this.#isSteered = true;
    this.#map.setZoom(this.#map.getZoom() + steps, { animate: false });
  }

  /** @param {string | undefined} address @param {(hasFailed: boolean) => void} onloaded */
  setBackground(address, onloaded) {
    this.#background?.off("loading tileerror load").remove();
    this.#background = undefined;
    if (!address) return;
    let hasFailed = false;
    // Leaflet throws at a {name} that it doesn't know.
    if (!URL.canParse(address, document.baseURI) || /\{(?![zxysr]\}|-y\})/.test(address)) return queueMicrotask(() => onloaded(true));
    this.#background = L.tileLayer(address, { maxZoom: 19, maxNativeZoom: 18, className: "map-background", referrerPolicy: "no-referrer", zIndex: 0 });
    this.#background.on("loading", () => (hasFailed = false)).on("tileerror", () => (hasFailed = true)).on("load", () => onloaded(hasFailed));
    this.#background.addTo(this.#map);
  }

  close() {
    this.#closed.abort();
    this.#background?.off("loading tileerror load");
    this.#map.off("moveend click keydown").stop().remove();
  }

  /** @param {L.LatLngBounds} bounds */
  #zoomFor(bounds) {
    return Math.min(CLOSEST_FIT, this.#map.getBoundsZoom(bounds, false, L.point(128, 80)));
  }

  /** @param {L.LatLngBounds} bounds */
  #show(bounds) {
    if (this.#map.getSize().x > 0) this.#map.fitBounds(bounds, { maxZoom: CLOSEST_FIT, padding: [64, 40], animate: false });
  }
}
