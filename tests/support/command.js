import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "./host.js";

export const COMMAND = process.env.VEGLAS_COMMAND ?? join(root, "target", "debug", "veglas");
export const PASSWORD = "an example password";

const scratch = mkdtempSync(join(tmpdir(), "veglas-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** A new folder, which goes when the process does. */
export const folder = () => mkdtempSync(join(scratch, "f"));

const environment = { ...process.env, VEGLAS_CONFIG_DIR: folder(), VEGLAS_TOKEN: "", VEGLAS_DATABASE: "", NO_PROXY: "127.0.0.1" };

export function start(program, words, { env, ...options } = {}) {
  const child = spawn(program, words, { env: { ...environment, ...env }, ...options });
  const output = { out: "", err: "" };
  child.stdout?.setEncoding("utf8").on("data", (text) => (output.out += text));
  child.stderr?.setEncoding("utf8").on("data", (text) => (output.err += text));
  child.stdin?.on("error", () => {});
  return { child, output, ended: once(child, "close").then(([code]) => code) };
}

export async function run(program, words, { input = "", ...options } = {}) {
  const { child, output, ended } = start(program, words, options);
  child.stdin?.end(input);
  return { code: await ended, ...output };
}

export const veglas = (words, options) => run(COMMAND, words, options);

export async function addUsers(store, ...names) {
  for (const name of names) {
    const { code, err } = await veglas(["user", "add", name, "--role", name === "admin" ? "admin" : "user", ...store], { input: `${PASSWORD}\n` });
    if (code !== 0) throw new Error(err);
  }
}

/** Runs `veglas serve` until `stop`. `through` is a command that runs it, such as a shell. */
export async function serve(words, { port = 0, through = [], ...options } = {}) {
  const [program, ...rest] = [...through, COMMAND, "serve", "--listen", `127.0.0.1:${port}`, ...words];
  const { child, output, ended } = start(program, rest, options);
  await Promise.race([once(child.stdout, "data"), ended.then(() => Promise.reject(new Error(output.err)))]);
  const origin = output.out.match(/http:\/\/127.0.0.1:\d+/)[0];
  const stop = (signal = "SIGTERM") => (child.kill(signal), ended);
  return { origin, port: new URL(origin).port, pid: child.pid, output, stop };
}

/** Calls `METHOD path`, asking for JSON. Gives the status, the body and the headers. */
export function api(origin, token) {
  return async (line, body, headers) => {
    const [method, path] = line.split(" ");
    const response = await fetch(new URL(path, origin), {
      method,
      body: typeof body === "object" ? JSON.stringify(body) : body,
      headers: { accept: "application/json", ...(token && { authorization: `Bearer ${token}` }), ...headers },
    });
    const text = await response.text();
    return { status: response.status, body: response.headers.get("content-type")?.includes("json") ? JSON.parse(text) : text, headers: response.headers };
  };
}

export async function signIn(origin, username, password = PASSWORD) {
  return (await api(origin)("POST /rest/v1/oidc/authenticate", { username, password, realm: "EMPLOYEE" })).body;
}

export const as = async (origin, name) => api(origin, (await signIn(origin, name)).idToken);

export const lock = (typeId, id, fra = 0, til = 1, låstype = "NORMAL") => ({ vegobjekttyper: [{ typeId, låstype }], lokasjon: { veglenkesekvens: [{ id, fra, til }] } });

/** Registers and starts a change set, and gives its path. */
export async function submit(call, set, headers) {
  const path = new URL((await call("POST /rest/v3/endringssett", set, headers)).body[0].src).pathname;
  await call(`POST ${path}/start`);
  return path;
}

export const POSTGRES = process.env.VEGLAS_TEST_POSTGRES;
export const postgresProgram = (name, words, options) => run(join(process.env.VEGLAS_TEST_PG_PROGRAMS, name), words, options);

/** The address of a new, empty database. */
export async function database() {
  const name = `test_${crypto.randomUUID().replaceAll("-", "")}`;
  const { code, err } = await postgresProgram("psql", [`${POSTGRES}/postgres`, "-c", `CREATE DATABASE ${name}`]);
  if (code !== 0) throw new Error(err);
  return `${POSTGRES}/${name}`;
}

/** Stops PostgreSQL as a crash would, and starts it again. */
export async function crashPostgres() {
  const [program, ...words] = process.env.VEGLAS_TEST_PG_CONTROL.split("\n");
  const { code } = await run(program, [...words, "restart", "--mode=immediate", "--wait"], { cwd: tmpdir(), stdio: "ignore" });
  if (code !== 0) throw new Error("PostgreSQL did not restart");
}
