// `veglas submit`, `wait`, `list` and `split --replace`, on a Veglås server and on the stand-in for NVDB.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { COMMAND, folder, run, start } from "./support/command.js";
import { root } from "./support/host.js";
import { saved } from "./support/on-nvdb.js";
import { expect } from "./support/panel.js";
import { FREE, HELD, MIXED, rails, SOURCES, test } from "./support/sources.js";

const ALL = [...FREE, ...HELD].sort();
const states = ({ sets }) => sets.map(({ state }) => state);

/** Lehmer's generator, so that a failing run can be repeated. */
const seeded = (seed) => (below) => (seed = (seed * 48_271) % 2_147_483_647) % below;

for (const kind of SOURCES) {
  test.describe(`on ${kind}`, () => {
    test.use({ kind });

    test("only what is clear is sent, and the rest is saved", async ({ source }) => {
      const file = saved(MIXED);
      const held = await source.json(["submit", file]);
      expect(held).toMatchObject({ code: 3, sets: [], unsent: [{ reason: "blocked" }], report: { verdict: "blocked" } });
      expect(JSON.parse(readFileSync(join(source.cwd, held.unsentFile), "utf8"))).toEqual(MIXED);
      const dry = await source.json(["submit", file, "--split", "--dry-run", "--wait"]);
      expect([dry.code, states(dry), dry.sets[0].newObjects, await source.written()]).toEqual([1, ["dry-run-passed"], [], []]);

      const sent = await source.json(["submit", file, "--split"]);
      expect([sent.code, states(sent), sent.unsent, readdirSync(join(source.cwd, "veglas-unsent"))]).toEqual([1, ["written", "waiting"], [], []]);
      expect(sent.sets[0].newObjects).toMatchObject(FREE.map((tempId) => ({ tempId, nvdbId: expect.any(Number) })));
      expect(sent.err).toMatch(/^Sending to .*127\.0\.0\.1.*started/s);
      expect((await source.veglas(["wait", file, "--timeout", "1"])).code).toBe(1);
      expect((await source.veglas(["list"])).out).toMatch(new RegExp(`${sent.sets[1].id} .*Waiting.*lock \\d+`));

      await source.release();
      expect((await source.veglas(["wait", ...sent.sets.map(({ id }) => id)])).code).toBe(0);
      expect(await source.written()).toEqual(ALL);
    });

    test("an object with a gap stays behind, and the same content goes anew only when asked", async ({ source }) => {
      const file = saved({ ...rails(FREE, 9), lukk: { vegobjekter: [{ typeId: 83, nvdbId: 404, versjon: 1, lukkedato: "2027-01-04", kaskadelukking: "JA" }] } });
      const first = await source.json(["submit", file, "--split", "--wait"]);
      expect([first.code >= 3, states(first), first.unsent[0].objects]).toEqual([true, ["written"], ["404"]]);
      await source.veglas(["submit", file, "--split"]);
      await source.veglas(["submit", file, "--split"], { env: { VEGLAS_CONFIG_DIR: folder() } });
      expect(await source.written()).toEqual(FREE);
      await source.veglas(["submit", file, "--split", "--again", "--wait"]);
      expect(await source.written()).toEqual([...FREE, ...FREE].sort());
    });

    test("killed at random points and run again, it writes each object once", async ({ source }) => {
      test.setTimeout(180_000);
      const [random, expected, killedAt] = [seeded(2027), [], new Set()];
      for (let round = 0; round < 5; round++) {
        const [free, held] = [FREE, HELD].map((names) => names.map((name) => `${name}-${round}`));
        const file = saved({ ...MIXED, registrer: { vegobjekter: [rails(free, 20 + round), rails(held, 1)].flatMap((it) => it.registrer.vegobjekter) } });
        const words = ["submit", file, "--split", "--max-objects", "2"];
        expected.push(...free, ...held);
        for (let life = 0; life < 4; life++) {
          // Every other round loses its journal too, as on a new machine.
          const { child, ended } = start(COMMAND, source.words(words), source.options(round % 2 ? { env: { VEGLAS_CONFIG_DIR: folder() } } : {}));
          const [writes, reads, when] = [1 + random(4), random(2) * random(4), ["before", "after"][random(2)]];
          const stop = source.trap({ writes, reads, when }, (line) => (killedAt.add(`${when} ${line.replace(/[\da-f-]{36}/, "ID")}`), child.kill("SIGKILL")));
          await ended;
          stop();
        }
        expect((await source.json(words)).error).toBeNull();
      }
      await source.release();
      await expect.poll(source.written).toEqual(expected.sort());
      const writes = ["", "/ID/start"].flatMap((end) => ["before", "after"].map((when) => `${when} POST /rest/v3/endringssett${end}`));
      expect([...killedAt]).toEqual(expect.arrayContaining(writes));
    });

    test("runs at the same time, on one machine and on several, write each object once", async ({ source }) => {
      const words = ["submit", saved(MIXED), "--split", "--max-objects", "2"];
      const elsewhere = () => ({ env: { VEGLAS_CONFIG_DIR: folder() } });
      await Promise.all([{}, {}, elsewhere(), elsewhere()].map((options) => source.veglas(words, options)));
      await source.release();
      await expect.poll(source.written).toEqual(ALL);
    });

    test("a waiting set is replaced by its parts once, and is waited for through them", async ({ source }) => {
      const [{ id }] = (await source.json(["submit", saved(MIXED), "--force"])).sets;
      expect((await source.json(["split", `https://example.invalid/#/change-sets/${id}`, "--out", folder()])).code).toBe(0);
      for (let run = 0; run < 2; run++) expect(await source.json(["split", id, "--replace"])).toMatchObject({ code: 1, replaced: true });
      expect([(await source.veglas(["why", id])).code, await source.written()]).toEqual([1, FREE]);
      await source.release();
      const { code, out } = await source.veglas(["wait", id, "--format", "json"]);
      expect([code, states({ sets: JSON.parse(out) }), await source.written()]).toEqual([0, ["replaced", "written", "written"], ALL]);
    });
  });
}

test("a file that is saved anew, mended or renumbered long after is not written twice", async ({ source }) => {
  await source.veglas(["submit", saved(MIXED), "--split"]);
  for (let nth = 0; nth < 60; nth++) source.nvdb.sets.set(crypto.randomUUID(), { fremdrift: "UTFØRT", blockers: [], content: rails([`other-${nth}`], 5), mottatt: "2099-01-01T00:00:00" });
  expect((await source.json(["submit", saved(`\ufeff${JSON.stringify(MIXED, null, 2)}`), "--split"])).unsent).toEqual([]);

  const [moved, renumbered] = [structuredClone(MIXED), structuredClone(MIXED)];
  moved.registrer.vegobjekter[3].stedfesting.punkt[0].posisjon = 0.9999;
  const held = await source.json(["submit", saved(moved), "--split"]);
  expect(held).toMatchObject({ code: 3, unsent: [{ reason: "elsewhere", objects: HELD.slice(1) }, { reason: "altered", objects: [HELD[0]] }] });
  expect(JSON.parse(readFileSync(join(source.cwd, held.unsentFile), "utf8")).registrer.vegobjekter).toEqual([moved.registrer.vegobjekter[3]]);

  renumbered.registrer.vegobjekter.forEach((object, nth) => (object.tempId = `-${nth + 1}`));
  renumbered.registrer.vegobjekter.push(...rails(["new"], 9).registrer.vegobjekter);
  expect((await source.json(["submit", saved(renumbered), "--split"])).unsent).toMatchObject([{ reason: "elsewhere" }]);
  await source.release();
  expect(await source.written()).toEqual([...ALL, "new"]);
});

test("a tempId that another night's file has used is a new object, and a cancelled part goes again when forced", async ({ source }) => {
  for (const sequence of [8, 9]) expect((await source.veglas(["submit", saved(rails(["-1"], sequence))])).code).toBe(0);
  const file = saved(MIXED);
  source.nvdb.sets.get((await source.json(["submit", file, "--split"])).sets[1].id).fremdrift = "KANSELLERT";
  await source.release();
  expect(await source.veglas(["submit", file, "--split"])).toMatchObject({ code: 3, out: expect.stringContaining("--force") });
  expect([(await source.veglas(["submit", file, "--force"])).code, await source.written()]).toEqual([0, ["-1", "-1", ...ALL]]);
});

test("a set in processing is asked only for its progress, once a second", async ({ source }) => {
  source.nvdb.processingMs = 3500;
  expect((await source.veglas(["submit", saved(rails(FREE, 9)), "--wait"])).code).toBe(0);
  const since = source.nvdb.seen.slice(source.nvdb.seen.findIndex(({ path }) => path.endsWith("/start")) + 1);
  expect(since.map(({ path }) => path.split("/").pop()).join(" ")).toMatch(/^status( fremdrift){1,4} status$/);
});

test("JSON has no raw control or direction character", async ({ source }) => {
  const name = "a\u202eb\u009bc\u2028d";
  const { out } = await source.veglas(["submit", saved(rails([name], 9)), "--wait", "--format", "json"]);
  expect([/[\u202e\u009b\u2028]/.test(out), JSON.parse(out).sets[0].newObjects[0].tempId]).toEqual([false, name]);
});

test("the wheel, installed on its own, runs the manual's recipe", async ({ source }) => {
  test.skip(!process.env.VEGLAS_WHEELS, "there is no Python to build it with");
  const recipe = readFileSync(join(root, "docs", "scripting.md"), "utf8").match(/```python\n(.*?)```/s)[1];
  const programs = join(source.cwd, "venv", process.platform === "win32" ? "Scripts" : "bin");
  await run("python3", ["-m", "venv", "venv"], source.options());
  expect(await run(join(programs, "pip"), ["install", "--no-index", "--find-links", process.env.VEGLAS_WHEELS, "veglas"], source.options())).toMatchObject({ code: 0 });
  expect((await run(join(programs, "veglas"), ["--version"])).out).toMatch(/^veglas \d/);

  const { code, out, err } = await run(join(programs, "python"), ["-c", recipe, saved(MIXED), ...source.words([])], source.options());
  expect([code, out], err).toEqual([1, expect.stringMatching(/^free-1 is now 9000\n.* waits for lock 1\n$/s)]);
  expect(await source.written()).toEqual(FREE);
});
