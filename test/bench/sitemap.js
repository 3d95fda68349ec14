import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { Readable } from "node:stream";
import { gzipSync } from "node:zlib";
import { parseSitemap } from "@crawlee/utils";
import { createRobotsClient } from "robots-policy/client";
import { readSitemap } from "robots-policy/sitemap";
import { XMLToSitemapItemStream } from "sitemap";
import Sitemapper from "sitemapper";
import { generateSitemap, randomSource } from "./corpus.js";
import { figure, table } from "./measure.js";

async function count(entries) {
  let total = 0;
  for await (const _ of entries) total++;
  return total;
}

/** The best of several alternating passes, in milliseconds. Every reader must find as many entries. */
async function race(jobs, passes) {
  const best = {};
  const counts = new Set();
  for (let pass = 0; pass < passes; pass++) {
    for (const [name, job] of Object.entries(jobs)) {
      const start = performance.now();
      counts.add(await job());
      best[name] = Math.min(best[name] ?? Infinity, performance.now() - start);
    }
  }
  if (counts.size > 1) throw new Error(`The readers disagree: ${[...counts]} entries`);
  return best;
}

function streamOf(bytes) {
  const chunks = Array.from({ length: Math.ceil(bytes.length / 65_536) }, (_, n) =>
    bytes.subarray(n * 65_536, (n + 1) * 65_536),
  );
  return Readable.from(chunks);
}

export default async function run({ sitemaps }) {
  const generated = (entries, extras) => Buffer.from(generateSitemap(randomSource(entries), entries, extras));
  const files = [
    ...(sitemaps ? readdirSync(sitemaps).map((name) => [name, readFileSync(join(sitemaps, name))]) : []),
    ["50,000 entries", generated(50_000)],
    ["5,000 with images and hreflang", generated(5000, true)],
  ];
  const rows = [];
  for (const [name, bytes] of files) {
    const { ours, peer } = await race(
      {
        ours: () => count(readSitemap(streamOf(bytes))),
        peer: () => count(streamOf(bytes).pipe(new XMLToSitemapItemStream({ level: "silent" }))),
      },
      bytes.length > 1e6 ? 5 : 25,
    );
    rows.push([
      name,
      ...[ours, peer].map((ms) => `${figure(bytes.length / 1000 / ms)} MB/s`),
      `${figure(peer / ours)}x`,
    ]);
  }
  table("Reading a sitemap from a stream", ["File", "robots-policy", "sitemap", "Ratio"], rows);

  let body;
  const server = createServer(({ url }, response) => {
    if (url === "/robots.txt") response.end();
    else
      response
        .writeHead(200, { "content-type": url.endsWith(".gz") ? "application/gzip" : "application/xml" })
        .end(body[url]);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  const xml = Buffer.from(generated(50_000).toString().replaceAll("https://example.com", origin));
  body = { "/map.xml": xml, "/map.xml.gz": gzipSync(xml) };
  const overLoopback = [];
  for (const path of Object.keys(body)) {
    const url = origin + path;
    const times = await race(
      {
        ours: () => count(createRobotsClient({ agent: "a", minDelayMs: 0, allowPrivate: true }).sitemap(url)),
        sitemapper: async () => (await new Sitemapper({ url, timeout: 60_000 }).fetch()).sites.length,
        crawlee: () => count(parseSitemap([{ type: "url", url }])),
      },
      3,
    );
    overLoopback.push([
      path,
      ...Object.values(times).map((ms) => `${figure(ms)} ms (${figure(ms / times.ours)}x)`),
    ]);
  }
  table("50,000 entries over loopback", ["File", "client.sitemap", "sitemapper", "Crawlee"], overLoopback);
  server.close().closeAllConnections();
}
