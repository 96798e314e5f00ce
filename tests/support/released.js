/** All that users can see of a store, without what changes as a waiting set is tried again. `calls` has one caller for each user. */
export async function everything(calls) {
  const seen = {};
  for (const [name, call] of Object.entries(calls)) {
    const get = async (path) => (await call(`GET ${path}`)).body;
    const sets = (await get("/rest/v3/endringssett")).endringssett.filter((set) => set.eksternRef !== "unreadable");
    const drafts = (await get("/documents")).documents;
    seen[name] = {
      preferences: await get("/preferences"),
      sets: await Promise.all(sets.map(async ({ id }) => ({
        ...(await get(`/rest/v3/endringssett/${id}`)),
        firstEvents: (await get(`/veglas/v1/change-sets/${id}/history`)).events.slice(0, 3),
      }))),
      ...(name === "admin" && {
        locks: await get("/rest/v1/lås"),
        objects: await get("/uberiket/api/v1/vegobjekter?ider=9001,9002,9003,9004,9005,9006&inkluder=alle"),
        drafts: await Promise.all(drafts.map(({ id }) => get(`/documents/${id}`))),
      }),
    };
  }
  return JSON.parse(JSON.stringify(seen, (key, value) => (["ressurser", "fremdriftOppdatert"].includes(key) ? undefined : value)));
}
