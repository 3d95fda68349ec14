import { describe, expect, it } from "vitest";
import { describeError } from "../../src/http/cause.js";
import { readCodings } from "../../src/http/codings.js";
import { conditionalHeaders, freshnessMs } from "../../src/http/freshness.js";
import { followRedirects, locationOf, requestUrl, startChain } from "../../src/http/redirects.js";
import { retryAfterMs } from "../../src/http/retry-after.js";
import { hasBody, isTemporary } from "../../src/http/status.js";

const NOW = Date.UTC(2027, 0, 5, 12);
const date = (seconds) => new Date(NOW + seconds * 1000).toUTCString();

describe("RFC 9111 §4.2 freshness", () => {
  it.each([
    [{}, undefined],
    [{ "cache-control": "public", age: "5" }, undefined],
    [{ "cache-control": "max-age=120" }, 120],
    [{ "cache-control": 'public,MAX-AGE="120"' }, 120],
    [{ "cache-control": "public, max-age=120", expires: date(5) }, 120],
    [{ "cache-control": "x-max-age=120" }, undefined],
    [{ "cache-control": "max-age=120, no-store" }, 0],
    [{ "cache-control": "no-cache , max-age=120" }, 0],
    [{ "cache-control": "max-age=120,no-cache" }, 0],
    [{ "cache-control": 'no-cache="set-cookie", max-age=120' }, 120],
    [{ "cache-control": "x-no-store, max-age=120" }, 120],
    [{ "cache-control": "max-age=120", age: "20" }, 100],
    [{ "cache-control": "max-age=120", age: "200" }, 0],
    [{ "cache-control": "max-age=120", age: "-20" }, 120],
    [{ "cache-control": "max-age=120", age: "20s" }, 120],
    [{ expires: date(90) }, 90],
    [{ expires: date(90), date: date(-10) }, 100],
    [{ expires: date(90), date: "yesterday" }, 90],
    [{ expires: "0" }, 0],
  ])("%j lasts %s seconds", (headers, seconds) => {
    expect(freshnessMs(new Headers(headers), NOW)).toBe(seconds === undefined ? undefined : seconds * 1000);
  });

  it("asks again only with the validators that there are", () => {
    expect(
      [undefined, { etag: '"1"' }, { etag: null, lastModified: date(0) }].map(conditionalHeaders),
    ).toStrictEqual([{}, { "if-none-match": '"1"' }, { "if-modified-since": date(0) }]);
  });
});

it.each([
  ["", undefined],
  ["soon", undefined],
  ["-5", undefined],
  ["5s", undefined],
  [" 15 ", 15],
  ["15, 120,30", 120],
  ["999999999", 86_400],
  [date(30), 30],
  [date(-30), 0],
])("RFC 9110 §10.2.3: Retry-After %j is %s seconds", (value, seconds) => {
  expect(retryAfterMs({ "retry-after": value }, NOW)).toBe(
    seconds === undefined ? undefined : seconds * 1000,
  );
});

describe("RFC 9110 §8.4 content codings", () => {
  it.each([
    ["X-GZIP , br", ["gzip", "br"]],
    ["identity, zstd,", ["zstd"]],
    ["none, binary, 7bit, 8bit, chunked, aws-chunked, text, plain", []],
    ["UTF-8, utf8, ascii, us-ascii, iso-8859-15, windows-1252", []],
    ["br,br,br,br,deflate", ["br", "br", "br", "br", "deflate"]],
  ])("%j is %j", (header, codings) => expect(readCodings(header)).toEqual(codings));

  it.each(["compress", "gzip, snappy", "br,br,br,br,br,br", "x-gzip2", "ax-gzip", "9bit", "xidentity"])(
    "%j is refused by name",
    (header) => expect(() => readCodings(header)).toThrow(header),
  );
});

describe("RFC 9110 §15.4 redirects", () => {
  const location = (status, ...values) => {
    const fields = values.map((value) => ["location", value]);
    return locationOf({ status, headers: new Headers(fields), fields });
  };

  it("only a 3xx other than 304, with a Location, is one", () => {
    const statuses = [201, 299, 300, 301, 304, 399, 400];
    expect(statuses.filter((status) => location(status, "/a") === "/a")).toEqual([300, 301, 399]);
    expect(location(301)).toBeUndefined();
  });

  it("takes the first of two lines, and keeps a comma that is part of the address", () => {
    const joined = (value) => {
      const headers = new Headers({ location: value });
      return locationOf({ status: 302, headers, fields: headers });
    };
    expect([location(302, "/a", "/b"), joined("/a, /a"), joined("/a, b"), joined("/a, /a, b")]).toEqual([
      "/a",
      "/a",
      "/a, b",
      "/a, /a, b",
    ]);
  });

  it("escapes raw UTF-8 byte by byte", () => expect(location(302, "/caf\xc3\xa9")).toBe("/caf%C3%A9"));

  it("drops credentials and fragments, and takes no other scheme", () => {
    const urls = ["http://u@a/#", "http://:p@a/#b", "ftp://a/", "mailto:a"];
    expect(urls.map((url) => requestUrl(url)?.href)).toEqual([
      "http://a/",
      "http://a/",
      undefined,
      undefined,
    ]);
  });

  it("follows as many as the limit, and no more", async () => {
    const follow = (redirects) =>
      followRedirects(startChain(new URL("http://a/0")), 2, async ({ pathname }) => {
        const step = Number(pathname.slice(1));
        return step < redirects
          ? { kind: "redirect", location: `/${step + 1}` }
          : { kind: "done", result: step };
      });
    expect([await follow(2), await follow(3)]).toEqual([
      { kind: "done", result: 2 },
      { kind: "too-many", location: "http://a/3" },
    ]);
  });
});

it("knows which statuses may pass, and which have a body", () => {
  const statuses = [0, 199, 200, 204, 205, 304, 404, 408, 429, 499, 500, 599, 600];
  expect(statuses.filter(isTemporary)).toEqual([0, 199, 408, 429, 500, 599, 600]);
  expect(statuses.filter(hasBody)).toEqual([200, 404, 408, 429, 499, 500, 599]);
});

it.each([
  [new Error("fetch failed", { cause: new Error("refused") }), "fetch failed: refused"],
  [Object.assign(new AggregateError([]), { code: "ECONNREFUSED" }), "ECONNREFUSED"],
  [new Error("a\nb"), "a\\u{a}b"],
  ["text", "text"],
  [undefined, "undefined"],
])("puts an error in one line (%#)", (error, line) => expect(describeError(error)).toBe(line));
