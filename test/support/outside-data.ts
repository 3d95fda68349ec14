import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";

/** Third-party test sets, which are not part of this repository. See docs/architecture.md. */
export const DATA = resolve(
  process.env.ROBOTS_POLICY_DATA ?? join(import.meta.dirname, "../../../shared/data"),
);
export const DATA_SETS = [
  "google-conformance.json",
  "robots-checks.jsonl",
  "robots",
  "robots-2025",
  "crawlers",
  "sitemaps",
  "reported-cases.json",
  "pages",
  "web-bot-auth",
];

export const hasData = (name) => existsSync(join(DATA, name));
export const readData = (...names) => readFileSync(join(DATA, ...names));
export const listData = (name) => readdirSync(join(DATA, name));
export const readCases = (name) => (hasData(name) ? JSON.parse(readData(name).toString()) : []);
