import { spawnSync } from "node:child_process";
import { closeSync, mkdtempSync, openSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseRobotsTxt } from "robots-policy";
import { generateFile, generateUrls, randomSource } from "./corpus.js";
import { figure, race, table } from "./measure.js";

const CLI = join(import.meta.dirname, "../../dist/cli.js");
const REPORT_MEMORY = 'data:text/javascript,process.on("exit",()=>console.error(process.memoryUsage.rss()))';

export default function run() {
  const random = randomSource(7);
  const folder = mkdtempSync(join(tmpdir(), "robots-policy-"));
  const text = generateFile(random, 40);
  writeFileSync(join(folder, "robots.txt"), text);
  const urls = Array.from({ length: 10_000 }, () => generateUrls(random, text)).flat();
  for (const count of [1, 100_000, 1_000_000])
    writeFileSync(join(folder, `${count}`), urls.slice(0, count).join("\n"));
  const memory = {};
  const command =
    (count, ...flags) =>
    () => {
      const input = openSync(join(folder, `${count}`));
      const args = ["--import", REPORT_MEMORY, CLI, "check", "robots.txt", "--agent", "YouBot", ...flags];
      memory[count] = Number(
        spawnSync(process.execPath, args, { cwd: folder, stdio: [input, "ignore", "pipe"] }).stderr,
      );
      closeSync(input);
    };
  const rules = parseRobotsTxt(text).forAgent("YouBot");
  const times = race(
    {
      startUp: command(1),
      tenth: command(100_000),
      text: command(1_000_000),
      json: command(1_000_000, "--json"),
      library: () => urls.reduce((sum, url) => sum + rules.explain(url).allowed, 0),
    },
    3,
  );
  rmSync(folder, { recursive: true });
  const row = (name, ms) => [name, `${figure(ms)} ms`, `${figure((ms - times.startUp) / times.library)}x`];
  table(
    "`check` on a million URLs from standard input",
    ["Run", "Time", "Less start-up, against `explain` alone"],
    [
      row("Text", times.text),
      row("JSON", times.json),
      ["Start-up", `${figure(times.startUp)} ms`, ""],
      [
        "Resident memory, 100,000 and 1,000,000 URLs",
        `${figure(memory[100_000] / 1e6)} and ${figure(memory[1_000_000] / 1e6)} MB`,
        "",
      ],
    ],
  );
}
