import { defineConfig } from "@playwright/test";
import { chromiumOptions, firefoxDownloads } from "./tests/support/browser.js";

const firefox = process.env.VEGLAS_FIREFOX && {
  name: "firefox",
  testMatch: ["preview", "engine", "pages", "proof", "unblocking"].map((name) => `${name}.spec.js`),
  // Playwright drives an ordinary Firefox through WebDriver BiDi, which can't emulate media features.
  // Playwright 1.65 tries to regardless, so package.json holds it back.
  use: {
    browserName: "firefox",
    channel: "moz-firefox",
    launchOptions: { executablePath: process.env.VEGLAS_FIREFOX, downloadsPath: firefoxDownloads },
    colorScheme: null,
    contextOptions: { reducedMotion: null, forcedColors: null, contrast: null },
  },
  grepInvert: /is accessible/,
};

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  timeout: 60_000,
  expect: { timeout: 10_000 },
  reporter: "list",
  use: { locale: "en-GB" },
  projects: [
    { name: "chromium", testIgnore: "faults.spec.js", use: { launchOptions: chromiumOptions }, teardown: "faults" },
    // These restart PostgreSQL, so they wait until nothing else uses it.
    { name: "faults", testMatch: "faults.spec.js" },
    firefox,
  ].filter(Boolean),
});
