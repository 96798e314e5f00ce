import { tmpdir } from "node:os";
import { join } from "node:path";

export const chromiumOptions = {
  executablePath: process.env.VEGLAS_CHROMIUM,
  // Nothing but this machine can be reached, whatever a page or the browser tries.
  args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"],
};

/** Playwright hears of no download from an ordinary Firefox, so each worker's goes to a folder. */
export const firefoxDownloads = join(tmpdir(), `veglas-downloads-${process.pid}`);
