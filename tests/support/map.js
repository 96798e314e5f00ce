// Reading and clicking the map as a user sees it.
import { listen } from "./host.js";
import { expect } from "./panel.js";

export const map = (page) => page.getByRole("application", { name: /^(Map|Kart)\./ });
export const caption = (page) => page.locator(".map-caption");
export const labels = (page) => page.locator(".map-label span");

/** A straight kilometre eastwards, from `west` metres east of UTM zone 33's meridian. */
export function road(sequence, reference, { west = 0, north = 0, from = 0, ...more } = {}) {
  const corner = (metres) => `${500_000 + west + metres} ${7_000_000 + north} 5`;
  return {
    veglenkesekvensid: sequence, startposisjon: 0, sluttposisjon: 1, kommune: 5001, detaljnivå: "Vegtrase og kjørebane",
    vegsystemreferanse: { kortform: `${reference} m${from}-${from + 1000}`, strekning: { fra_meter: from, til_meter: from + 1000, retning: "MED" } },
    geometri: { wkt: `LINESTRING Z(${corner(0)}, ${corner(1000)})`, srid: 5973 },
    ...more,
  };
}

/** `x` is in pixels to the right of the map's centre. */
export async function clickMap(page, x = 0, y = 0) {
  const { width, height } = await map(page).boundingBox();
  await map(page).click({ position: { x: width / 2 + x, y: height / 2 + y } });
}

/** How many pixels of the shapes have this colour. */
export function painted(page, [red, green, blue]) {
  return map(page).evaluate((container, wanted) => {
    const tiles = [...container.querySelectorAll("canvas")].map((it) => new Uint32Array(it.getContext("2d").getImageData(0, 0, it.width, it.height).data.buffer));
    return tiles.reduce((sum, pixels) => sum + pixels.filter((pixel) => pixel === wanted).length, 0);
  }, (0xff000000 | (blue << 16) | (green << 8) | red) >>> 0);
}

export const expectPainted = (page, colour) => expect.poll(() => painted(page, colour)).toBeGreaterThan(10);

export const COLOURS = { proposal: [0x1a, 0x5c, 0xb0], blocks: [0xb1, 0x26, 0x1d], overlap: [0x1b, 0x23, 0x30], chosen: [0xff, 0xe4, 0x5c] };

/** Serves a grey tile for any address, or fails while `isDown`. */
export async function tileServer() {
  const tiles = { asked: [], isDown: false };
  const server = await listen((request, response) => {
    tiles.asked.push(request);
    response.writeHead(tiles.isDown ? 503 : 200, { "content-type": "image/svg+xml", "cache-control": "no-store" });
    response.end(tiles.isDown ? "" : '<svg xmlns="http://www.w3.org/2000/svg" width="256" height="256"><rect width="256" height="256" fill="#ddd"/></svg>');
  });
  return Object.assign(tiles, server, { address: `${server.origin}/{z}/{x}/{y}.svg` });
}
