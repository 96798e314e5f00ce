import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

export const root = join(import.meta.dirname, "..", "..");

export const STRICT_POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm", ".svg": "image/svg+xml" };

/** Starts an HTTP server on a free loopback port. */
export async function listen(handle) {
  const server = createServer(handle);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => server.close().closeAllConnections();
  return { origin: `http://127.0.0.1:${server.address().port}`, close };
}

/** Serves a folder under a sub-path, with a strict content security policy. */
export async function host(folder, headers = { "content-security-policy": STRICT_POLICY }) {
  const server = await listen(async (request, response) => {
    const path = new URL(request.url, "http://host").pathname.replace(/^\/some\/path/, folder).replace(/\/$/, "/index.html");
    const body = path.startsWith(folder) && (await readFile(path).catch(() => null));
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "application/octet-stream", ...headers });
    response.end(body || "");
  });
  return { ...server, url: `${server.origin}/some/path/` };
}
