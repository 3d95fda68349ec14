import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";

import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { launchChromium } from "../browser/chromium.js";
import { generateFile, generatePage, generateSitemap, randomSource } from "./corpus.js";
import { SIZES, timeEveryFunction } from "./every-function.js";
import { figure, race, table } from "./measure.js";

const ROOT = join(import.meta.dirname, "../..");

function freshProcesses(folder) {
  const file = (name, text) => {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  };
  const commands = (rules) => {
    const random = randomSource(rules);
    const [robots, other] = ["a", "b"].map((name) => file(name + rules, generateFile(random, rules)));
    return {
      check: [robots, "/", "--agent", "a"],
      lint: [robots],
      crawlers: [robots],
      diff: [robots, other],
      write: ["--block", "ai-training"],
      page: [file(`page${rules}`, generatePage(random, rules * 10)), "--agent", "a"],
      sitemap: [file(`map${rules}`, generateSitemap(random, rules * 10))],
      verify: ["--ip", "68.67.112.106", "--user-agent", "YouBot"],
    };
  };
  const node =
    (...args) =>
    () => {
      const { status, stderr } = spawnSync(process.execPath, args, { cwd: ROOT, maxBuffer: 2 ** 28 });
      if (status !== 0 && status !== 1) throw new Error(`${args}: ${stderr}`);
    };
  const entries = Object.keys(JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")).exports).filter(
    (entry) => !entry.endsWith(".json"),
  );
  const times = race(
    {
      "An empty Node process": node("--input-type=module", "-e", "0"),
      ...Object.fromEntries(
        entries
          .map((entry) => `robots-policy${entry.slice(1)}`)
          .map((name) => [`Import \`${name}\``, node("--input-type=module", "-e", `import "${name}"`)]),
      ),
      ...Object.fromEntries(
        [40, 400].flatMap((rules) =>
          Object.entries(commands(rules)).map(([name, args]) => [
            `\`${name}\`, size ${rules}`,
            node("dist/cli.js", name, ...args),
          ]),
        ),
      ),
    },
    5,
  );
  const [empty] = Object.values(times);
  table(
    "Fresh processes",
    ["Run", "Time", "Against an empty one"],
    Object.entries(times).map(([name, ms]) => [name, `${figure(ms)} ms`, `${figure(ms / empty)}x`]),
  );
}

async function inChromium() {
  const { outputFiles } = buildSync({
    entryPoints: [join(import.meta.dirname, "every-function.js")],
    bundle: true,
    minify: true,
    globalName: "bench",
    write: false,
    logLevel: "error",
  });
  const browser = await launchChromium();
  const page = await browser.newPage();
  await page.addScriptTag({ content: outputFiles[0].text });
  return page.evaluate("bench.timeEveryFunction()").finally(() => browser.close());
}

export default async function run() {
  const [node, chromium] = [await timeEveryFunction(), await inChromium()];
  table(
    "Every pure function, in µs a call: Node (Chromium)",
    ["Work", ...SIZES.map((rules) => `Size ${rules}`)],
    Object.entries(node).map(([name, times]) => [
      name,
      ...times.map((time, at) => `${figure(time)} (${figure(chromium[name][at])})`),
    ]),
  );
  const folder = mkdtempSync(join(tmpdir(), "robots-policy-"));
  freshProcesses(folder);
  rmSync(folder, { recursive: true });
}
