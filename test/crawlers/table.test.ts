import { expect, it } from "vitest";
import { DOCUMENTED } from "../../src/crawlers/documented.js";
import { AI_LISTING } from "../../src/crawlers/listed-ai.js";
import { OTHER_LISTING } from "../../src/crawlers/listed-other.js";
import { crawlerPurposes, crawlers, findCrawler } from "../../src/entries/crawlers.js";
import { hasData, readCases } from "../support/outside-data.js";

const all = Object.values(crawlers);

it("lists each of over 200 crawlers once, and finds it by its token in any case", () => {
  const listed = [DOCUMENTED, ...Object.values(AI_LISTING), ...Object.values(OTHER_LISTING)].flatMap(
    Object.keys,
  );
  expect(new Set(listed.map((token) => token.toLowerCase())).size).toBe(listed.length);
  expect(all.length).toBeGreaterThan(200);
  for (const crawler of all) expect(findCrawler(crawler.token.toUpperCase())).toBe(crawler);
});

it("has crawlers for every purpose", () => {
  expect(new Set(all.flatMap(({ purposes }) => purposes))).toEqual(new Set(crawlerPurposes));
});

it.each([
  ["Mozilla/5.0 (compatible; YandexImages/3.0; +http://yandex.com/bots)", "YandexImages"],
  ["Mozilla/5.0 (compatible; AhrefsBot/7.0; +http://ahrefs.com/robot/)", "AhrefsBot"],
  ["Kangaroo Bot", "Kangaroo"],
  ["Spider", undefined],
  ["constructor", undefined],
  ["", undefined],
])("finds %j", (name, token) => {
  expect(findCrawler(name)?.token).toBe(token);
});

it("verifies adidxbot as it does bingbot", () => {
  const { reverseDns, ranges } = crawlers.bingbot;
  expect(crawlers.adidxbot).toMatchObject({ reverseDns, ranges });
});

it.runIf(hasData("crawlers"))("knows every name of the AI list, except those that would catch others", () => {
  expect(Object.keys(readCases("crawlers/ai-robots.json")).filter((name) => !findCrawler(name))).toEqual([
    "ChatGPT Agent",
    "Code",
    "OpenAI",
    "Operator",
    "Spider",
    "Terra Cotta",
  ]);
});

it.runIf(hasData("crawlers"))("credits a list only with names that it has", () => {
  const patterns = readCases("crawlers/well-known-bots.json").flatMap(({ pattern }) => pattern.accepted);
  const aiNames = Object.keys(readCases("crawlers/ai-robots.json")).map((name) => name.split(/[ /]/)[0]);
  const isListed = {
    "ai.robots.txt": (token) => aiNames.includes(token),
    "well-known-bots": (token) => patterns.some((pattern) => new RegExp(pattern, "i").test(`${token}/`)),
  };
  expect(
    all.filter(({ token, evidence }) => isListed[evidence]?.(token) === false).map(({ token }) => token),
  ).toEqual([]);
});
