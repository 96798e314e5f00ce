// Fixtures for the command and the panel against the stand-in for NVDB.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { folder, serve, veglas } from "./command.js";
import { standIn } from "./nvdb.js";
import { press, test as base } from "./panel.js";

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the fixture's needs from here
  nvdb: async ({}, use) => {
    const nvdb = await standIn();
    await use(nvdb);
    nvdb.close();
  },
  command: ({ nvdb }, use) =>
    use((words, options) => veglas([...words, "--server", nvdb.writeApi, "--read-api", nvdb.readApi], { env: { VEGLAS_TOKEN: "token-0" }, ...options })),
  check: ({ command }, use) =>
    use(async (set, options) => {
      const { code, out, err } = await command(["check", "--format", "json", saved(set)], options);
      const { conflicts = [], gaps = [] } = out ? JSON.parse(out) : {};
      return { code, err, locks: conflicts.map((conflict) => conflict.lockId), gaps: gaps.map((gap) => gap.reason) };
    }),
  forwarder: async ({ nvdb }, use) => {
    const server = await serve(["--nvdb", nvdb.writeApi, "--read-api", nvdb.readApi, "--log", "debug"]);
    await use(server);
    await server.stop();
  },
});

export function saved(set) {
  const path = join(folder(), "set.json");
  writeFileSync(path, typeof set === "string" ? set : JSON.stringify(set));
  return path;
}

export async function signInToNvdb(page, address) {
  await page.goto(address);
  await page.getByLabel("User name").fill("kari");
  await page.getByLabel("Password").fill("hemmelig");
  await page.getByLabel("Realm").selectOption("County, municipality or firm (EXTERNAL)");
  await press(page, "Sign in");
}
