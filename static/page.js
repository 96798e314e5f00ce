// The standalone page: ties the panel to the address, the title and the saved preferences.
import "./elements.js";

/** @typedef {{ lang?: string, theme?: string, source?: string }} Preferences */

const KEY = `veglas.preferences ${location.pathname.replace(/index\.html$/, "")}`;
const panel = /** @type {HTMLElement} */ (document.querySelector("veglas-panel"));
const servedBy = panel.getAttribute("source");
/** @type {Preferences} */
let preferences = {};
let hasUnsavedEdits = false;
if (servedBy) panel.dataset.home = servedBy;

/** @param {Preferences} changes */
function prefer(changes) {
  const { lang, theme, source } = (preferences = { ...preferences, ...changes });
  const spoken = navigator.languages.find((tag) => /^(nb|nn|no|en)\b/i.test(tag)) ?? "en";
  document.documentElement.lang = lang ?? (spoken.startsWith("en") ? "en" : "nb");
  panel.setAttribute("theme", theme ?? "auto");
  panel.setAttribute("source", source || servedBy || "local");
}

function followAddress() {
  panel.setAttribute("route", location.hash);
}

/** @param {string} name @param {(detail: any) => void} handle */
function on(name, handle) {
  panel.addEventListener(`veglas-${name}`, (event) => handle(/** @type {CustomEvent} */ (event).detail));
}

try {
  const saved = JSON.parse(localStorage.getItem(KEY) ?? "{}");
  // On a server, another source is chosen for one tab, so that a colleague's link still leads there.
  prefer(servedBy ? { ...saved, source: sessionStorage.getItem(KEY) ?? undefined } : saved);
} catch {
  prefer({});
}
followAddress();
addEventListener("hashchange", followAddress);
// A browser pastes where the focus is, and on a page that has just opened it is nowhere.
addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
  const area = /** @type {HTMLElement | null | undefined} */ (panel.shadowRoot?.querySelector(".drop-area"));
  if ((ctrlKey || metaKey) && key === "v" && !area?.matches(":focus-within")) area?.focus();
});
addEventListener("beforeunload", (event) => hasUnsavedEdits && event.preventDefault());

on("preferences", (changes) => {
  prefer(changes);
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...preferences, version: 1 }));
    sessionStorage.setItem(KEY, preferences.source ?? "");
  } catch {
    // Storage is refused, so the choice lasts for this visit.
  }
});

on("saved-preferences", prefer);

on("navigate", ({ route, replace }) => {
  if (route !== location.hash) history[replace ? "replaceState" : "pushState"](null, "", route);
  if (!replace) scrollTo(0, 0);
  followAddress();
});

on("page", ({ title, unsaved }) => {
  document.title = `${title} – Veglås`;
  hasUnsavedEdits = unsaved;
});
