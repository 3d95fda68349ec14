// npm run bench -- [suite…] [--robots FOLDER] [--pages FOLDER] [--sitemaps FOLDER]
import { execFileSync } from "node:child_process";
import { cpus } from "node:os";
import { parseArgs } from "node:util";

const SUITES = [
  "robots",
  "chromium",
  "hostile",
  "pages",
  "sitemap",
  "crawl",
  "client",
  "redis",
  "verify",
  "cli",
  "authoring",
  "interfaces",
];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { robots: { type: "string" }, pages: { type: "string" }, sitemaps: { type: "string" } },
});
const unknown = positionals.find((name) => !SUITES.includes(name));
if (unknown) {
  console.error(
    `No suite "${unknown}". Suites: ${SUITES.join(", ")}. Give a corpus with --robots, --pages or --sitemaps.`,
  );
  process.exit(2);
}

if (positionals.length === 1) {
  await (await import(`./${positionals[0]}.js`)).default(values);
} else {
  console.log(`Node ${process.version}, ${process.arch}, ${cpus().length} cores`);
  const flags = Object.entries(values).flatMap(([name, folder]) => [`--${name}`, folder]);
  // A process each, so that one suite's garbage and compiled code do not colour the next.
  for (const suite of positionals.length > 0 ? positionals : SUITES) {
    execFileSync(process.execPath, [...process.execArgv, process.argv[1], suite, ...flags], {
      stdio: "inherit",
    });
  }
}
