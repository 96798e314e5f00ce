// With a bundler this is `import "veglas/elements"`.
import "./node_modules/veglas/static/elements.js";

const preview = /** @type {import("./node_modules/veglas/elements.js").VeglasPreview} */ (document.querySelector("veglas-preview"));
const output = /** @type {HTMLOutputElement} */ (document.querySelector("output"));

preview.addEventListener("veglas-verdict", ({ detail: report }) => {
  output.value = report?.verdict ?? "nothing yet";
});

const names = ["locks.xml", "objects.json", "catalogue.json", "change-set.json"];
[preview.locks, preview.objects, preview.catalogue, preview.proposal] = await Promise.all(names.map(async (name) => (await fetch(`../${name}`)).text()));
