// The portal's own map, in plain SVG. A map library takes the same GeoJSON as it is.

/** @typedef {import("./node_modules/veglas/index.js").Selection} Selection */

const svg = /** @type {SVGSVGElement} */ (document.querySelector("svg"));
/** @type {Map<SVGPathElement, Selection>} */
const subjects = new Map();

/** @param {import("./node_modules/veglas/index.js").FeatureCollection} collection
 * @param {(selection: Selection) => void} onselect */
export function draw({ features, verdict }, onselect) {
  for (const { geometry, properties } of features) {
    const { role, certainty, road, lockId, object, sequence, from, to } = properties;
    const selection = /** @type {Selection} */ ({ lock: { lockId }, proposal: { object }, overlap: { lockId, stretch: { sequence, from, to } } }[role]);
    const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
    path.setAttribute("d", outline(geometry.coordinates));
    path.setAttribute("class", `${role} ${certainty ?? ""}`);
    path.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "title")).textContent = `${role}: ${road}`;
    path.addEventListener("click", () => onselect(selection));
    subjects.set(svg.appendChild(path), selection);
  }
  const { x, y, width, height } = svg.getBBox();
  svg.setAttribute("viewBox", `${x - 60} ${y - 60} ${width + 120} ${height + 120}`);
  svg.ariaLabel = `The portal's own map of the verdict: ${verdict}`;
}

/** @param {Selection | null} selection */
export function highlight(selection) {
  subjects.forEach((subject, path) => path.classList.toggle("chosen", JSON.stringify(subject) === JSON.stringify(selection)));
}

/** In rough metres from 10° east, 62° north. @param {any[]} coordinates @returns {string} */
function outline(coordinates) {
  if (typeof coordinates[0] === "number") return outline([coordinates, coordinates]);
  if (typeof coordinates[0][0] !== "number") return coordinates.map(outline).join("");
  return `M${coordinates.map(([east, north]) => `${(east - 10) * 52_000} ${(62 - north) * 111_000}`).join("L")}`;
}
