// Each feature at a usual size and at ten times that, on skewed inputs.
import { ok } from "node:assert";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createChecker } from "../pkg/node.js";
import { COMMAND, database, folder, POSTGRES, run, serve } from "../tests/support/command.js";
import { catalogue, road, xml } from "./data.js";
import { elapsed, ms, printGrowth, repeat, SEED } from "./measure.js";
import { withService } from "./service.js";

function inputs(size) {
  // A tenth of the objects share five sequences. Locks can't pile up like that, since they exclude.
  const [held, wanted] = [road(SEED + 100, { sequences: size * 20 }), road(SEED + 200, { sequences: size * 20, skew: true, longest: 0.01 })];
  const [locks, set, files] = [held.locks(size), wanted.changeSet(size), folder()];
  const texts = { "locks.json": JSON.stringify(locks), "set.json": JSON.stringify(set), "set.xml": xml("endringssett", set), "catalogue.json": JSON.stringify(catalogue) };
  for (const [name, text] of Object.entries(texts)) writeFileSync(join(files, name), text);
  return { files, path: (name) => join(files, name), bytes: (name) => readFileSync(join(files, name)), scope: JSON.stringify(wanted.scope(size / 10)) };
}

/** Its time, and its peak memory as GNU time reports it. */
async function command(...words) {
  let result;
  const time = await repeat(3, () => elapsed(async () => (result = await run("time", ["--format=%M", COMMAND, ...words.map((word) => (word === folder ? folder() : word))]))));
  // Any verdict will do. A lock this large is rejected, after it has been judged in full.
  ok([0, 1, 3, 4].includes(result.code), result.err);
  return { time, memory: Number(result.err.trim().split("\n").at(-1)) / 1024 };
}

const peak = (pid) => Number(readFileSync(`/proc/${pid}/status`, "utf8").match(/VmHWM:\s+(\d+)/)[1]) / 1024;

async function start(store) {
  let memory;
  const time = await repeat(3, async () => {
    let server;
    const time = await elapsed(async () => (server = await serve(store)));
    memory = peak(server.pid);
    await server.stop();
    return time;
  });
  return { time, memory };
}

async function measure(size) {
  const { path, bytes, scope } = inputs(size);
  const known = ["--locks", path("locks.json"), "--catalogue", path("catalogue.json")];
  const results = {};
  writeFileSync(path("lock.json"), scope);
  results["Command: check a lock"] = await command("check", path("lock.json"), ...known);
  results["Command: check a set"] = await command("check", path("set.json"), ...known);
  for (const format of ["json", "xml"]) results[`Command: split a set, ${format.toUpperCase()}`] = await command("split", path(`set.${format}`), ...known, "--out", folder);
  results["Command: show a set as CSV"] = await command("show", path("set.json"), ...known, "--format", "csv");

  const time = async (work) => ({ time: await repeat(3, () => elapsed(work)) });
  const [locks, set, checker] = [bytes("locks.json"), bytes("set.json"), await createChecker({ catalogue })];
  results["Module: load the locks"] = await time(() => checker.setLocks(locks));
  results["Module: check a set"] = await time(() => checker.check(set));
  results["Module: split a set"] = await time(() => checker.split(set));
  results["Module: show a set as CSV"] = await time(() => checker.showCsv(set));
  results["Module: trim a lock"] = await time(() => checker.trim(scope));

  writeFileSync(path("small.json"), JSON.stringify(road(SEED + 100, {}).locks(size, 8)));
  const small = ["--data", folder()];
  ok((await run(COMMAND, ["import", ...small, path("small.json")])).code === 0);
  results["SQLite: start with locks of 8 stretches"] = await start(small);

  writeFileSync(path("held.json"), JSON.stringify(road(SEED + 100, {}).locks(size)));
  for (const [name, store] of [["SQLite", ["--data", folder()]], ...(POSTGRES ? [["PostgreSQL", ["--database", await database()]]] : [])]) {
    results[`${name}: import the locks`] = { time: await elapsed(async () => ok((await run(COMMAND, ["import", ...store, path("held.json")])).code === 0)) };
    results[`${name}: start the server`] = await start(store);
    await withService(store, async ({ call, submit }) => {
      results[`${name}: a page of 1,000 locks`] = await time(() => call("GET", "/rest/v1/lås"));
      const text = set.toString();
      results[`${name}: submit a set, until done`] = { time: await elapsed(async () => ok((await call("GET", `${await submit(text)}/fremdrift`)).text.includes("UTFØRT"))) };
    });
  }
  return results;
}

export default async function growth() {
  const show = ({ time, memory }) => ms(time) + (memory ? `, ${Math.round(memory)} MB` : "");
  printGrowth(["Locks of 20 stretches, and objects", "10,000 of each", "100,000 of each"], await measure(10_000), await measure(100_000), show);
}
