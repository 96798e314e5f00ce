// A filtered page of change sets, as the store grows. Filling it takes minutes.
import { strictEqual } from "node:assert";
import { road } from "./data.js";
import { elapsed, ms, printTable, repeat, SEED } from "./measure.js";
import { inParallel, withService } from "./service.js";

const SIZES = [5000, 500_000];

export default function lists() {
  return withService(undefined, async ({ call, submit }) => {
    const data = road(SEED, { sequences: 1_000_000 });
    const [times, marks] = [[], []];
    for (const [nth, size] of SIZES.entries()) {
      // Dry runs, so that only the sets pile up.
      const before = Date.now();
      const fill = (count) => inParallel(64, count, (nth) => submit(data.changeSet(1), { "x-client": `client-${nth % 20}`, "x-nvdb-dryrun": "true" }));
      await fill(size - (SIZES[nth - 1] ?? 0) - 2000);
      marks.push(Date.now());
      await fill(2000);
      const [middle, quarter] = [(before + Date.now()) / 2, (Date.now() - before) / 4].map(Math.round);
      const page = (filter) =>
        repeat(101, () => elapsed(async () => strictEqual((await call("GET", `/rest/v3/endringssett?antall=25&${filter}`)).text.match(/"fremdrift"/g).length, 25)));
      times.push([await page("status=UTFØRT&klient=client-7"), await page(`klient=client-7&fraEpochMs=${marks.at(-1)}`), await page("fraEpochMs=1"), await page(`fraEpochMs=${middle - quarter}&tilEpochMs=${middle + quarter}`)]);
    }
    const row = (job, nth) => [job, ...times.map((time) => ms(time[nth])), `${(times[1][nth] / times[0][nth]).toFixed(1)}×`, "within 2×"];
    printTable(["A page of 25 change sets", ...SIZES.map((size) => `${size.toLocaleString("en")} stored`), "Growth", "Goal"], ["By progress and client", "By client and a recent period", "By a period that holds them all", "By a period that holds half"].map(row));
  });
}
