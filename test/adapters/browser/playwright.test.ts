import { afterAll, expect, it, onTestFinished } from "vitest";
import { obeyRobots } from "../../../src/entries/playwright.js";
import { chromiumOptions, launchChromium } from "../../browser/chromium.js";
import { localClient } from "../../support/clients.js";
import { browserExamples, runExample } from "../../support/doc-examples.js";
import { mistake } from "../../support/errors.js";
import { answer, html, redirect, stall, startSite } from "../../support/sites.js";

const RULES = "User-agent: *\nDisallow: /private";
const browser = await launchChromium();
afterAll(() => browser.close());

async function newContext() {
  const context = await browser.newContext();
  onTestFinished(() => context.close());
  return context;
}

async function politePage(options) {
  const refusals = [];
  const context = await obeyRobots(await newContext(), localClient(options), {
    onRefusal: (error) => refusals.push(error),
  });
  return { page: await context.newPage(), refusals };
}

const navigations = (site) => site.pages().filter(({ path }) => path !== "/favicon.ico");
const pathsOf = (site) => navigations(site).map(({ path }) => path);

it("paces each hop under the client's name, keeps cookies, and never requests a disallowed one", async () => {
  const other = await startSite({ "/robots.txt": RULES });
  const site = await startSite({
    "/a": answer(302, "", { location: "/b", "set-cookie": "a=1" }),
    "/b": redirect("/c", 307),
    "/trap": redirect(other.url("/private")),
  });
  const { page, refusals } = await politePage({ minDelayMs: 150 });
  expect((await page.goto(site.url("/a"))).url()).toBe(site.url("/c"));
  await expect(page.goto(site.url("/trap"))).rejects.toThrow("ERR_BLOCKED_BY_CLIENT");
  const sent = navigations(site);
  expect([pathsOf(site), other.pages()]).toEqual([["/a", "/b", "/c", "/trap"], []]);
  expect(Math.min(...sent.slice(1).map(({ at }, index) => at - sent[index].at))).toBeGreaterThan(145);
  expect(sent[2].headers).toMatchObject({ "user-agent": "ExampleBot", cookie: "a=1" });
  expect(refusals).toMatchObject([{ code: "disallowed", url: other.url("/private"), rule: { line: 2 } }]);
});

it.each([
  ["a script", "<script>location = '/trap'</script>"],
  ["a meta refresh", "<meta http-equiv=refresh content='0;url=/trap'>"],
  ["a popup", "<script>open('/trap')</script>"],
  ["a form", "<form method=post action=/trap></form><script>document.forms[0].submit()</script>"],
])("stops a navigation by %s", async (_, body) => {
  const site = await startSite({ "/robots.txt": RULES, "/": html(body), "/trap": redirect("/private") });
  const { page, refusals } = await politePage();
  await page.goto(site.url(), { waitUntil: "commit" });
  await expect.poll(() => refusals.length, { timeout: 10_000 }).toBe(1);
  expect(pathsOf(site)).toEqual(["/", "/trap"]);
});

it("checks iframes, and leaves the browser's other contexts alone", async () => {
  const frames = "<iframe src=/trap></iframe><iframe src=/open></iframe>";
  const routes = () => ({ "/robots.txt": RULES, "/": html(frames), "/trap": redirect("/private") });
  const [site, free] = [await startSite(routes()), await startSite(routes())];
  const { page } = await politePage();
  await page.goto(site.url());
  await (await (await newContext()).newPage()).goto(free.url());
  await page.reload();
  expect(pathsOf(site).sort()).toEqual(["/", "/", "/open", "/open", "/trap", "/trap"]);
  expect([pathsOf(free).sort(), free.paths().includes("/robots.txt")]).toEqual([
    ["/", "/open", "/private", "/trap"],
    false,
  ]);
});

it("lets no service worker fetch a disallowed page", async () => {
  const worker = "onfetch = (event) => event.respondWith(fetch(event.request))";
  const site = await startSite({
    "/robots.txt": RULES,
    "/worker.js": answer(200, worker, { "content-type": "text/javascript" }),
  });
  const { page } = await politePage();
  await page.goto(site.url());
  await page.evaluate(() => {
    const { serviceWorker } = navigator;
    return serviceWorker.register("/worker.js").then(
      () => serviceWorker.ready,
      () => {},
    );
  });
  await page.goto(site.url("/private")).catch(() => {});
  expect(site.paths()).not.toContain("/private");
});

it("learns from Retry-After, and frees the turn of a page that closes", async () => {
  const site = await startSite({ "/stall": stall, "/busy": answer(429, "busy", { "retry-after": "600" }) });
  const { page, refusals } = await politePage({ maxConnections: 1, maxWaitMs: 3000 });
  const doomed = await page.context().newPage();
  await expect(doomed.goto(site.url("/stall"), { timeout: 500 })).rejects.toThrow("Timeout");
  await doomed.close();
  expect((await page.goto(site.url("/busy"))).status()).toBe(429);
  await expect(page.goto(site.url())).rejects.toThrow("ERR_BLOCKED_BY_CLIENT");
  expect([refusals[0].code, refusals[0].retryAt > Date.now() + 590_000]).toEqual(["retry-later", true]);
});

it("shows no page that refuses the client's purpose", async () => {
  const site = await startSite({
    "/meta": html("<meta name=robots content=noai>"),
    "/header": html("", { "tdm-reservation": "1" }),
  });
  const { page, refusals } = await politePage({ purpose: "training" });
  await page.goto(site.url());
  expect(await page.textContent("body")).toBe("page");
  for (const path of ["/meta", "/header"])
    await expect((await page.context().newPage()).goto(site.url(path))).rejects.toThrow(
      "ERR_BLOCKED_BY_CLIENT",
    );
  expect(refusals.map(({ reason }) => reason)).toEqual(["usage-refused", "usage-refused"]);
});

it("refuses another browser, a page, and a second call", async () => {
  const firefox = { newCDPSession() {}, browser: () => ({ browserType: () => ({ name: () => "firefox" }) }) };
  const { page } = await politePage();
  for (const [context, cause] of [
    [firefox, "firefox"],
    [page, "BrowserContext"],
    [page.context(), "once"],
  ])
    await expect(obeyRobots(context, localClient())).rejects.toThrow(mistake("invalid-argument", cause));
});

it.each(browserExamples())("example %# in $page runs as shown", ({ code }) =>
  runExample(code.replace("chromium.launch()", `chromium.launch(${JSON.stringify(chromiumOptions())})`)),
);
