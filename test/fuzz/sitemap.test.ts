import { deepEqual, ok } from "node:assert/strict";
import { randomInt } from "node:crypto";
import { gzipSync } from "node:zlib";
import { it } from "vitest";
import { generateSitemap, randomSource } from "../bench/corpus.js";
import { inChunks, read, sitemapIndex, urlset } from "../support/sitemaps.js";
import { fuzz, mutate, pick } from "./fuzz.js";

const SEEDS = [
  generateSitemap(randomSource(1), 4, true),
  `<!DOCTYPE a [<!ENTITY b "c">]><!-- d -->${urlset("<![CDATA[https://example.com/a]]>", "https://example.com/?a&amp;b&#99;")}`,
  sitemapIndex(["https://example.com/a.xml", "2027-01"]),
  '<rss><item><link>/a</link><pubDate>2 Jan 2027</pubDate></item><item><guid isPermaLink="true">https://example.com/</guid></item></rss>',
  '<feed><entry><link href="b"/><updated>2027-01-02T03:04Z</updated></entry></feed>',
  "https://example.com/a\r\nhttps://example.com/b\n",
];
const order = ({ entries, problems }) => [entries, problems.map(({ code }) => code)];

it("damaged sitemaps give only valid entries, wherever chunks break", () =>
  fuzz(
    "sitemap",
    () => ({
      text: mutate(SEEDS),
      sizes: [1 + randomInt(40), 1 + randomInt(400)],
      form: pick(["plain", "plain", "plain", "gzip"]),
    }),
    async ({ text, sizes, form }) => {
      const options = { url: "https://example.com/feed" };
      const bytes = Buffer.from(text);
      const whole = await read(bytes, options);
      deepEqual(
        order(await read(inChunks(form === "gzip" ? gzipSync(bytes) : bytes, sizes), options)),
        order(whole),
      );
      for (const { url, lastmod = 0, priority = 0 } of whole.entries)
        ok(
          /^https?:$/.test(new URL(url).protocol) &&
            !/[\r\n]/.test(url) &&
            !Number.isNaN(+lastmod) &&
            priority >= 0 &&
            priority <= 1,
        );
    },
  ));
