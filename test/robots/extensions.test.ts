import { expect, it } from "vitest";
import { parseRobotsTxt, readExtensions } from "../../src/entries/index.js";

const read = (lines, agent?) => readExtensions(parseRobotsTxt(`User-agent: *\n${lines}`), agent);

it.each([
  ["1/5", { requests: 1, seconds: 5 }],
  ["100/24H", { requests: 100, seconds: 86_400 }],
  ["1/m", { requests: 1, seconds: 60 }],
  ["1/0.25  2400  0100UTC", { requests: 1, seconds: 0.25, window: { from: 1440, to: 60 } }],
  [`1/${" ".repeat(100)}5`, undefined],
  ["10 / m", { requests: 10, seconds: 60 }],
  ["12/1.5d 2300-0130", { requests: 12, seconds: 129_600, window: { from: 1380, to: 90 } }],
  ...["0/5", "1/0", "1/", "5", "1/5x", "x1/5", "1/5 soon"].map((text) => [text, undefined]),
])("Request-rate: %s", (text, rate) => {
  expect(read(`Request-rate: ${text}`).requestRates).toStrictEqual(rate ? [{ ...rate, line: 2 }] : []);
});

it.each([
  ...["0600-0845", "06:00 - 08:45 UTC", "0600 0845"].map((text) => [text, [{ from: 360, to: 525, line: 2 }]]),
  ["0000-2400", [{ from: 0, to: 1440, line: 2 }]],
  ...["0660-0700", "2430-0100", "0100-2401", "6-8", "x0600-0845", "0600-0845x"].map((text) => [text, []]),
])("Visit-time: %s", (text, windows) => {
  expect(read(`Visit-time: ${text}`).visitTimes).toEqual(windows);
});

it("takes the first valid Host", () => {
  const invalid = ["192.0.2.1", "example.com/a", "a.com, b.com", "", "ftp://example.com", "example.com:x"];
  expect(read(invalid.map((host) => `Host: ${host}\n`).join("")).host).toBeUndefined();
  expect(read("Host: [::1]\nOther: a.com\nHost: https://www.example.com:8443/\nHost: example.org").host).toBe(
    "https://www.example.com:8443",
  );
});

it("reads Clean-param anywhere in the file", () => {
  const lines = ["sid&from /shop/*.php", "Ref&", "a /b?c", "&", "/a", "x".repeat(501)].map(
    (text) => `Clean-param: ${text}\n`,
  );
  expect(read(`Allow: /\nUser-agent: Yandex\n${lines.join("")}`).cleanParams).toStrictEqual([
    { params: ["sid", "from"], path: "/shop/*.php", line: 4 },
    { params: ["Ref"], line: 5 },
  ]);
});

it("lets a group's licences replace the global ones", () => {
  const robots = parseRobotsTxt(
    "License: https://example.com/all.xml\nLicense: /relative.xml\nUser-agent: abot\nLicense: https://example.org/a.xml\nRequest-rate: 1/2",
  );
  const lines = (agent) => readExtensions(robots, agent).licenses.map(({ line }) => line);
  expect([lines("abot"), lines("bbot"), readExtensions(robots).allLicenses.length]).toEqual([[4], [1], 2]);
  expect(readExtensions(robots).requestRates).toEqual([]);
  expect(readExtensions(parseRobotsTxt("License: https://example.com/all.xml")).licenses).toEqual([
    { url: "https://example.com/all.xml", line: 1 },
  ]);
});

it.each(["example.com", "http://example.com"])("takes the Host %s", (host) => {
  expect(read(`Host: ${host}`).host).toBe(host);
});

it("reads each key as itself alone", () => {
  expect(read("Visit-time: 1/5\nCrawl-delay: 5")).toMatchObject({ requestRates: [], cleanParams: [] });
});
