import * as fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { Cancellation } from "../../src/http/abort.js";
import { RefusedAddress } from "../../src/http/address-guard.js";
import { readUpTo } from "../../src/http/body.js";
import { download } from "../../src/http/download.js";
import { DownloadCache } from "../../src/http/download-cache.js";
import { fromFetchResponse } from "../../src/http/fetch-transport.js";
import { afterDownload, stateOf } from "../../src/http/file-record.js";
import { recordsOrNone, resolveAll } from "../../src/http/resolver.js";
import { manualClock } from "../support/clients.js";

const URL = "https://example.com/file";
const MINUTE = 60_000;
const LIFETIMES = {
  maxFreshMs: 60 * MINUTE,
  maxStaleMs: 600 * MINUTE,
  firstRetryMs: 1000,
  maxRetryMs: 3000,
  maxRetryAfterMs: 10_000,
};

it("reads a body to its end, or to the first chunk past the limit", async () => {
  const cases = fc.array(fc.uint8Array({ minLength: 1, maxLength: 20 }));
  await fc.assert(
    fc.asyncProperty(cases, fc.nat(80), async (chunks, limit) => {
      const expected = [];
      for (const chunk of chunks) if (expected.length <= limit) expected.push(...chunk);
      const left = [...chunks];
      expect([...(await readUpTo({ read: async () => left.shift() }, limit))]).toEqual(expected);
    }),
  );
});

describe("one download", () => {
  async function get(responses, { previous, abandoned, ...type } = {}) {
    const requests = [];
    const transport = async (url, request) => {
      requests.push({ url: url.href, ...request });
      const next = responses.shift();
      if (next instanceof Error) throw next;
      return fromFetchResponse(next, request.cancellation);
    };
    const read = (bytes) => ({ body: new TextDecoder().decode(bytes) });
    const file = { maxBytes: 100, maxRedirects: 1, isOptional: false, read, ...type };
    const downloader = { transport, timeoutMs: 5000, now: () => 0 };
    return { ...(await download(downloader, file, { url: URL, previous, abandoned })), requests };
  }
  const status = (code, headers) => new Response(null, { status: code, headers });
  const moved = (location) => status(302, { location });

  it.each([
    [false, [200]],
    [true, [200, 204, 299, 400, 404]],
  ])("where the file is optional (%s), these statuses are answers: %j", async (isOptional, answers) => {
    const kinds = new Map();
    for (const code of [200, 204, 299, 300, 304, 400, 404, 429, 500])
      kinds.set(code, (await get([status(code)], { isOptional })).kind);
    expect([...kinds.keys()].filter((code) => kinds.get(code) === "answer")).toEqual(answers);
  });

  it("keeps nothing of an error page but its status and lifetime", async () => {
    const page = new Response("Disallow: /", { status: 404, headers: { "cache-control": "max-age=9" } });
    expect((await get([page], { isOptional: true })).copy).toEqual({ status: 404, body: "", freshMs: 9000 });
  });

  it.each([{ etag: '"1"' }, { lastModified: "then" }])("revalidates with %j", async (validator) => {
    const previous = { status: 200, body: "old", freshMs: 5, ...validator };
    const { copy, requests } = await get([status(304)], { previous });
    expect([copy, Object.values(requests[0].headers)]).toEqual([previous, Object.values(validator)]);
    expect((await get([status(304, { "cache-control": "max-age=9" })], { previous })).copy.freshMs).toBe(
      9000,
    );
    expect((await get([new Response("new")], { previous })).copy.body).toBe("new");
  });

  it("takes no 304 for an answer when it sent no validator", async () => {
    const previous = { status: 200, body: "old" };
    expect(await get([status(304)], { previous })).toMatchObject({ kind: "outage", cause: "status 304" });
  });

  it("notes where the redirects ended, and only if there were any", async () => {
    const [direct, redirected] = [await get([status(200)]), await get([moved("/b"), status(200)])];
    expect([direct.copy.url, redirected.copy.url]).toEqual([undefined, "https://example.com/b"]);
  });

  it.each([
    [[moved("/b"), moved("/c")], "1 redirects"],
    [[moved("ftp://example.com/")], "HTTP(S)"],
  ])("a redirect that cannot be followed is an outage (%#)", async (responses, cause) => {
    expect(await get(responses)).toMatchObject({ kind: "outage", cause: expect.stringContaining(cause) });
  });

  it("lets a browser follow a redirect that it hides, unless the file may have none", async () => {
    const { copy, requests } = await get([Response.error(), new Response("text")]);
    expect([copy.body, requests.map(({ redirect }) => redirect)]).toEqual(["text", [undefined, "follow"]]);
    expect(await get([Response.error()], { maxRedirects: 0 })).toMatchObject({ cause: "status 0" });
    expect((await get([Response.error()], { maxRedirects: 0, isOptional: true })).kind).toBe("outage");
  });

  it("is refused only by the address of its own host, and throws only if abandoned", async () => {
    const refusal = new RefusedAddress(new globalThis.URL(URL), "10.0.0.1");
    expect(await get([refusal])).toMatchObject({
      kind: "refused",
      message: expect.stringContaining("10.0.0.1"),
    });
    expect((await get([moved("https://other.example/"), refusal])).kind).toBe("outage");
    await expect(get([refusal], { abandoned: AbortSignal.abort("reason") })).rejects.toBe("reason");
  });

  it("drops a body that it does not read", async () => {
    const cancel = vi.fn();
    await get([new Response(new ReadableStream({ cancel }), { status: 500 })]);
    expect(cancel).toHaveBeenCalledOnce();
  });
});

describe("a file's record", () => {
  const copy = { status: 200, body: "", fetchedAt: 0 };

  it("is due at the moment that its copy or its wait runs out", () => {
    const outage = { failures: 1, retryAt: 700 * MINUTE, cause: "" };
    const kinds = (record, ...times) => times.map((now) => stateOf(record, now, LIFETIMES)?.kind);
    expect(kinds({ copy }, 60 * MINUTE - 1, 60 * MINUTE)).toEqual(["copy", undefined]);
    expect(kinds({ copy, outage }, 600 * MINUTE - 1, 600 * MINUTE, 700 * MINUTE)).toEqual([
      "copy",
      "outage",
      undefined,
    ]);
  });

  it("waits twice as long after each failure, within its limits", () => {
    let record = { copy };
    const waits = [undefined, undefined, undefined, 5000, 50_000].map((retryAfterMs) => {
      record = afterDownload(record, { kind: "outage", cause: "", retryAfterMs }, 7, LIFETIMES);
      return record.outage.retryAt - 7;
    });
    expect([waits, record.copy]).toEqual([[1000, 2000, 3000, 5000, 10_000], copy]);
    expect(afterDownload({ ...record, lockedUntil: 9 }, undefined, 8, LIFETIMES)).toEqual(record);
  });
});

describe("the cache", () => {
  const ANSWER = { kind: "answer", copy: { status: 200, body: "" } };

  function setUp(respond = async () => ANSWER, heldBytes = 1) {
    const clock = manualClock();
    const records = new Map();
    const downloads = vi.fn(respond);
    const sleep = vi.spyOn(clock, "sleep");
    const cache = new DownloadCache({
      clock,
      lifetimes: LIFETIMES,
      timeoutMs: 2000,
      maxHeldBytes: 10,
      download: downloads,
      open: (_, { kind }, validUntil) => ({ kind, validUntil, heldBytes }),
      async updateRecord(key, change) {
        const record = change(records.get(key) ?? {}, clock.time);
        if (record) records.set(key, record);
      },
    });
    return { cache, clock, records, downloads, sleep };
  }

  it("has a file until the moment that it is due", async () => {
    const { cache, clock } = setUp();
    const file = await cache.load("a");
    clock.time += 60 * MINUTE - 1;
    expect(cache.cached("a")).toBe(file);
    clock.time++;
    expect(cache.cached("a")).toBeUndefined();
  });

  it("keeps a file that is larger than its budget, in place of all others", async () => {
    const { cache } = setUp(undefined, 50);
    for (const key of "ab") await cache.load(key);
    expect([cache.cached("a"), cache.cached("b")?.kind]).toEqual([undefined, "copy"]);
  });

  it("downloads again for an eager caller, at most once a minute", async () => {
    const { cache, clock, downloads } = setUp();
    const counts = [];
    for (const [laterMs, eager] of [[0], [MINUTE - 1, true], [1, false], [0, true]]) {
      clock.time += laterMs;
      await cache.load("a", { eager });
      counts.push(downloads.mock.calls.length);
    }
    expect(counts).toEqual([1, 1, 1, 2]);
  });

  it("waits out another worker's lock, looking ever less often, and then takes over", async () => {
    const { cache, clock, records, sleep } = setUp(async () => {
      expect(records.get("a").lockedUntil - clock.time).toBe(3000);
      return ANSWER;
    });
    records.set("a", { lockedUntil: clock.time + 1620 });
    expect((await cache.load("a")).kind).toBe("copy");
    expect(sleep.mock.calls.map(([ms]) => ms)).toEqual([20, 40, 80, 160, 320, 500, 500]);
  });

  it("does not share a refusal, since another worker's guard may permit the address", async () => {
    const { cache, clock, records } = setUp(async () => ({ kind: "refused", message: "" }));
    expect(await cache.load("a")).toMatchObject({ kind: "refused", validUntil: clock.time + MINUTE });
    expect(records.get("a")).toEqual({});
  });

  it("passes on a fault of the download, and starts none for a caller who has left", async () => {
    const { cache, downloads } = setUp(() => Promise.reject("fault"));
    expect(() => cache.load("a", { signal: AbortSignal.abort("left") })).toThrow("left");
    expect(downloads).not.toHaveBeenCalled();
    await expect(cache.load("a")).rejects.toBe("fault");
  });
});

describe("a fetch's body", () => {
  it("is not waited for after a cancellation", async () => {
    const cancellation = new Cancellation();
    const reading = fromFetchResponse(new Response(new ReadableStream()), cancellation).read();
    cancellation.abort("reason");
    await expect(reading).rejects.toBe("reason");
  });

  it.each([
    ["Node.js/26", ["identity", "gzip", "br", "zstd", "gzip, br"]],
    ["Deno/2.9", ["identity", "gzip", "br"]],
    ["Bun/1.5", ["identity", "gzip", "br", "zstd"]],
  ])("counts as decoded in %s for %j", async (userAgent, decoded) => {
    vi.stubGlobal("navigator", { userAgent });
    vi.resetModules();
    const transport = await import("../../src/http/fetch-transport.js").finally(() => vi.unstubAllGlobals());
    const read = [];
    for (const coding of ["identity", "gzip", "br", "zstd", "gzip, br", "identity, br"]) {
      const response = new Response("text", { headers: { "content-encoding": coding } });
      await transport
        .fromFetchResponse(response, undefined)
        .read()
        .then(
          () => read.push(coding),
          () => {},
        );
    }
    expect(read).toEqual(decoded);
  });
});

describe("DNS", () => {
  const failing = (code) => () => Promise.reject(Object.assign(new Error(code), { code }));

  it("tells a name without records from an outage", async () => {
    expect([await recordsOrNone(failing("ENOTFOUND")), await recordsOrNone(failing("ENODATA"))]).toEqual([
      [],
      [],
    ]);
    await expect(recordsOrNone(failing("ETIMEOUT"))).rejects.toThrow("ETIMEOUT");
    await expect(recordsOrNone(() => Promise.reject(undefined))).rejects.toBeUndefined();
  });

  it("needs only one family to answer, and otherwise names the cause", async () => {
    const resolve = (resolve4, resolve6) => resolveAll({ resolve4, resolve6 }, "a.example");
    expect(await resolve(failing("ETIMEOUT"), async () => ["2001:db8::1"])).toEqual(["2001:db8::1"]);
    await expect(resolve(failing("ENODATA"), failing("ETIMEOUT"))).rejects.toThrow("ETIMEOUT");
    await expect(resolve(failing("ENODATA"), failing("ENODATA"))).rejects.toThrow("a.example has no address");
  });
});
