import { expect, it } from "vitest";
import { productToken } from "../src/entries/index.js";

import { hasData, readCases } from "./support/outside-data.js";

it.runIf(hasData("crawlers"))("finds a name of its own in at least 97% of real crawlers' headers", () => {
  const headers = readCases("crawlers/user-agents.json").flatMap(({ instances }) => instances);
  const nameless = headers.filter((header) =>
    /^(?:|(?:ro)?bot|(?:web)?crawler|spider|web|the|http)$/i.test(productToken(header) ?? ""),
  );
  expect([headers.length, nameless.length / headers.length <= 0.03]).toEqual([1049, true]);
});

const WEBKIT = "AppleWebKit/537.36 (KHTML, like Gecko)";

it.each([
  ["YouBot", "YouBot"],
  [" archive.org_bot ", "archive.org_bot"],
  ["YottisBot/1.0 (+https://yottis.ru/bot)", "YottisBot"],
  ["YahooSeeker/M1A1-R2D2", "YahooSeeker"],
  ["ExampleBot/1.0 (compatible; Googlebot/2.1)", "ExampleBot"],
  ["Chrome-Lighthouse", "Chrome-Lighthouse"],
  [`Mozilla/5.0 ${WEBKIT}; compatible; ChatGPT-User/1.0; +https://openai.com/bot`, "ChatGPT-User"],
  [
    `Mozilla/5.0 (Linux; Android 6.0.1; Nexus 5X Build/MMB29P) ${WEBKIT} Chrome/120.0 Mobile Safari/537.36 (compatible; GoogleOther)`,
    "GoogleOther",
  ],
  [
    `Mozilla/5.0 (Macintosh) ${WEBKIT} Version/17.4 Safari/605.1.15 (Applebot/0.1; +http://www.apple.com/go/applebot)`,
    "Applebot",
  ],
  [
    `Mozilla/5.0 (X11; Linux x86_64; Storebot-Google/1.0) ${WEBKIT} Chrome/79.0 Safari/537.36`,
    "Storebot-Google",
  ],
  [`Mozilla/5.0 (X11) ${WEBKIT} Chrome/79.0 Safari/537.36 facebookexternalhit/1.1`, "facebookexternalhit"],
  ["Mozilla/5.0 (compatible; Yahoo! Slurp; http://help.yahoo.com/help/us/ysearch/slurp)", "Slurp"],
  ["Mozilla/5.0 (compatible; Yeti/1.1; +https://naver.me/spd; crawler@example.com)", "Yeti"],
  ["Mozilla/5.0 (compatible;PetalBot;+https://webmaster.petalsearch.com/site/petalbot)", "PetalBot"],
  ["Mozilla/5.0 (compatible; Acme/2.0; a friendly crawler)", "Acme"],
  ["Mozilla/5.0 Acme/2.0", "Acme"],
  ["Mozilla/4.0 (compatible; MSIE 6.0; Windows NT 5.1; ExampleBot)", "ExampleBot"],
  ["Mozilla/5.0 (compatible; MSIE 9.0; Windows NT 6.1; Trident/5.0)", undefined],
  [`Mozilla/5.0 (Windows NT 10.0; Win64; x64) ${WEBKIT} Chrome/142.0.0.0 Safari/537.36 Edg/142.0`, undefined],
  [
    `Mozilla/5.0 (Linux; Android 10; CUBOT_X30 Build/QP1A) ${WEBKIT} SamsungBrowser/23.0 Chrome/115.0 Mobile Safari/537.36`,
    undefined,
  ],
  ["Mozilla/5.0 (X11; Ubuntu; Linux x86_64; rv:133.0) Gecko/20100101 Firefox/133.0", undefined],
  ["Mozilla/5.0 (compatible; Seekport Crawler; http://seekport.com/)", "Seekport"],
  ["Mozilla/5.0 (Compatible; Acme Web Bot/1.0)", "Acme"],
  ["Mozilla/5.0 (Windows NT 10.0; acme.example bot) Gecko Firefox/1", "acme.example"],
  ["Mozilla/5.0 (compatible; Acme; robot; a friendly crawler)", "Acme"],
  ["Mozilla/5.0+(compatible;+AcmeBot;+http://acme.example/bot/)", "AcmeBot"],
  ["Mozilla/5.0 (acme/2.0; +https://acme.example)", "acme"],
  ["https://acme.example/bot Mozilla/5.0 (compatible; Acme/1)", "Acme"],
  [`Mozilla/5.0 (X11; Linux x86_64) ${WEBKIT} Chrome/62.0 Safari/537.36 Acme Monitor`, "Acme"],
  ...["ChromeBot", "Edgar", "Opus", "LinkBrowser"].map((name) => [
    `Mozilla/5.0 (compatible; ${name}/1.0)`,
    name,
  ]),
  ...["OPR/106.0 (Edition std-1)", "Brave/1.61", "Brave Chrome/80.0", "EdgA/120.0", "Vivaldi/6.5"].map(
    (tail) => [
      `Mozilla/5.0 (Linux; Android 14; SM-S918B) ${WEBKIT} Chrome/120.0 Mobile Safari/537.36 ${tail}`,
      undefined,
    ],
  ),
  [
    `Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) ${WEBKIT} FxiOS/124.0 Mobile/15E148 Safari/604.1`,
    undefined,
  ],
  ["Mozilla/5.0 (Windows NT 10.0; Trident/7.0; rv:11.0) like Gecko", undefined],
  ["Opera/9.80 (J2ME/MIDP; Opera Mini/9.80; U; en) Presto/2.5.25 Version/10.54", undefined],
  ["Mozilla", undefined],
  ["", undefined],
])("productToken(%s)", (header, name) => {
  expect(productToken(header)).toBe(name);
});
