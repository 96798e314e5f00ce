// `cargo xtask bench [NAME...]` builds what is needed and runs this.
const ALL = ["module", "server", "panel", "pages", "contents", "map", "growth", "lists"];

const asked = process.argv.slice(2);
for (const name of asked.length ? asked : ALL) {
  if (!ALL.includes(name)) throw new Error(`no benchmark is called ${name}; there are ${ALL.join(", ")}`);
  await (await import(`./${name}.js`)).default();
}
