import { mkdir, readdir, readFile, rm } from "node:fs/promises";
import { basename, join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { firefoxDownloads } from "./browser.js";
import { host, root } from "./host.js";

export { expect };

/** Pages open on the built site. An uncaught error or a policy violation fails the test. */
export const test = base.extend({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads the fixture's needs from here
    async ({}, use) => {
      const site = await host(join(root, "dist"));
      await use(site.url);
      site.close();
    },
    { scope: "worker" },
  ],
  baseURL: ({ site }, use) => use(site),
  context: async ({ context }, use) => {
    const errors = [];
    context.on("weberror", (error) => errors.push(error.error().message));
    context.on("console", (message) => message.text().includes("Content Security Policy") && errors.push(message.text()));
    await use(context);
    expect(errors).toEqual([]);
  },
});

export const example = (name) => join(root, "examples", name);
export const verdict = (page) => page.locator("[part=verdict]");
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** Drops files on the page. Each is a path, or `[name, content]`. */
export async function drop(page, ...files) {
  const read = async (file) => (typeof file === "string" ? [basename(file), await readFile(file)] : file);
  const encoded = (await Promise.all(files.map(read))).map(([name, content]) => [name, Buffer.from(content).toString("base64")]);
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, base64] of files) transfer.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], name));
    return transfer;
  }, encoded);
  await page.locator(".drop-area").dispatchEvent("drop", { dataTransfer });
}

/** No WCAG 2.2 AA violation and no sideways scrolling: wide and light, then 320 px and dark. Chromium checks it for all. */
export async function expectAccessible(page, name) {
  if (base.info().project.name !== "chromium") return;
  for (const [width, colorScheme] of [[1280, "light"], [320, "dark"]]) {
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme });
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ preload: false });
    const { violations } = await axe.withTags(["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]).analyze();
    if (process.env.VEGLAS_SCREENSHOTS) await page.screenshot({ path: join(process.env.VEGLAS_SCREENSHOTS, `${name}-${width}.png`), fullPage: true });
    expect(violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`))).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
  }
  await page.setViewportSize({ width: 1280, height: 800 });
  await page.emulateMedia({ colorScheme: "light" });
}

export const visit = (page, name) => page.getByRole("navigation").getByRole("link", { name }).click();
export const notice = (page) => page.locator(".notice");

/** Presses a button, and then the one of the same name in the confirmation. */
export async function confirm(page, name, { reason, verb = name } = {}) {
  await press(page, name);
  const dialog = page.getByRole("dialog");
  if (reason) await dialog.getByRole("textbox").fill(reason);
  await dialog.getByRole("button", { name: verb, exact: true }).click();
  await expect(dialog).toBeHidden();
}

export async function compose(page, type, stretches) {
  await press(page, "Compose a lock");
  await page.getByLabel("Object type").fill(type);
  await page.keyboard.press("Enter");
  await page.getByLabel("Stretches").fill(stretches);
}

/** A change set of new objects, each `[tempId, typeId, link sequence, position]`. */
export function registering(...objects) {
  const object = ([tempId, typeId, veglenkesekvensNvdbId, posisjon]) => ({ typeId, tempId, stedfesting: { punkt: [{ veglenkesekvensNvdbId, posisjon }] } });
  return JSON.stringify({ datakatalogversjon: "2.41", registrer: { vegobjekter: objects.map(object) } });
}

/** Presses a button and gives the text of the file that it downloads. */
export async function download(page, name) {
  if (base.info().project.name === "firefox") return downloadInFirefox(page, name);
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return readFile(await file.path(), "utf8");
}

async function downloadInFirefox(page, name) {
  await rm(firefoxDownloads, { recursive: true, force: true });
  await mkdir(firefoxDownloads);
  await press(page, name);
  // Firefox writes to a .part file beside an empty one, and then moves it into that one's place.
  const finished = async () => {
    const files = await readdir(firefoxDownloads);
    return files.length === 1 && !files[0].endsWith(".part") ? readFile(join(firefoxDownloads, files[0]), "utf8") : "";
  };
  await expect.poll(finished).not.toBe("");
  return finished();
}

/** Makes a choice in the menu, and closes it. */
export async function choose(page, setting, choice) {
  await page.getByRole("button", { name: /^Men[uy]$/ }).click();
  await page.getByLabel(setting).selectOption(choice);
  await page.getByRole("button", { name: /^Men[uy]$/ }).press("Escape");
}

const EXAMPLE_USERS = { anna: "Anna Example", bjorn: "Bjørn Example", cecilie: "Cecilie Example", dag: "Dag Example, administrator" };
export const actAs = (page, user) => page.getByLabel("Act as").selectOption(EXAMPLE_USERS[user]);

export async function pick(page, name, ...files) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, name)]);
  await chooser.setFiles(files.map((file) => (typeof file === "string" ? file : { name: file[0], mimeType: "text/plain", buffer: Buffer.from(file[1]) })));
}
