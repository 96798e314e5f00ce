// The command against either kind of source, on which another user holds guardrails on link sequence 1.
import { request as forward } from "node:http";
import { addUsers, as, folder, lock, serve, signIn, veglas } from "./command.js";
import { listen } from "./host.js";
import { standIn } from "./nvdb.js";
import { test as base } from "./panel.js";

export const SOURCES = ["NVDB", "a Veglås server"];
export const [FREE, HELD] = [["free-1", "free-2", "free-3"], ["held-1", "held-2", "held-3"]];

export const rails = (names, sequence) => ({
  datakatalogversjon: "2.41",
  registrer: {
    vegobjekter: names.map((tempId) => ({
      typeId: 5, tempId, gyldighetsperiode: { startdato: "2027-01-01" },
      stedfesting: { punkt: [{ veglenkesekvensNvdbId: sequence, posisjon: ([...tempId].reduce((sum, letter) => sum * 31 + letter.charCodeAt(0), 0) % 997) / 1000 }] },
    })),
  },
});
export const MIXED = { datakatalogversjon: "2.41", registrer: { vegobjekter: [rails(FREE, 9), rails(HELD, 1)].flatMap((it) => it.registrer.vegobjekter) } };

async function onNvdb() {
  const nvdb = await standIn();
  nvdb.sets.clear();
  nvdb.locks.splice(0, Infinity, { id: 1, typeId: 5, sequence: 1, from: 0, to: 1 });
  const sequences = (content) => content.registrer.vegobjekter.map(({ stedfesting }) => stedfesting.punkt[0].veglenkesekvensNvdbId);
  nvdb.blockersOf = (content) => nvdb.locks.filter(({ sequence }) => sequences(content).includes(sequence)).map(({ id }) => id);
  return {
    nvdb, origin: nvdb.writeApi, more: ["--read-api", nvdb.readApi], token: "token-0", stop: nvdb.close,
    written: async () => nvdb.written.toSorted(),
    release() {
      nvdb.locks.length = 0;
      [...nvdb.sets.values()].filter(({ fremdrift }) => fremdrift === "VENTER").forEach(nvdb.run);
    },
  };
}

async function onServer() {
  const store = ["--data", folder()];
  await addUsers(store, "kari", "ola");
  const { origin, stop } = await serve(store);
  const [kari, ola] = [await as(origin, "kari"), await as(origin, "ola")];
  const held = (await ola("POST /rest/v1/lås", lock(5, 1))).body.id;
  return {
    kari, ola, origin, more: [], token: (await signIn(origin, "kari")).idToken, stop,
    async written() {
      const { endringssett } = (await kari("GET /rest/v3/endringssett?antall=1000")).body;
      const statuses = await Promise.all(endringssett.map(async ({ id }) => (await kari(`GET /rest/v3/endringssett/${id}/status`)).body));
      const done = statuses.filter((it) => it.fremdrift.startsWith("UTFØRT") && !it.behandlingsparametere?.dryrun);
      return done.flatMap((it) => it.resultat.vegobjekter.map(({ tempId }) => tempId)).sort();
    },
    release: () => ola(`DELETE /rest/v1/lås/${held}`),
  };
}

/** A proxy that can lose one request, before or after it has had its effect. */
async function trapping(origin) {
  let armed;
  const proxy = await listen((request, response) => {
    if (armed?.writes > 0) armed.writes -= Number(request.method !== "GET");
    else if (armed) armed.reads--;
    const { when, spring } = armed?.writes === 0 && armed.reads === 0 ? armed : {};
    const lose = () => (spring(`${request.method} ${request.url.split("?")[0]}`), response.destroy());
    if (when === "before") return lose();
    const pass = (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    return request.pipe(forward(origin + request.url, { method: request.method, headers: request.headers }, when ? lose : pass).on("error", () => response.destroy()));
  });
  /** It springs so many requests after so many writes. Gives a function that takes it away. */
  const trap = (place, spring) => ((armed = { ...place, spring }), () => (armed = undefined));
  return { ...proxy, trap };
}

export const test = base.extend({
  kind: [SOURCES[0], { option: true }],
  source: async ({ kind }, use) => {
    const source = await (kind === "NVDB" ? onNvdb() : onServer());
    const [proxy, cwd, config] = [await trapping(source.origin), folder(), folder()];
    const words = (own) => own.toSpliced(own.includes("--") ? own.indexOf("--") : own.length, 0, "--server", proxy.origin, ...source.more);
    const options = ({ env, ...rest } = {}) => ({ cwd, env: { VEGLAS_TOKEN: source.token, VEGLAS_CONFIG_DIR: config, ...env }, ...rest });
    const command = (own, more) => veglas(words(own), options(more));
    async function json(own) {
      const { code, out, err } = await command([...own, "--format", "json"]);
      if (!out) throw new Error(err);
      return { ...JSON.parse(out), code, err };
    }
    await use({ ...source, cwd, words, options, json, veglas: command, trap: proxy.trap });
    proxy.close();
    await source.stop();
  },
});
