import { gzipSync } from "node:zlib";
import * as fc from "fast-check";
import { readSitemap } from "../../src/entries/sitemap.js";

const wrap =
  (root, name) =>
  (...urls) =>
    `<${root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${urls
      .map((entry) => [entry].flat())
      .map(
        ([url, lastmod]) =>
          `<${name}><loc>${url}</loc>${lastmod ? `<lastmod>${lastmod}</lastmod>` : ""}</${name}>`,
      )
      .join("\n")}</${root}>`;
/** Each takes addresses, or pairs of an address and a date. */
export const urlset = wrap("urlset", "url");
export const sitemapIndex = wrap("sitemapindex", "sitemap");

export async function read(source, options) {
  const problems = [];
  const entries = await Array.fromAsync(
    readSitemap(source, { ...options, onProblem: (problem) => problems.push(problem) }),
  );
  return { entries, problems };
}

export async function* inChunks(bytes, sizes) {
  for (let at = 0, n = 0; at < bytes.length; at += sizes[n++ % sizes.length])
    yield bytes.subarray(at, at + sizes[n % sizes.length]);
}

const WHOLE = [
  "<url><loc>https://example.com/é😀?a&amp;b</loc><lastmod>2027-01-02</lastmod></url>",
  '<url><loc><![CDATA[ https://example.com/]] ]]></loc><x:link rel="alternate" hreflang="de" href="https://example.com/&#100;e"/></url>',
  "<item><link>https://example.com/item</link></item>",
  "https://example.com/line\r\n",
];
const PARTS = [
  "<url>",
  "</url>",
  "<loc>",
  "</loc>",
  "<image:image>",
  "<image:loc>",
  "</urlset>",
  "<urlset>",
  "<![CDATA[",
  "]]>",
  "<!--",
  "-->",
  "<?a",
  "?>",
  "<!a",
  "</",
  "/>",
  "<a b='",
  ..."<>&'\" \r\n]-",
  "&amp;",
  "https://example.com/",
  " ".repeat(900),
  "x".repeat(16_370),
];

export const messySitemap = fc
  .tuple(
    // The reader gathers the first thousand characters into one piece, so some documents start with as many blanks.
    fc.constantFrom("<urlset>", "<urlset>".padEnd(1024), "<urlset>".padEnd(1024), "\n<rss>", ""),
    fc.array(fc.oneof(fc.constantFrom(...WHOLE), fc.constantFrom(...PARTS)), { maxLength: 16, size: "max" }),
    fc.constantFrom("</urlset>", ""),
    fc.constantFrom(
      (text) => Buffer.from(text),
      (text) => Buffer.from(text),
      (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
      (text) => Buffer.concat([gzipSync(text), Buffer.from("junk")]),
      (text) => gzipSync(text).subarray(0, -12),
    ),
  )
  .map(([head, parts, tail, encode]) => encode(head + parts.join("") + tail));
