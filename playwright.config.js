import { defineConfig } from "@playwright/test";
import { chromiumOptions } from "./tests/support/browser.js";

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  use: { locale: "en-GB", launchOptions: chromiumOptions },
});
