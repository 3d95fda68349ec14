import { deepEqual, doesNotMatch, equal, match, ok } from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { fill } from "../support/hostile.js";
import { runNode } from "../support/run.ts";
import { TesterPage } from "./tester-page.js";

const U = "User-agent: *\n";
const PHONE = { width: 360, height: 740 };
const HEADLINE = "#answer h2";
const VIEWS = ["check", "audit", "page", "compare", "write"];

/** Each check gets a new tab that shows the example, and a way to open a link in another browser. */
const CHECKS = {
  async "leads with one answer, and shows other modes only where they differ"(tester) {
    equal(await tester.text(HEADLINE), "Googlebot may fetch 2 of these 4 URLs.");
    match(await tester.text("#answer .lead"), /obeys the "\*" group.*google mode/);
    equal((await tester.text("#answer")).match(/in legacy mode/g).length, 2);
    match(await tester.text("#answer"), /first rule that matches/);
    await tester.fill("urls", "/cart/1");
    equal(await tester.text(HEADLINE), "Googlebot may not fetch /cart/1");
    doesNotMatch(await tester.text("#answer"), /legacy|rfc9309/);
  },

  async "keeps the work over a reload, Back and a link"(tester, { url, openElsewhere }) {
    const { page } = tester;
    const expectWork = async (shown, path) => {
      await shown.settle();
      equal(await shown.editorText("robots"), `${U}Disallow: /mine`);
      equal(await shown.text(HEADLINE), `Googlebot may not fetch ${path}`);
    };
    await tester.paste("robots", `${U}Disallow: /mine`);
    // No pause follows this edit, so the address does not hold it yet.
    await page.fill("[name=urls]", "/mine/é");
    await page.reload();
    await expectWork(tester, "/mine/é");
    await page.goto(`${url}style.css`);
    await page.goBack();
    await expectWork(tester, "/mine/é");
    await tester.press("Copy link");
    await tester.waitForNotice("copied");
    const link = await page.evaluate("navigator.clipboard.readText()");
    await expectWork(await openElsewhere(link), "/mine/é");
    match(await (await openElsewhere(link.slice(0, -20))).text("#notice"), /damaged/);
    await tester.press("Clear");
    equal(await page.inputValue("[name=urls]"), "");
    await page.goBack();
    await page.locator("#robots", { hasText: "/mine" }).waitFor();
    await expectWork(tester, "/mine/é");
  },

  async "says when the work is too long for a link, and still keeps it"(tester, { openElsewhere }) {
    await tester.paste(
      "robots",
      fill(100_000, () => `Disallow: /${randomUUID()}`, `${U}Disallow: /$\n`),
    );
    await tester.waitForNotice("too long for a link");
    match(await (await openElsewhere(tester.page.url())).text("#notice"), /too long to fit/);
    await tester.page.reload();
    await tester.settle();
    equal(await tester.text(HEADLINE), "Googlebot may not fetch /");
  },

  async "agrees with the crawlers command in every view"(tester) {
    const file = `${U}Disallow: /x\nUser-agent: Googlebot\nDisallowed: /y\nDisallow: /z`;
    await tester.paste("robots", file);
    for (const path of ["/x", "/y", "/z"]) {
      const rows = JSON.parse(
        (await runNode(["dist/cli.js", "crawlers", "-", path, "--json"], { input: file })).stdout,
      );
      for (const [view, field] of [
        ["check", "urls"],
        ["page", "pageUrl"],
      ]) {
        await tester.choose("view", view);
        await tester.fill(field, path);
        for (const name of ["Googlebot", "Googlebot-Image", "AdsBot-Google", "Applebot"]) {
          await tester.fill("agent", name);
          const { allowed } = rows.find(({ token }) => token === name);
          match(await tester.text(HEADLINE), new RegExp(`^${name} may ${allowed ? "" : "not "}fetch`));
        }
      }
      await tester.choose("view", "audit");
      await tester.fill("auditUrl", path);
      equal(
        await tester.text(HEADLINE),
        `${rows.filter(({ allowed }) => allowed).length} of ${rows.length} known crawlers may fetch ${path}`,
      );
    }
    await tester.choose("purpose", "ads");
    match(await tester.text("#answer summary"), /^Advertising: \d+ of \d+ allowed$/);
  },

  async "lists every restriction of a page, and points out slips"(tester) {
    await tester.choose("view", "page");
    await tester.paste(
      "html",
      '<meta name=robots content="index, noimageindex, max-snippet:20, no-index"><meta name=robot content=none>',
    );
    await tester.fill(
      "headers",
      "HTTP/1.1 200 OK\nX-Robot-Tag: noindex\nX-Robots-Tag: notranslate, max-video-preview:0, noai",
    );
    match(await tester.text(HEADLINE), /with 5 restrictions/);
    deepEqual((await tester.text("#answer li.warning")).match(/(?<=mean ")[^"]+/g), [
      "X-Robots-Tag",
      "noindex",
      "robots",
    ]);
    equal(await tester.page.locator("#answer li.warning").count(), 3);
    await tester.fill("headers", "X-Robots-Tag: nosnippet");
    match(await tester.text("#answer li.disallowed"), /nosnippet.*\n.*noimageindex/);
  },

  async "reads URLs and names as they were meant, or gives a neutral hint"(tester) {
    await tester.paste("robots", `${U}Disallow: /\nUser-agent: Googlebot\nDisallow: /cart`);
    await tester.fill("agent", '"Googlebot"');
    await tester.fill(
      "urls",
      'www.example.com/shoes\nexample.com/cart\ncart.html\n"/shoes"\nmailto:a@example.com',
    );
    deepEqual(await tester.texts("#answer li strong"), [
      "Not checked",
      "Disallowed",
      "Disallowed",
      "Allowed",
      "Allowed",
    ]);
    for (const [name, hint] of [
      ["GTPBot", /mean "GPTBot"/],
      ["", /No crawler is named/],
      ["abot, bbot", /One crawler/],
    ]) {
      await tester.fill("agent", name);
      match(await tester.text("#answer .lead"), hint);
    }
  },

  async "never mixes the example with what is pasted"(tester) {
    await tester.choose("view", "page");
    await tester.paste("html", "<title>Mine</title>", { selectAll: false });
    equal(await tester.editorText("html"), "<title>Mine</title>");
    equal(await tester.text(HEADLINE), "Googlebot may fetch and list this page. Nothing restricts it.");
    deepEqual(
      [await tester.page.inputValue("[name=headers]"), await tester.text("#findings h2")],
      ["", "No mistakes were found."],
    );
    await tester.press("Clear");
    await tester.press("Show an example");
    match(await tester.text(HEADLINE), /3 restrictions/);
  },

  async "puts errors first, marks them apart from deciding lines, and applies a fix"(tester) {
    await tester.paste(
      "robots",
      `${U}Disallow: /a\n${"Colour: red\n".repeat(210)}Disallow: www.example.com/b`,
    );
    await tester.fill("urls", "/a\n/b");
    equal(await tester.text("#findings h2"), "The file has 1 error and 210 warnings.");
    match((await tester.texts("#findings li"))[0], /^Error.*line 213/);
    await tester.press("line 2, Disallow: /a");
    await tester.page.locator("#robots .deciding", { hasText: "Disallow: /a" }).waitFor();
    await tester.press("line 213");
    await tester.page.locator("#robots .cm-lintRange-error", { hasText: "example.com/b" }).waitFor();
    await tester.press("Change to Disallow: /b");
    equal(await tester.text(HEADLINE), "Googlebot may fetch 0 of these 2 URLs.");
  },

  async "writes a file, and compares it with the old one"(tester) {
    await tester.paste("robots", `${U}Disallow: /old`);
    await tester.choose("view", "write");
    await tester.fill("disallow", "cart");
    match(await tester.text("#answer"), /cannot be written.*"cart"/);
    await tester.fill("disallow", "/cart");
    await tester.choose("block", "ai-training");
    const { stdout } = await runNode([
      "dist/cli.js",
      "write",
      "--block",
      "ai-training",
      "--disallow",
      "/cart",
    ]);
    equal(await tester.page.inputValue("#written-text"), stdout);
    await tester.press("Put it in the editor");
    match(await tester.text("#answer li.disallowed"), /\/cart for crawlers with no group.*\/ for GPTBot/s);
    match(await tester.text("#answer li.allowed"), /^Allowed\/old for crawlers/);
  },

  async "shows a deciding line at phone width, in a file with long lines"(tester) {
    const { page } = tester;
    await page.setViewportSize(PHONE);
    await tester.paste(
      "robots",
      `${U}Disallow: /\n${`# ${"long".repeat(200)}\n`.repeat(20)}# ${"end".repeat(200)}`,
    );
    await tester.press("line 2, Disallow: /");
    await page.waitForFunction(() => {
      const line = document.querySelector("#robots .deciding");
      const box = line?.getBoundingClientRect();
      return line?.contains(document.elementFromPoint(box.left + 8, box.top + 8));
    });
  },

  async "works by keyboard alone"(tester) {
    const { keyboard } = tester.page;
    const tabTo = async (selector) => {
      for (let presses = 0; !(await tester.page.locator(`${selector}:focus`).count()); presses++) {
        ok(presses < 20, `Tab reaches ${selector}`);
        await keyboard.press("Tab");
      }
    };
    await tabTo("#answer button");
    await keyboard.press("Enter");
    await keyboard.type("Disallow: /");
    await tester.settle();
    equal(await tester.text(HEADLINE), "Googlebot may not fetch /");
    await tabTo("[name=view]");
    await keyboard.press("ArrowRight");
    await tester.settle();
    match(await tester.text(HEADLINE), /known crawlers/);
  },

  async "keeps markup as text, from a link too, and fits a phone with doubled text"(
    tester,
    { openElsewhere },
  ) {
    const markup = `/<img/src=x/onerror=document.title='run'>${"long".repeat(50)}`;
    await tester.paste("robots", `${U}Disallow: ${markup}\n${markup}: 1`);
    for (const [view, fields] of Object.entries({
      audit: ["auditUrl"],
      page: ["pageUrl", "headers"],
      write: ["disallow"],
      check: ["agent", "urls"],
    })) {
      await tester.choose("view", view);
      for (const field of fields) await tester.fill(field, markup);
    }
    await tester.press("Copy link");
    await tester.waitForNotice("copied");
    const other = await openElsewhere(tester.page.url());
    ok((await other.text("#answer li p")).includes(markup));
    await other.page.setViewportSize(PHONE);
    await other.page.addStyleTag({ content: ":root { font-size: 200% }" });
    for (const view of VIEWS) {
      await other.choose("view", view);
      equal(await other.page.locator("img[src=x]").count(), 0);
      ok(await other.page.evaluate(`document.documentElement.scrollWidth <= ${PHONE.width}`), `${view} fits`);
    }
  },

  async "leaves a large file to the worker while keys are pressed"(tester) {
    const { page } = tester;
    await tester.paste(
      "robots",
      fill(850_000, (n) => `Disallow: /section/${n}/*.html`),
    );
    await tester.fill("urls", Array.from({ length: 200 }, (_, n) => `/section/${n}/a.html`).join("\n"));
    await page.locator("#robots .cm-content").focus();
    await page.evaluate(() => {
      window.keyTimes = [];
      addEventListener(
        "keydown",
        ({ timeStamp }) =>
          requestAnimationFrame(() => setTimeout(() => window.keyTimes.push(performance.now() - timeStamp))),
        true,
      );
    });
    // Quick keys, and then keys slow enough for answers to arrive between them.
    await page.keyboard.type("Allow: /sec", { delay: 40 });
    await page.keyboard.type("tion/1/a.html", { delay: 260 });
    await tester.settle();
    equal(await tester.text(HEADLINE), "Googlebot may fetch 0 of these 200 URLs.");
    await tester.choose("mode", "rfc9309");
    equal(await tester.text(HEADLINE), "Googlebot may fetch 1 of these 200 URLs.");
    equal(page.workers().length, 1);
    const times = (await page.evaluate("window.keyTimes")).sort((a, b) => a - b);
    console.log(
      `  key to frame, 850 kB and 200 URLs: median ${times[times.length >> 1].toFixed(0)} ms, worst ${times.at(-1).toFixed(0)} ms`,
    );
  },
};

async function takeScreenshots(tester, folder) {
  const { page } = tester;
  for (const view of VIEWS) {
    await tester.choose("view", view);
    await page.screenshot({ path: join(folder, `tester-${view}.png`), fullPage: true });
  }
  await tester.choose("view", "check");
  await page.setViewportSize(PHONE);
  await page.emulateMedia({ colorScheme: "dark" });
  await page.screenshot({ path: join(folder, "tester-phone.png"), fullPage: true });
}

export async function checkTester(browser, url, folder) {
  const errors = [];
  async function openElsewhere(address) {
    const permissions = ["clipboard-read", "clipboard-write"];
    const page = await browser.newPage({ viewport: { width: 1200, height: 800 }, permissions });
    page.setDefaultTimeout(15_000);
    page.on("pageerror", (error) => errors.push(error.message));
    const tester = new TesterPage(page);
    await tester.open(address);
    return tester;
  }
  if (folder) await takeScreenshots(await openElsewhere(url), folder);
  for (const [name, check] of Object.entries(CHECKS)) {
    await check(await openElsewhere(url), { url, openElsewhere });
    deepEqual(errors, []);
    await Promise.all(browser.contexts().map((context) => context.close()));
    console.log(`The tester ${name}.`);
  }
}
