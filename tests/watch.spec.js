// `veglas watch`.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { COMMAND, lock, start, submit } from "./support/command.js";
import { listen } from "./support/host.js";
import { inOslo } from "./support/nvdb.js";
import { saved } from "./support/on-nvdb.js";
import { expect } from "./support/panel.js";
import { FREE, HELD, rails, SOURCES, test } from "./support/sources.js";

async function look(source, words = [], options = {}) {
  const { code, out, err } = await source.veglas(["watch", "--once", "--format", "json", ...words], options);
  const events = out.split("\n").filter(Boolean).map((line) => JSON.parse(line));
  return { code, err, events, kinds: events.map(({ event }) => event) };
}

for (const kind of SOURCES) {
  test.describe(`on ${kind}`, () => {
    test.use({ kind });

    test("each thing is told once, and so is a sign-in that has run out", async ({ source }) => {
      await source.veglas(["submit", saved(rails(FREE, 9)), "--wait"]);
      expect((await look(source)).kinds).toEqual([]);
      const [{ id }] = (await source.json(["submit", saved(rails(HELD, 1)), "--force"])).sets;
      expect((await look(source)).events).toMatchObject([{ event: "blocked", set: { id }, locks: [{ id: 1 }] }]);
      expect((await look(source)).kinds).toEqual([]);

      const expired = { env: { VEGLAS_TOKEN: "expired" } };
      expect([await look(source, [], expired), await look(source, [], expired)]).toMatchObject([{ code: 2, kinds: ["signed-out"] }, { code: 2, kinds: [] }]);
      await source.release();
      await source.veglas(["wait", id]);
      expect([await look(source), await look(source)]).toMatchObject([{ code: 0, kinds: ["written"] }, { code: 0, kinds: [] }]);
    });
  });
}

test("a week's wait, another blocker and a rejection are told", async ({ source }) => {
  const set = { fremdrift: "VENTER", venteårsak: "VENTER_PÅ_LÅS", blockers: [1], content: rails(HELD, 1), mottatt: inOslo(Date.now() - 8 * 86_400_000) };
  source.nvdb.sets.set(crypto.randomUUID(), set);
  expect((await look(source)).kinds).toEqual(["waited-a-week"]);
  source.nvdb.locks.push({ id: 2, typeId: 5, sequence: 1, from: 0, to: 1 });
  set.blockers.push(2);
  expect((await look(source)).events).toMatchObject([{ locks: [{ id: 2 }], text: expect.stringContaining("lock 2, held by eier2") }]);
  Object.assign(set, { fremdrift: "AVVIST", venteårsak: undefined, blockers: [], results: [{ tempId: "held-1", feil: [["MANGLER", "Noe mangler"]] }] });
  expect((await look(source)).events).toMatchObject([{ event: "rejected", errors: [{ code: "MANGLER" }] }]);
});

test.describe("on a Veglås server", () => {
  test.use({ kind: SOURCES[1] });
  const NAME = "<!channel> [a](b) $(touch x)";

  test("a webhook that fails is tried again, and gets a set's name as text", async ({ source }) => {
    const [posts, answers] = [[], [500]];
    const hook = await listen(async (request, response) => {
      posts.push(JSON.parse(Buffer.concat(await request.toArray())));
      response.writeHead(answers.shift() ?? 200).end();
    });
    const [plain, teams] = [["--webhook", `${hook.origin}/secret`], ["--webhook", hook.origin, "--teams"]];
    await Promise.all([look(source, plain), look(source, teams)]);
    await source.veglas(["submit", saved({ ...rails(FREE, 9), eksternRef: NAME }), "--wait"]);
    const failed = await look(source, plain);
    expect(failed).toMatchObject({ code: 2, kinds: ["written"], err: expect.not.stringContaining("secret") });
    expect([await look(source, plain), await look(source, plain)]).toMatchObject([{ code: 0, kinds: [] }, { code: 0, kinds: [] }]);
    expect(posts).toEqual([posts[0], posts[0]]);
    expect(posts[0].text).toContain("&lt;!channel&gt; [a] (b)");

    await look(source, teams);
    expect(posts[2].attachments[0].content.body[0].inlines[0].text).toContain(NAME);
    hook.close();
  });

  test("a program is given the event when the user's lock starts to hold someone up", async ({ source }) => {
    const words = ["--exec", process.execPath, "--", "-e", "fs.appendFileSync(process.argv[1], fs.readFileSync(0))", "$told"];
    const { id } = (await source.kari("POST /rest/v1/lås", lock(5, 3))).body;
    await look(source, words);
    const { child, output, ended } = start(COMMAND, source.words(["watch", ...words]), source.options());
    await submit(source.ola, rails(["secret"], 3));
    await expect.poll(() => output.out).toContain(`Your lock ${id} holds up a change set from ola`);
    await expect(() => expect(JSON.parse(readFileSync(join(source.cwd, "$told"), "utf8"))).toMatchObject({ event: "holds-up", lockId: id })).toPass();
    child.kill();
    await ended;
  });
});
