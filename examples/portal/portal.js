// With a bundler these are `import "veglas/elements"` and `import { createChecker } from "veglas"`.
import "./node_modules/veglas/static/elements.js";
import { createChecker } from "./node_modules/veglas/index.js";
import { draw, highlight } from "./own-map.js";

const preview = /** @type {import("./node_modules/veglas/elements.js").VeglasPreview} */ (document.querySelector("veglas-preview"));
const output = /** @type {HTMLOutputElement} */ (document.querySelector("output"));

preview.addEventListener("veglas-verdict", ({ detail: report }) => {
  output.value = report?.verdict ?? "nothing yet";
});
preview.addEventListener("veglas-select", ({ detail: selection }) => highlight(selection));

const names = ["locks.xml", "objects.json", "catalogue.json", "roads.json", "change-set.json"];
const [locks, objects, catalogue, roads, proposal] = await Promise.all(names.map(async (name) => (await fetch(`../${name}`)).text()));
Object.assign(preview, { locks, objects, catalogue, roads, proposal });

const checker = await createChecker({ locks, objects, catalogue, roads });
draw(checker.geojson(proposal), (selection) => {
  preview.selection = selection;
  highlight(selection);
});
