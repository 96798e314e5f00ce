// The standalone page: ties the panel to the address, the title and the saved preferences.
import "./elements.js";

const PREFERENCES = "veglas.preferences";
const panel = /** @type {HTMLElement} */ (document.querySelector("veglas-panel"));

/** @param {{ lang?: string, theme?: string }} preferences */
function apply({ lang, theme }) {
  const spoken = navigator.languages.find((tag) => /^(nb|nn|no|en)\b/i.test(tag)) ?? "en";
  document.documentElement.lang = lang ?? (spoken.startsWith("en") ? "en" : "nb");
  panel.setAttribute("theme", theme ?? "auto");
}

function followAddress() {
  panel.setAttribute("route", location.hash);
}

try {
  apply(JSON.parse(localStorage.getItem(PREFERENCES) ?? "{}"));
} catch {
  apply({});
}
followAddress();
addEventListener("hashchange", followAddress);

panel.addEventListener("veglas-preferences", ({ detail }) => {
  apply(detail);
  try {
    localStorage.setItem(PREFERENCES, JSON.stringify({ version: 1, ...detail }));
  } catch {
    // Storage is refused, so the choice lasts for this visit.
  }
});

panel.addEventListener("veglas-navigate", ({ detail: { route, replace } }) => {
  if (route !== location.hash) history[replace ? "replaceState" : "pushState"](null, "", route);
  if (!replace) scrollTo(0, 0);
  followAddress();
});

panel.addEventListener("veglas-title", ({ detail }) => {
  document.title = `${detail} – Veglås`;
});
