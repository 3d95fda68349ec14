// npm run test:browser [-- FOLDER_FOR_SCREENSHOTS]
import { equal, match } from "node:assert/strict";
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { buildSync } from "esbuild";
import { ROOT } from "../package/packed.js";
import { launchChromium } from "./chromium.js";
import { checkTester } from "./tester.js";

const HTML = `<!doctype html><META NAME=Robots CONTENT="noarchive, max-snippet:5"><!-- <meta name=robots content=nofollow> -->
  <template><meta name=robots content=nosnippet></template><p><meta name=examplebot content="unavailable_after: 5 Mar 2027 10:00">`;

/** Runs in Node and in the page. */
function answers(api, html, tags) {
  const robots = api.parseRobotsTxt(
    new TextEncoder().encode("User-agent: *\nDisallow: /é\nContent-Signal: ai-train=no"),
  );
  const headers = new Headers([
    ["X-Robots-Tag", "otherbot: nofollow"],
    ["X-Robots-Tag", "noindex"],
  ]);
  const meta = tags ? api.parseMetaTags(tags, "ExampleBot") : api.parseMetaRobots(html, "ExampleBot");
  return JSON.stringify(
    ["/a", "/%c3%a9"].map((url) => api.decide({ url, agent: "ExampleBot", robots, meta, headers, now: 0 })),
  );
}

async function checkBundle(browser) {
  const stdin = { contents: 'export * from "robots-policy"', resolveDir: ROOT };
  const [{ text }] = buildSync({
    stdin,
    bundle: true,
    minify: true,
    globalName: "api",
    write: false,
    logLevel: "error",
  }).outputFiles;
  const page = await browser.newPage({ timezoneId: "Asia/Tokyo" });
  await page.setContent(HTML);
  await page.addScriptTag({ content: text });
  const expected = answers(library, HTML);
  match(expected, /"listing":"none","follow":true,"archive":false/);
  equal(await page.evaluate(`(${answers})(api, ${JSON.stringify(HTML)})`), expected);
  equal(await page.evaluate(`(${answers})(api, "", document.querySelectorAll("meta"))`), expected);
  console.log("The bundle answers in Chromium as in Node, on a real document and real Headers.");
}

/** The tester is checked against the package's own declarations, which the first command writes. */
function checkTypes() {
  for (const command of ["npm run --silent build", "npx tsc --project examples/tester"])
    execSync(command, { cwd: ROOT, stdio: "inherit" });
  console.log("The tester's types are sound.");
}

checkTypes();
const library = await import("robots-policy");
const server = spawn(process.execPath, ["examples/tester/serve.js", "0"], {
  cwd: ROOT,
  stdio: ["ignore", "pipe", "inherit"],
});
const browser = await launchChromium().catch((error) => server.kill() && Promise.reject(error));
try {
  await checkBundle(browser);
  const [line] = await once(server.stdout, "data", { signal: AbortSignal.timeout(60_000) });
  await checkTester(browser, /http\S+/.exec(line)[0], process.argv[2]);
} finally {
  server.kill();
  await browser.close();
}
