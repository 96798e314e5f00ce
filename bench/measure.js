import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { chromiumOptions } from "../tests/support/browser.js";
import { folder } from "../tests/support/command.js";

/** Set VEGLAS_SEED to measure on other inputs. */
export const SEED = Number(process.env.VEGLAS_SEED ?? 1);

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** The median of what `measure` returns. */
export async function repeat(times, measure) {
  const results = [];
  for (let nth = 0; nth < times; nth++) results.push(await measure(nth));
  return median(results);
}

export const ms = (value) => `${value >= 100 ? Math.round(value).toLocaleString("en") : Number(value.toPrecision(2))} ms`;

export function printTable(headings, rows) {
  for (const row of [headings, headings.map(() => "---"), ...rows]) console.log(`| ${row.join(" | ")} |`);
  console.log();
}

export async function elapsed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function printRaces(title, races) {
  const row = ({ job, ours, peer, theirs, goal }) => [job, ms(ours), `${ms(theirs)} (${peer})`, `${(theirs / ours).toFixed(1)}×`, goal];
  printTable([title, "Veglås", "Best peer", "Faster by", "Goal"], races.map(row));
}

export function printGrowth(headings, usual, large, show = ({ time }) => ms(time)) {
  const row = (job) => [job, show(usual[job]), show(large[job]), `${(large[job].time / usual[job].time).toFixed(1)}×`];
  printTable([...headings, "Growth in time"], Object.keys(usual).map(row));
}

export async function withChromium(use) {
  const browser = await chromium.launch({ ...chromiumOptions, args: [...chromiumOptions.args, "--js-flags=--expose-gc"] });
  try {
    return await use(browser);
  } finally {
    await browser.close();
  }
}

export function saved(name, value) {
  const path = join(folder(), name);
  writeFileSync(path, JSON.stringify(value));
  return path;
}
