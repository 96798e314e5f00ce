// Paints the map's shapes on tiles, so that a pan draws only what comes into view.
import * as L from "./leaflet.js";

/** A line's width, colour and dashes. With `diamond`, a point is one.
 * @typedef {{ width: number, colour: string, dashes?: number[], diamond?: number[] }} Stroke */
/** @typedef {{ corners: Float64Array, west: number, south: number, east: number, north: number }} Shape */

/** Half the width of the world in Web Mercator. */
const EDGE = 20037508.342789244;
const TILE = 256;
const WIDEST_STROKE = 32;

/** @param {string} tone @param {number} share */
const tint = (tone, share) => `color-mix(in srgb, var(${tone}) ${share}%, var(--surface))`;

/** Bottom first, and each told from the others by its form too. The legend in Yew repeats them.
 * @type {Record<string, Stroke[]>} */
const STYLES = {
  "other-lock": [{ width: 11, colour: "var(--edge)" }, { width: 9, colour: tint("--muted", 18) }],
  "lock": [{ width: 15, colour: "var(--accent)" }, { width: 12, colour: tint("--accent", 35) }],
  "chosen": [{ width: 30, colour: "var(--text)" }, { width: 26, colour: "light-dark(#ffe45c, #7a6500)" }],
  "may-block": [{ width: 19, colour: "var(--doubt)", dashes: [5, 4] }, { width: 15, colour: tint("--doubt", 35) }],
  "blocks": [{ width: 19, colour: "var(--bad)" }, { width: 15, colour: tint("--bad", 35) }],
  "road": [{ width: 2, colour: "var(--edge)" }],
  "proposal": [{ width: 7, colour: "var(--surface)" }, { width: 4.5, colour: "var(--accent)" }],
  "possible-overlap": [{ width: 15, colour: "var(--text)", dashes: [2, 8], diamond: [3, 3] }],
  "overlap": [{ width: 15, colour: "var(--text)", dashes: [2, 3], diamond: [] }],
  "anchor": [{ width: 16, colour: "var(--accent)" }, { width: 9, colour: "var(--surface)" }],
};

export class ShapeLayer extends L.GridLayer {
  /** @type {Map<string, Shape[]>} */
  #shapes = new Map();
  /** @type {Map<HTMLCanvasElement, L.Coords>} */
  #tiles = new Map();
  /** @type {Map<string, string>} */
  #colours = new Map();
  #probe = document.createElement("span");
  #isQueued = false;

  /** @param {HTMLElement} container It has the panel's colours. */
  constructor(container) {
    super({ zIndex: 1, updateWhenIdle: false, updateWhenZooming: false, updateInterval: 50 });
    container.append(this.#probe);
    this.on("tileunload", ({ tile }) => this.#tiles.delete(/** @type {any} */ (tile)));
    this.repaint();
  }

  /** @param {string} style @param {Float64Array} numbers */
  set(style, numbers) {
    const shapes = [];
    for (let at = 0; at < numbers.length; at += 1 + 2 * numbers[at]) shapes.push(bounded(numbers.subarray(at + 1, at + 1 + 2 * numbers[at])));
    if (shapes.length > 0 || this.#shapes.get(style)?.length) this.repaint();
    this.#shapes.set(style, shapes);
  }

  /** Once for all that changes in one go. */
  repaint() {
    if (this.#isQueued) return;
    this.#isQueued = true;
    requestAnimationFrame(() => {
      this.#isQueued = false;
      this.#colours.clear();
      this.#probe.parentElement?.classList.toggle("dark", this.#resolve("light-dark(#fff, #000)") === "rgb(0, 0, 0)");
      this.#tiles.forEach((coords, canvas) => this.#paint(canvas, coords));
    });
  }

  /** @param {L.Coords} coords */
  createTile(coords) {
    const canvas = document.createElement("canvas");
    canvas.width = canvas.height = Math.round(TILE * devicePixelRatio);
    this.#tiles.set(canvas, coords);
    this.#paint(canvas, coords);
    return canvas;
  }

  /** @param {HTMLCanvasElement} canvas @param {L.Coords} coords */
  #paint(canvas, { x, y, z }) {
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.setTransform(canvas.width / TILE, 0, 0, canvas.width / TILE, 0, 0);
    context.clearRect(0, 0, TILE, TILE);
    context.lineJoin = "round";
    const side = (2 * EDGE) / 2 ** z;
    const [west, north, perPixel] = [x * side - EDGE, EDGE - y * side, side / TILE];
    const margin = (WIDEST_STROKE / 2) * perPixel;
    const isHere = (/** @type {Shape} */ it) => it.east > west - margin && it.west < west + side + margin && it.north > north - side - margin && it.south < north + margin;

    for (const [style, strokes] of Object.entries(STYLES)) {
      const { lines, dots } = trace(this.#shapes.get(style)?.filter(isHere) ?? [], west, north, perPixel, strokes[0].width);
      for (const { width, colour, dashes = [], diamond } of lines.length + dots.length > 0 ? strokes : []) {
        context.strokeStyle = context.fillStyle = this.#resolve(colour);
        context.lineWidth = width;
        context.lineCap = dashes.length > 0 ? "butt" : "round";
        context.setLineDash(dashes);
        lines.forEach((line) => context.stroke(line));
        context.setLineDash([]);
        context.lineWidth = 2.5;
        for (const [x, y] of dots) {
          context.beginPath();
          if (diamond) {
            [[0, -10], [10, 0], [0, 10], [-10, 0]].forEach(([dx, dy]) => context.lineTo(x + dx, y + dy));
            context.closePath();
            context.setLineDash(diamond);
            context.stroke();
          } else {
            // A dot must stand out from the line of the same width that it may lie on.
            context.arc(x, y, width / 2 + (style === "proposal" ? 2 : 0), 0, 2 * Math.PI);
            context.fill();
          }
        }
      }
    }
  }

  /** A canvas knows no variables. @param {string} colour */
  #resolve(colour) {
    if (!this.#colours.has(colour)) {
      this.#probe.style.cssText = "forced-color-adjust: none";
      this.#probe.style.color = colour;
      this.#colours.set(colour, getComputedStyle(this.#probe).color);
    }
    return /** @type {string} */ (this.#colours.get(colour));
  }
}

/** @param {Float64Array} corners @returns {Shape} */
function bounded(corners) {
  const shape = { corners, west: Infinity, south: Infinity, east: -Infinity, north: -Infinity };
  for (let at = 0; at < corners.length; at += 2) {
    shape.west = Math.min(shape.west, corners[at]);
    shape.east = Math.max(shape.east, corners[at]);
    shape.south = Math.min(shape.south, corners[at + 1]);
    shape.north = Math.max(shape.north, corners[at + 1]);
  }
  return shape;
}

/** In a tile's pixels. What is too short to show as a line is a dot, and dots that would hide each other are one.
 * @param {Shape[]} shapes @param {number} west @param {number} north @param {number} perPixel @param {number} width */
function trace(shapes, west, north, perPixel, width) {
  const grain = Math.max(1, width / 3);
  /** @type {Path2D[]} */
  const lines = [];
  /** @type {Map<number, [number, number]>} */
  const dots = new Map();
  for (const { corners, ...box } of shapes) {
    let [x, y] = [(corners[0] - west) / perPixel, (north - corners[1]) / perPixel];
    if (box.east - box.west + box.north - box.south < grain * perPixel) {
      dots.set(Math.round(corners[0] / perPixel / grain) % 4096 * 4096 + Math.round(corners[1] / perPixel / grain) % 4096, [x, y]);
      continue;
    }
    const line = new Path2D();
    line.moveTo(x, y);
    for (let at = 2; at < corners.length; at += 2) {
      const [nextX, nextY] = [(corners[at] - west) / perPixel, (north - corners[at + 1]) / perPixel];
      if (Math.abs(nextX - x) + Math.abs(nextY - y) > 2 || at + 2 === corners.length) line.lineTo((x = nextX), (y = nextY));
    }
    lines.push(line);
  }
  return { lines, dots: [...dots.values()] };
}
