// npm run test:browser [-- FOLDER_FOR_SCREENSHOTS]
import { deepEqual, equal, match, ok } from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { buildSync } from "esbuild";
import * as library from "robots-policy";
import { ROOT } from "../package/packed.js";
import { launchChromium } from "./chromium.js";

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

async function checkTester(browser, url, folder) {
  const page = await browser.newPage({ viewport: { width: 1200, height: 1085 } });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  const texts = (selector) => page.locator(selector).allTextContents();
  await page.goto(url);
  deepEqual(await texts("#verdicts tr:nth-child(2) strong"), ["allowed", "allowed", "disallowed"]);
  equal(await page.locator("#marks div").count(), 3);
  match((await texts("#findings")).join(), /error line 6: .*"\/private\/"/);
  match((await texts("#reasons")).join(), /nofollow in the X-Robots-Tag header/);
  if (folder) await page.screenshot({ path: join(folder, "tester.png") });

  await page.setViewportSize({ width: 360, height: 740 });
  if (folder) await page.screenshot({ path: join(folder, "tester-phone.png"), fullPage: true });

  // By keyboard alone: agent, file, URLs, then the first deciding line, which Enter selects in the file.
  for (const key of ["Tab", "Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await page.keyboard.type("Disallow: /private");
  deepEqual(await texts("#verdicts td:nth-child(2) strong"), [
    "allowed",
    "allowed",
    "disallowed",
    "disallowed",
  ]);

  const markup = `<img/src=x/onerror=document.title='run'>${"long".repeat(50)}`;
  for (const id of ["robots", "urls", "headers", "page-url"])
    await page.fill(`#${id}`, id === "robots" ? `${markup}: 1` : markup);
  await page.fill("#html", `<meta name=robots content="${markup}">`);
  await page.fill("#agent", "");
  deepEqual([await page.locator("img").count(), await texts("#verdicts th"), errors], [0, [markup], []]);
  ok(await page.evaluate("document.documentElement.scrollWidth <= 360"), "the page fits a phone");
  console.log("The tester works by keyboard and at phone width, and keeps pasted text as text.");
}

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
