// The npm package, packed and installed outside the checkout.
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { brotliCompressSync } from "node:zlib";
import { addUsers, as, folder, lock, run, serve, signIn, submit, veglas } from "./support/command.js";
import { host, root } from "./support/host.js";
import { caption, map } from "./support/map.js";
import { standIn } from "./support/nvdb.js";
import { compose, example, expect, press, registering, test, verdict } from "./support/panel.js";

test.describe.configure({ mode: "default" });

let project, site;
const npm = async (words, cwd) => {
  const outcome = await run("npm", [...words, "--no-audit", "--no-fund", "--loglevel=error"], { cwd, shell: process.platform === "win32" });
  expect(outcome.code, outcome.err).toBe(0);
  return outcome.out.trim();
};
const text = (name) => readFileSync(example(name), "utf8");
const evidence = { locks: text("locks.xml"), objects: text("objects.json"), catalogue: text("catalogue.json") };

test.beforeAll(async () => {
  const examples = folder();
  project = join(examples, "portal");
  cpSync(join(root, "examples"), examples, { recursive: true });
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  writeFileSync(join(project, "blank.html"), '<!doctype html><html lang="en"><title>Host</title><body>');
  await npm(["install", `./${await npm(["pack", join(root, "pkg")], project)}`], project);
  site = await host(examples);
});
test.afterAll(() => site.close());

/** A host page with nothing on it but `markup`, and the elements loaded after `before` has run. */
async function embed(page, markup, before, argument) {
  await page.goto(`${site.url}portal/blank.html`);
  await page.evaluate((markup) => {
    document.body.innerHTML = markup;
    window.events = [];
    for (const name of ["verdict", "navigate", "lock-taken", "lock-released", "error"]) addEventListener(`veglas-${name}`, ({ detail }) => window.events.push({ name, detail }));
  }, markup);
  if (before) await page.evaluate(before, argument);
  await page.evaluate(() => import(new URL("node_modules/veglas/static/elements.js", location.href)).then(() => {}));
}

const lastEvent = (page, name) => page.evaluate((name) => window.events.findLast((event) => event.name === name)?.detail, name);

async function inNode() {
  writeFileSync(join(project, "module.js"), 'export * from "veglas"; import "veglas/elements";');
  return import(pathToFileURL(join(project, "module.js")));
}

test("in Node, the module gives the command's reports, from text, bytes and objects", async () => {
  const { createChecker } = await inNode();
  const cases = [[["locks.xml", "objects.json", "catalogue.json"].map(example), ["change-set.json", "proposed-lock.xml"].map(example)]];
  const sample = (path) => join(process.env.VEGLAS_SAMPLES, path);
  if (process.env.VEGLAS_SAMPLES) cases.push([["locks.xml", "objects.json", "catalogue.json"].map((name) => sample(`composed/${name}`)), [sample("real/change-set-1218.json")]]);
  for (const [[locks, objects, catalogue], proposals] of cases) {
    for (const rules of ["nvdb", "veglas"]) {
      const checker = await createChecker({ locks: readFileSync(locks), objects: JSON.parse(readFileSync(objects)), catalogue: readFileSync(catalogue, "utf8"), rules });
      for (const file of proposals) {
        const { out } = await veglas(["check", "--format", "json", "--rules", rules, "--locks", locks, "--objects", objects, "--catalogue", catalogue, file]);
        expect(JSON.stringify({ file, ...checker.check(readFileSync(file)) })).toBe(JSON.stringify(JSON.parse(out)));
      }
    }
  }
});

test("the module asks for what it needs, splits, trims, and takes and drops locks", async () => {
  const { createChecker } = await inNode();
  const [checker, set] = [await createChecker({ locks: evidence.locks, catalogue: evidence.catalogue }), text("change-set.json")];
  expect(checker.needs(set)).toEqual({ ids: [9001, 9003], neighbours: [{ typeId: 105, sequence: 4242, from: 0.1, to: 0.4 }] });
  checker.addObjects(evidence.objects);
  expect(checker.needs(set)).toEqual({ ids: [], neighbours: [] });
  const { now, wait } = checker.split(set);
  expect([checker.check(now[0].text).verdict, wait.map((part) => part.locks)]).toEqual(["clear", [[101], [104]]]);
  expect(checker.check(checker.trim(text("proposed-lock.xml")).locks[0]).verdict).toBe("clear");
  expect([...checker.overlaps([{ sequence: 1, from: 0, to: 1 }, { sequence: 4244, from: 0, to: 0.5 }])]).toEqual([1, 104, 0.4, 0.5]);

  expect([checker.removeLocks([101, 104, 999]), checker.check(set).verdict]).toEqual([2, "clear"]);
  checker.addLocks({ id: 7, ...lock(105, 4242) });
  expect(checker.check(set)).toMatchObject({ conflicts: [{ lockId: 7 }], gaps: [] });
  expect(() => checker.addLocks([{ id: 8, ...lock(5, 1) }, null])).toThrow("a null stands among the locks");
  await expect(createChecker({ locks: { pages: [[], undefined] } })).rejects.toThrow("a null stands among the locks");
  await expect(createChecker({ locks: { pages: [[]], antallTotalt: 5 } })).rejects.toThrow("nothing can stand beside pages");
  expect(() => checker.addObjects({ id: 1, versjon: 1, typeId: 5, barn: new Map([[297, [12]]]) })).toThrow("barn is Map, and not plain data");
  expect(() => checker.check({ registrer: { vegobjekter: [] }, lukk: Promise.resolve() })).toThrow("lukk is Promise");
  for (const part of ["objects", "catalogue"]) await expect(createChecker({ [part]: { pages: [null] } })).rejects.toThrow("a null stands among");
  const listless = await createChecker();
  expect(listless.trim(text("proposed-lock.xml"))).toMatchObject({ stretches: [], gaps: [{ reason: "no-lock-list" }] });
  listless.addLocks([]);
  expect(listless.check(lock(5, 1)).verdict).toBe("uncertain");
});

test("the module and the elements can be told who submits", async ({ page }) => {
  const { createChecker } = await inNode();
  const proposal = { ...JSON.parse(registering(["a", 105, 4242, 0.3])), låsing: { låsId: 101 } };
  const checker = await createChecker({ ...evidence, user: "bjorn" });
  const outcome = () => (({ verdict, unchecked }) => [verdict, unchecked[0].reason])(checker.check(proposal));
  expect([outcome(), (checker.setUser("anna"), outcome()), (checker.setUser(null), outcome())]).toEqual([["rejected", "rights"], ["clear", "rights"], ["clear", "submitter"]]);

  await embed(page, '<veglas-preview user="bjorn"></veglas-preview>', (data) => void Object.assign(document.querySelector("veglas-preview"), data), { ...evidence, proposal });
  await expect(verdict(page)).toContainText("Would be rejected");
  await page.evaluate(() => document.querySelector("veglas-preview").removeAttribute("user"));
  await expect(verdict(page)).toContainText("only if the owner of pre-lock 101");
});

test("bad input is an Error with a code and a place, and leaves the checker as it was", async () => {
  const { createChecker, VeglasError } = await inNode();
  const checker = await createChecker(evidence);
  const before = checker.check(text("change-set.json"));
  const thrown = (call) => {
    try {
      call();
    } catch (error) {
      return error instanceof VeglasError && error instanceof Error && { code: error.code, place: error.place };
    }
  };
  const cycle = {};
  cycle.self = cycle;
  expect(thrown(() => checker.setLocks({ pages: [[], '[\n{"id": 1, "vegnettlås": 7}]'] }))).toEqual({ code: "value", place: { line: 2, column: 25 } });
  expect(thrown(() => checker.check(lock(5, 1, NaN))).code).toBe("value");
  expect(thrown(() => checker.check("[".repeat(1e5))).code).toBe("too-large");
  for (const bad of [undefined, {}, 7, cycle, "<html>"]) expect(thrown(() => checker.check(bad)).code).toBe("wrong-content");
  expect(checker.check(text("change-set.json"))).toEqual(before);
  await expect(createChecker({ rules: "NVDB" })).rejects.toThrow("rules must be");
});

test("the module works in a worker, with wasm that the host supplies", async ({ page }) => {
  const worker = `import { createChecker } from "./node_modules/veglas/index.js";
    onmessage = async ({ data }) => postMessage((await createChecker({ locks: data.locks, wasm: data.wasm })).check(data.proposal).verdict);`;
  writeFileSync(join(project, "worker.js"), worker);
  await page.goto(`${site.url}portal/blank.html`);
  const found = await page.evaluate(async (data) => {
    const wasm = await (await fetch("node_modules/veglas/veglas-module_bg.wasm")).arrayBuffer();
    const worker = new Worker("worker.js", { type: "module" });
    worker.postMessage({ ...data, wasm });
    return new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
  }, { locks: evidence.locks, proposal: text("proposed-lock.xml") });
  expect(found).toBe("blocked");
});

test("the example portal shows a verdict in its own look, under a strict policy", async ({ page }) => {
  await page.goto(`${site.url}portal/`);
  await expect(page.locator("output")).toHaveText("blocked");
  await expect(verdict(page)).toHaveCSS("border-top-width", "3px");
  await expect(page.getByRole("button", { name: "A file" })).toHaveCSS("background-color", "rgb(106, 61, 154)");
});

test("the example portal draws the verdict on a map of its own, and shares what is chosen with the element", async ({ page }) => {
  await page.goto(`${site.url}portal/`);
  const own = page.getByRole("img", { name: "own map of the verdict: blocked" });
  await expect(own.locator("path.overlap")).toHaveCount(3);
  await own.locator("path.overlap").first().dispatchEvent("click");
  await expect(caption(page)).toContainText("Overlap with lock 101 at FV9990 S1D1 m250–400");
  await page.getByRole("button", { name: /^Lock 104/ }).click();
  await expect(own.locator("path.chosen")).toHaveClass(/lock may-block/);
  expect(await page.locator("veglas-preview").evaluate((element) => element.selection)).toEqual({ lockId: 104 });
  await expect(page.getByLabel("Background map")).toHaveCount(0);
  if (process.env.VEGLAS_SCREENSHOTS) await page.screenshot({ path: join(process.env.VEGLAS_SCREENSHOTS, "portal.png") });
});

test("an element has a background only when its host asks, and refuses a selection that it can't read", async ({ page }) => {
  await embed(page, "<veglas-preview></veglas-preview>", (data) => Object.assign(document.querySelector("veglas-preview"), data), { ...evidence, roads: text("roads.json"), proposal: text("change-set.json"), selection: { object: "9001" } });
  await expect(caption(page)).toContainText("9001");
  await expect(map(page).locator("img")).toHaveCount(0);
  await page.evaluate(() => document.querySelector("veglas-preview").setAttribute("tiles", "missing/{z}/{x}/{y}.png"));
  await expect(page.getByText("Some of the background could not be loaded.")).toBeVisible();
  await page.evaluate(() => (document.querySelector("veglas-preview").selection = { lockId: "x" }));
  await expect.poll(() => lastEvent(page, "error")).toMatchObject({ code: "value" });
});

test("elements take early properties, follow lang and tokens, and survive a move", async ({ page }) => {
  await embed(page, '<div id="nb" lang="nb"><veglas-change-set></veglas-change-set></div><div id="en"></div><button>Host</button>', (data) => {
    Object.assign(document.querySelector("veglas-change-set"), data);
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(":root { --ds-color-danger-text-subtle: rgb(1, 2, 3) } body { letter-spacing: 9px } h2 { color: lime }");
    document.adoptedStyleSheets = [sheet];
  }, { ...evidence, proposal: text("change-set.json") });
  await expect(verdict(page)).toContainText("Blokkert av 1 lås");
  await expect(verdict(page).locator("svg")).toHaveCSS("background-color", "rgb(1, 2, 3)");
  await expect(verdict(page).getByRole("heading")).toHaveCSS("letter-spacing", "normal");
  await expect(page.getByRole("button", { name: "Host" })).toHaveCSS("font-weight", "400");
  expect(await lastEvent(page, "verdict")).toMatchObject({ verdict: "blocked", coverage: { objects: 8 } });

  await page.evaluate(() => document.querySelector("#en").append(document.querySelector("veglas-change-set")));
  await expect(verdict(page)).toContainText("Blocked by 1 lock");
  await page.evaluate(async () => {
    const element = document.querySelector("veglas-change-set");
    element.remove();
    await new Promise((resolve) => setTimeout(resolve, 50));
    document.body.append(element);
    document.documentElement.lang = "no";
  });
  await expect(verdict(page)).toContainText("Blokkert");

  await page.evaluate(() => (document.querySelector("veglas-change-set").locks = "<html>"));
  await expect(verdict(page)).toContainText("Usikkert");
  expect(await lastEvent(page, "error")).toMatchObject({ code: "wrong-content" });
});

test("several elements use their own sources and the host's token, and leave the host alone", async ({ page }) => {
  const store = ["--data", folder()];
  await addUsers(store, "anna");
  const open = await host(join(project, ".."), {});
  const server = await serve([...store, "--allow-origin", open.origin]);
  const call = await as(server.origin, "anna");
  await call("POST /rest/v1/lås", lock(5, 1));
  const id = (await submit(call, registering(["a", 5, 1, 0.5]))).split("/").pop();
  const strict = site;
  site = open;
  await embed(page, `<veglas-panel></veglas-panel><veglas-change-set source="${server.origin}" change-set="${id}"></veglas-change-set><veglas-preview source="${server.origin}"></veglas-preview>`, (token) => {
    document.querySelector("veglas-change-set").token = async () => (window.isRenewed ? token : "expired");
    document.querySelector("veglas-preview").fetch = (url, init) => (init.headers.set("Authorization", `Bearer ${token}`), fetch(url, init));
  }, (await signIn(server.origin, "anna")).idToken);
  site = strict;

  await expect.poll(() => lastEvent(page, "error")).toMatchObject({ code: "signed-out" });
  await page.evaluate(() => (window.isRenewed = true));
  await expect(verdict(page.locator("veglas-change-set"))).toContainText("Waiting for anna");
  await expect.poll(() => lastEvent(page, "verdict")).toMatchObject({ verdict: "blocked" });
  const [panel, preview] = [page.locator("veglas-panel"), page.locator("veglas-preview")];
  await panel.getByRole("link", { name: "Locks" }).click();
  await panel.getByRole("link", { name: "Lock 102" }).click();
  expect(await lastEvent(page, "navigate")).toEqual({ route: "#/locks/102", replace: false });
  await press(panel, "Release");
  await panel.getByRole("dialog").getByRole("textbox").fill("test");
  await page.keyboard.press("Enter");
  await expect.poll(() => lastEvent(page, "lock-released")).toEqual({ lockId: 102 });

  await compose(Object.assign(Object.create(preview), { keyboard: page.keyboard }), "87", "2");
  await press(preview, "Take the lock");
  await expect.poll(() => lastEvent(page, "lock-taken")).toEqual({ lockId: 2 });
  const traces = await page.evaluate(async () => [location.hash, document.title, localStorage.length, sessionStorage.length, await indexedDB.databases()]);
  expect(traces).toEqual(["", "Host", 0, 0, []]);
  await page.close();
  await server.stop();
  open.close();
});

test("a draft in an element without storage is not said to be saved", async ({ page }) => {
  const nvdb = await standIn();
  const server = await serve(["--nvdb", nvdb.writeApi, "--read-api", nvdb.readApi, "--allow-origin", site.origin]);
  try {
    await page.route("**/blank.html", (route) => route.fulfill({ path: join(project, "blank.html") }));
    await embed(page, `<veglas-preview source="${server.origin}"></veglas-preview>`, () => (document.querySelector("veglas-preview").token = () => "token-0"));
    await compose(page, "5", "0-0.5@9");
    await press(page, "Save draft");
    await expect(page.getByText("Kept as Your lock, until this page is closed.")).toBeVisible();
    await expect(page.getByText("It is gone when this page is closed.")).toBeVisible();
  } finally {
    nvdb.close();
    await server.stop();
  }
});

test("the elements load from another origin, and say so when wasm is blocked", async ({ browser }) => {
  const library = await host(join(project, "node_modules", "veglas"), { "access-control-allow-origin": "*" });
  for (const [wasm, expected] of [["'wasm-unsafe-eval'", "Lock 101"], ["", "WebAssembly is blocked"]]) {
    const portal = await host(project, { "content-security-policy": `default-src 'self'; script-src ${library.origin} ${wasm}; connect-src ${library.origin}` });
    writeFileSync(join(project, "remote.html"), `<!doctype html><script type="module" src="${library.url}static/elements.js"></script><veglas-panel route="#/locks"></veglas-panel>`);
    const page = await browser.newPage();
    await page.goto(`${portal.url}remote.html`);
    await expect(page.getByText(expected)).toBeVisible();
    await page.close();
    portal.close();
  }
  library.close();
});

test("500 mounts leave no timer or request running, and memory flat", async ({ page }) => {
  test.setTimeout(120_000);
  await embed(page, "", () => {
    window.timers = new Set();
    const [timeout, interval] = [setTimeout, setInterval];
    window.pause = (ms) => new Promise((resolve) => timeout(resolve, ms));
    const track = (id) => (window.timers.add(id), id);
    window.setInterval = (...all) => track(interval(...all));
    window.setTimeout = (call, ms) => {
      const id = timeout(() => (window.timers.delete(id), call()), ms);
      return track(id);
    };
    window.clearTimeout = window.clearInterval = ((clear) => (id) => (window.timers.delete(id), clear(id)))(clearTimeout);
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = async (...all) => ((window.wasm = await instantiate(...all)), window.wasm);
  });
  const devtools = await page.context().newCDPSession(page);
  async function mount(times) {
    const left = await page.evaluate(async ({ times, data }) => {
      let [open, sent] = [0, 0];
      const hang = (url, { signal }) => new Promise((_, reject) => (open++, sent++, signal.addEventListener("abort", () => (open--, reject(new Error("gone"))))));
      for (let nth = 0; nth < times; nth++) {
        const element = Object.assign(document.createElement("veglas-panel"), data, { fetch: hang });
        element.setAttribute("source", "/api");
        const judged = new Promise((resolve) => element.addEventListener("veglas-verdict", ({ detail }) => detail && resolve()));
        document.body.append(element);
        await judged;
        element.remove();
      }
      await window.pause(100);
      window.events.length = 0;
      return { timers: window.timers.size, open, sent: sent >= times, wasm: window.wasm.instance.exports.memory.buffer.byteLength };
    }, { times, data: { ...evidence, proposal: text("change-set.json") } });
    for (let nth = 0; nth < 3; nth++) await devtools.send("HeapProfiler.collectGarbage");
    return { ...left, ...(await devtools.send("Memory.getDOMCounters")), heap: (await devtools.send("Runtime.getHeapUsage")).usedSize };
  }
  const [warm, after] = [await mount(50), await mount(500)];
  expect(after).toMatchObject({ timers: 0, open: 0, sent: true });
  expect(after.wasm - warm.wasm).toBeLessThanOrEqual(2 * 65_536);
  expect(after.heap - warm.heap).toBeLessThan(1e6);
  expect(after.nodes - warm.nodes).toBeLessThan(1000);
  expect(after.jsEventListeners - warm.jsEventListeners).toBeLessThan(50);
});

test("a Vite, React and strict TypeScript app builds and runs", async ({ page }) => {
  test.setTimeout(180_000);
  const app = folder();
  cpSync(join(root, "tests", "react-app"), app, { recursive: true });
  writeFileSync(join(app, "package.json"), '{ "type": "module" }');
  const tarball = join(project, readdirSync(project).find((name) => name.endsWith(".tgz")));
  await npm(["install", tarball, "react@19", "react-dom@19", "@types/react@19", "@types/react-dom@19", "vite@8", "typescript@7"], app);
  for (const words of [["tsc"], ["vite", "build", "--base", "./"]]) {
    const { code, out, err } = await run("npx", words, { cwd: app, shell: process.platform === "win32" });
    expect(code, out + err).toBe(0);
  }
  const built = await host(join(app, "dist"));
  const vite = await import(pathToFileURL(join(app, "node_modules", "vite", "dist", "node", "index.js")));
  const development = await (await vite.createServer({ root: app, logLevel: "error", server: { host: "127.0.0.1" } })).listen();
  for (const address of [built.url, development.resolvedUrls.local[0]]) {
    await page.goto(address);
    await expect(page.getByRole("heading", { name: "Lock 7 from 0: blocked" })).toBeVisible({ timeout: 30_000 });
    await expect(page.getByRole("link", { name: "Lock 101" })).toBeVisible();
  }
  await page.close();
  await development.close();
  built.close();
});

test("the downloads stay under their tripwires", () => {
  const size = (folder, names) => names.reduce((sum, name) => sum + brotliCompressSync(readFileSync(join(root, folder, name))).length, 0);
  const module = size("pkg", ["index.js", "static/input.js", "veglas-module.js", "veglas-module_bg.wasm"]);
  const [scripts, isForMap] = [readdirSync(join(root, "dist", "static")).map((name) => `static/${name}`), (name) => /map|leaflet/.test(name)];
  const panel = size("dist", ["index.html", "veglas-panel.js", "veglas-panel_bg.wasm", ...scripts.filter((name) => !isForMap(name))]);
  console.log(`With brotli, the module is ${module} bytes, the panel's first load ${panel} and the map ${size("dist", scripts.filter(isForMap))}.`);
  expect(module).toBeLessThan(400_000);
  expect(panel).toBeLessThan(1_100_000);
});

test("bad properties give no clear verdict, and the element goes on working", async ({ page }) => {
  await embed(page, "", () => {});
  const verdicts = await page.evaluate(async ({ locks, proposal }) => {
    const element = document.createElement("veglas-panel");
    document.body.append(element);
    const [circle, verdicts] = [[], []];
    circle.push(circle);
    let latest;
    element.addEventListener("veglas-verdict", ({ detail }) => (latest = detail?.verdict ?? "none"));
    for (const properties of [{ proposal }, { locks: [] }, { proposal: "{" }, { proposal, locks: locks.slice(0, 900) }, { locks: circle }, { locks: [null] }, { locks }]) {
      Object.assign(element, properties);
      await new Promise((resolve) => setTimeout(resolve, 500));
      verdicts.push(latest);
    }
    return verdicts;
  }, { locks: text("locks.xml"), proposal: text("proposed-lock.xml") });
  expect(verdicts).toEqual(["uncertain", "clear", "none", "uncertain", "uncertain", "uncertain", "blocked"]);
});

test("the downloads hold no path from the machine that built them", () => {
  for (const name of readdirSync(join(root, "pkg")).filter((name) => name.endsWith(".wasm"))) {
    const bytes = readFileSync(join(root, "pkg", name));
    expect([root, ".cargo", "registry/src"].filter((path) => bytes.includes(path)), name).toEqual([]);
  }
});

test("checkers that are disposed of fit in little memory, and running out of it is a VeglasError", async () => {
  writeFileSync(join(project, "memory.js"), `import { createChecker, VeglasError } from "veglas";
    const locks = (count) => JSON.stringify(Array.from({ length: count }, (_, id) => ({ id: id + 1, ...${JSON.stringify(lock(5, 1))} })));
    for (let nth = 0; nth < 100; nth++) (await createChecker({ locks: locks(5000) })).dispose();
    const [checker, codes] = [await createChecker(), []];
    for (const input of [locks(400_000), "[]"]) {
      try { checker.setLocks(input); } catch (error) { codes.push(error instanceof VeglasError && error.code); }
    }
    console.log(codes.join(), (await createChecker({ locks: [] })).check(${JSON.stringify(lock(5, 1))}).verdict);`);
  const { out, err } = await run(process.execPath, ["--wasm-max-mem-pages=400", "memory.js"], { cwd: project });
  expect(out, err).toBe("crashed,closed clear\n");
});

test("a panic withdraws the verdict, and shows a message and a way to recover", async ({ browser }) => {
  const page = await browser.newPage();
  await embed(page, "<veglas-preview></veglas-preview>", (proposal) => Object.assign(document.querySelector("veglas-preview"), { locks: [], proposal }), lock(5, 1));
  await expect.poll(() => lastEvent(page, "verdict")).toMatchObject({ verdict: "clear" });
  await page.evaluate((locks) => {
    // Yew panics when the browser refuses it a node.
    Node.prototype.insertBefore = Node.prototype.appendChild = () => { throw new Error("refused"); };
    document.querySelector("veglas-preview").locks = locks;
  }, [{ id: 1, vegnettlås: false, ...lock(5, 1) }]);
  await expect(page.getByRole("alert")).toContainText("stopped unexpectedly");
  expect([await lastEvent(page, "verdict"), (await lastEvent(page, "error")).code]).toEqual([null, "crashed"]);
  await Promise.all([page.waitForEvent("load"), press(page, "Reload the page")]);
  await page.close();
});

test("the host is never left with a verdict that is no longer its own, and the page's colours are followed", async ({ page }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await embed(page, '<veglas-panel route="#/"></veglas-panel>', (proposal) => Object.assign(document.querySelector("veglas-panel"), { locks: [], proposal }), lock(5, 1));
  const told = () => expect.poll(async () => (await lastEvent(page, "verdict"))?.verdict ?? "none");
  await told().toBe("clear");
  await expect(page.locator("[part=panel]")).toHaveCSS("background-color", "rgb(244, 245, 247)");
  await expect(page.getByText("Choose files")).toHaveCount(0);

  await page.evaluate((held) => {
    const panel = document.querySelector("veglas-panel");
    panel.locks.push(held);
    Object.assign(panel, { locks: panel.locks });
  }, { id: 1, vegnettlås: false, ...lock(5, 1) });
  await told().toBe("blocked");
  await page.getByRole("link", { name: "Locks", exact: true }).click();
  await told().toBe("none");
  await page.evaluate(() => document.querySelector("veglas-panel").setAttribute("route", "#/"));
  await told().toBe("blocked");
  await compose(page, "83", "2");
  await expect(verdict(page)).toContainText("Clear");
  await told().toBe("none");
});
