export const chromiumOptions = {
  executablePath: process.env.VEGLAS_CHROMIUM,
  // Nothing but this machine can be reached, whatever a page or the browser tries.
  args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"],
};
