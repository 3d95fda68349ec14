import { once } from "node:events";
import { createServer } from "node:net";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import {
  brotliCompressSync as br,
  deflateSync as deflate,
  gzipSync as gzip,
  deflateRawSync as raw,
  zstdCompressSync as zstd,
} from "node:zlib";
import * as fc from "fast-check";
import { describe, expect, it, onTestFinished } from "vitest";
import { Cancellation } from "../../src/http/abort.js";
import { decode } from "../../src/http/node-decoders.js";
import { localClient } from "../support/clients.js";
import { answer, html, startSite } from "../support/sites.js";

const RULES = "User-agent: *\nDisallow: /p\n";
const followedBy = (text) => (body) => Buffer.concat([gzip(body), Buffer.from(text)]);

const READABLE = [
  ["deflate, br", (body) => br(deflate(body))],
  ["identity, br", br],
  ["br, br", (body) => br(br(body))],
  [["gzip", "br"], (body) => br(gzip(body))],
  ["gzip, identity", gzip],
  ["GZIP,x-gzip", (body) => gzip(gzip(body))],
  ["zstd", zstd],
  ["deflate", raw],
  ["deflate", deflate],
  ["gzip", followedBy("\n")],
  ["gzip", followedBy("<!-- cached -->")],
  ["gzip", (body) => Buffer.concat([gzip(body.slice(0, 9)), gzip(body.slice(9))])],
  ["UTF-8", (body) => body],
];

const verdictOn = async (handler, options) => {
  const site = await startSite({ "/robots.txt": handler });
  return localClient(options).check(site.url("/p"));
};
const encoded = (coding, bytes) => answer(200, bytes, { "content-encoding": coding });

describe.each(READABLE)("Content-Encoding: %s (%#)", (coding, encode) => {
  it("is undone for robots.txt and for pages", async () => {
    const site = await startSite({
      "/robots.txt": encoded(coding, encode(RULES)),
      "/": html(encode("<meta name=robots content=noindex>"), { "content-encoding": coding }),
    });
    const client = localClient();
    expect((await client.check(site.url("/p"))).verdict).toBe("disallowed");
    expect((await client.fetch(site.url())).decision.listing).toBe("none");
  });

  it("never reads as allowed through Node's fetch", async () => {
    expect((await verdictOn(encoded(coding, encode(RULES)), { fetch })).verdict).not.toBe("allowed");
  });
});

it.each([
  ["compress", RULES],
  ["gzip, lzma", gzip(RULES)],
  ["br,br,br,br,br,br", br(br(br(br(br(br(RULES))))))],
  ["gzip", Buffer.concat([gzip("#"), gzip(RULES).subarray(0, 5)])],
  ["gzip", gzip(RULES).fill(7, gzip(RULES).length - 8)],
])("%s that cannot be decoded is an outage (%#)", async (coding, bytes) => {
  expect((await verdictOn(encoded(coding, bytes))).verdict).toBe("retry-later");
});

it("asks a caller's fetch for robots.txt uncompressed, since it would not notice a cut", async () => {
  const handler = (request, response) =>
    (/gzip/.test(request.headers["accept-encoding"])
      ? encoded("gzip", gzip(RULES).subarray(0, 25))
      : answer(200, RULES))(request, response);
  expect((await verdictOn(handler, { fetch })).verdict).toBe("disallowed");
});

describe("however the bytes are split", () => {
  const encoders = [
    ["gzip", gzip],
    ["deflate", deflate],
    ["deflate", raw],
    ["br", br],
    ["zstd", zstd],
  ];
  const layers = fc.array(fc.constantFrom(...encoders), { minLength: 1, maxLength: 3 });
  const text = fc
    .tuple(fc.string({ minLength: 1 }), fc.constantFrom(1, 1, 9000))
    .map(([part, count]) => part.repeat(count));
  const runs = { numRuns: fc.readConfigureGlobal().numRuns / 10 };
  const undo = (bytes, size, codings) => {
    const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, n) =>
      bytes.subarray(n * size, (n + 1) * size),
    );
    const decoded = decode(
      Readable.from(chunks)[Symbol.asyncIterator](),
      codings.map(([name]) => name),
      new Cancellation(),
    );
    return buffer({ [Symbol.asyncIterator]: () => decoded });
  };
  const apply = (body, codings) => codings.reduce((bytes, [, encode]) => encode(bytes), Buffer.from(body));
  const sizes = fc.constantFrom(1, 2, 7, 30, 99_999);

  it("a whole body comes back, whatever follows it", async () => {
    await fc.assert(
      fc.property(
        text,
        layers,
        sizes,
        fc.constantFrom("", "\n", "\0\0", "<!-- cached -->"),
        async (body, codings, size, tail) => {
          const bytes = Buffer.concat([apply(body, codings), Buffer.from(tail)]);
          expect((await undo(bytes, size, codings)).toString() === body).toBe(true);
        },
      ),
      runs,
    );
  });

  it("a cut body throws, or is whole all the same", async () => {
    let thrown = 0;
    await fc.assert(
      fc.property(text, layers, sizes, fc.nat(), async (body, codings, size, cut) => {
        const bytes = apply(body, codings);
        const result = await undo(bytes.subarray(0, 1 + (cut % (bytes.length - 1))), size, codings).catch(
          () => void thrown++,
        );
        expect(result === undefined || result.toString() === body).toBe(true);
      }),
      runs,
    );
    expect(thrown).toBeGreaterThan(runs.numRuns / 2);
  });
});

it.each([{}, { fetch }])("follows a Location that is sent twice (%#)", async (options) => {
  const site = await startSite({
    "/robots.txt": answer(301, "", { location: ["/real", "/real"] }),
    "/real": RULES,
  });
  expect((await localClient(options).check(site.url("/p"))).verdict).toBe("disallowed");
});

it("reads past a control byte in a header; where the stack cannot, the message says so", async () => {
  const head = `HTTP/1.1 200 OK\r\nX-Note: a\x01b\r\nContent-Length: ${RULES.length}\r\n\r\n`;
  const server = createServer((socket) =>
    socket.on("error", () => {}).once("data", () => socket.end(head + RULES)),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const url = `http://127.0.0.1:${server.address().port}/p`;
  expect((await localClient().check(url)).verdict).toBe("disallowed");
  expect(await localClient({ fetch }).check(url)).toMatchObject({
    verdict: "retry-later",
    message: expect.stringContaining("header value"),
  });
});
