import { Readable } from "node:stream";
import { gzipSync } from "node:zlib";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readSitemap } from "../../src/entries/sitemap.js";
import { mistake } from "../support/errors.js";
import { hasData, listData, readData } from "../support/outside-data.js";
import { runNode } from "../support/run.js";
import { inChunks, messySitemap, read, urlset } from "../support/sitemaps.js";

const [A, B] = ["https://example.com/a", "https://example.com/b"];
const CLEAN = `<?xml version="1.0"?>\n${urlset(A, B)}`;
const page = (url, more) => ({ kind: "page", url, ...more });
const withFields = async (fields) =>
  (await read(`<urlset><url><loc>${A}</loc>${fields}</url></urlset>`)).entries;
const summary = async (...args) => {
  const { entries, problems } = await read(...args);
  return [...entries.map(({ url }) => url), ...problems.map(({ code }) => code)];
};
async function* breakingAfter(text) {
  yield Buffer.from(text);
  throw new Error("reset");
}

it.each(
  Object.entries({
    "blank lines first": `\n\n  ${CLEAN}`,
    "a BOM": Buffer.from(`\ufeff${CLEAN}`),
    "UTF-16": Buffer.from(`\ufeff${CLEAN}`, "utf16le"),
    "UTF-16, big-endian": Buffer.from(`\ufeff${CLEAN}`, "utf16le").swap16(),
    "no namespace": CLEAN.replace(/ xmlns="[^"]*"/, ""),
    "a prefix": CLEAN.replace(/<(\/?)(?=\w)/g, "<$1ns1:"),
    "upper case": CLEAN.replace(/<\/?\w+/g, (tag) => tag.toUpperCase()),
    "a PHP warning": `<br />\n<b>Warning</b>: headers already sent<br />\n${CLEAN}`,
    "a plain warning": `Notice: undefined index\n${CLEAN}`,
    "addresses without loc": CLEAN.replace(/<\/?loc>/g, "\n"),
    "two documents": urlset(A) + urlset(B),
    "a missing end tag": CLEAN.replace("</url>", ""),
    "two addresses in one entry": CLEAN.replace("</url>\n<url>", ""),
    "addresses without url": CLEAN.replace(/<\/?url>/g, ""),
    "many open tags between entries": CLEAN.replaceAll("<url>", `${"<br>".repeat(30)}<url>`),
    "an open tag before each address": CLEAN.replaceAll("<loc>", "<br><loc>"),
    "a prefix on loc alone": CLEAN.replace(/<(\/?)loc/g, "<$1sm:loc"),
    "an entry after the root's end": `${urlset(A)}<url><loc>${B}</loc></url>`,
    "zero-width spaces": urlset(`\u200b${A}`, `${B}\u200b`),
    "RSS with href": `<rss><item><link href="${A}"/></item><item>words</item><item><br><link>${B}</link></item></rss>`,
    "Atom with xml:base": `<feed xml:base="https://example.com/x/"><entry xml:base="../"><link href="a"/></entry>
      <entry><link rel="http://www.iana.org/assignments/relation/alternate" xml:base="/" href="b"/></entry></feed>`,
    "a list on one line": `# by <me@example.com>\n${A} ${B}`,
    "a list with columns": `${A}\t2027-01-01\n${B}<br>\n`,
    "gzip members with a line end between": Buffer.concat([
      gzipSync(`${A}\n`),
      Buffer.from("\r\n"),
      gzipSync(B),
    ]),
    CDATA: urlset(`\n <![CDATA[${A}]]>\n`, "<![CDATA[\n https://example.com/\r\n  b\n]]>"),
    "references and a comment": urlset("https:&#47;&#x2F;example.com/<!-- x -->a", `\u00a0${B}`),
    gzip: gzipSync(CLEAN),
    "gzip twice": gzipSync(gzipSync(CLEAN)),
    "gzip with text after it": Buffer.concat([gzipSync(CLEAN), Buffer.from("\n<!-- cached -->")]),
    "gzip in two members": Buffer.concat([gzipSync(CLEAN.slice(0, 99)), gzipSync(CLEAN.slice(99))]),
    "an ArrayBuffer": new TextEncoder().encode(CLEAN).buffer,
    "a Node stream": Readable.from([Buffer.from(CLEAN)]),
    "a web stream": new Response(CLEAN).body,
    "a Response of the wrong type": new Response(CLEAN, { headers: { "content-type": "application/gzip" } }),
    "a text list": `# pages\r\n ${A} \r\r\n${B}`,
    "a gzipped text list": gzipSync(`\ufeff${A}\n${B}\n`),
  }),
)("reads %s as the clean file", async (_, source) => {
  expect(await read(source)).toStrictEqual({ entries: [page(A), page(B)], problems: [] });
});

it("reads every field", async () => {
  const fields = `<lastmod>2027-01-02T03:04:05+01:00</lastmod><changefreq> Daily </changefreq><priority>0,8</priority>
    <xhtml:link rel="alternate" hreflang="de" href="${B}?a=1&amp;b"/><xhtml:link rel="canonical" hreflang="x" href="${B}"/>
    <image:image><image:loc>${A}.jpg</image:loc><image:title>T</image:title><image:caption>C</image:caption></image:image>
    <image:image><image:title>no address</image:title></image:image><image:loc>${B}.jpg</image:loc>
    <video:video><video:title>V &lt; W</video:title><video:description><![CDATA[&amp;]]></video:description><video:duration>60</video:duration>
      <video:content_loc>${A}.mp4</video:content_loc><video:player_loc>${B}</video:player_loc><video:thumbnail_loc>${A}.png</video:thumbnail_loc>
      <video:publication_date>2027</video:publication_date></video:video>
    <n:news><n:publication><n:name>P</n:name><n:language>en</n:language></n:publication><n:title>N</n:title><n:publication_date>2027-02</n:publication_date></n:news>`;
  expect(await withFields(fields)).toStrictEqual([
    page(A, {
      lastmod: new Date("2027-01-02T02:04:05Z"),
      changefreq: "daily",
      priority: 0.8,
      alternates: [{ hreflang: "de", url: `${B}?a=1&b` }],
      images: [{ url: `${A}.jpg`, title: "T", caption: "C" }, { url: `${B}.jpg` }],
      videos: [
        {
          title: "V < W",
          description: "&amp;",
          duration: 60,
          contentUrl: `${A}.mp4`,
          playerUrl: B,
          thumbnailUrl: `${A}.png`,
          publicationDate: new Date("2027-01-01"),
        },
      ],
      news: { publication: "P", language: "en", title: "N", publicationDate: new Date("2027-02-01") },
    }),
  ]);
});

it.each([
  "<lastmod/>",
  "<lastmod>soon</lastmod>",
  "<lastmod>2027-02-30</lastmod>",
  "<priority>NaN</priority>",
  "<priority/>",
  "<priority>5</priority>",
  "<changefreq>often</changefreq>",
  "<changefreq>daily<</changefreq>",
  "<image:lastmod>2001-01-01</image:lastmod>",
])("keeps an entry without %s", async (field) => expect(await withFields(field)).toStrictEqual([page(A)]));

it("skips an entry with no address, and leaks none of its fields", async () => {
  const text = `<urlset><url><priority>1</priority><image:image><image:loc>${B}</image:loc></image:image></url><url><loc> </loc></url><url><loc>${A}</loc></url></urlset>`;
  expect(await read(text)).toStrictEqual({ entries: [page(A)], problems: [] });
});

it("gives each of two addresses in one entry its own fields", async () => {
  expect(await withFields(`<loc>${B}</loc><priority>1</priority>`)).toStrictEqual([
    page(A),
    page(B, { priority: 1 }),
  ]);
});

it.each([
  ["posts.xml", true],
  ["www.example.com/a", true],
  ["/a", true],
  [`${A}\n${B}`, true],
  [`${A}\ufffd`, true],
  ["null", false],
  ["All our pages.", false],
  ["mailto:me@example.com", false],
])("with no onProblem, the unusable address %j is a loss: %s", async (address, isLoss) => {
  const outcome = await Array.fromAsync(readSitemap(urlset(address))).catch(({ code }) => code);
  expect(outcome).toEqual(isLoss ? "incomplete-sitemap" : []);
});

it("loses no page in silence when any one or two tags are missing", async () => {
  const urls = [A, B, `${B}2`];
  const parts = urlset(...urls.map((url) => [url, "2027-01-02"])).split(/(?=<)|(?<=>)/);
  // An address that has lost its opening loc is only text between other elements.
  const tags = [...parts.keys()].filter((at) => parts[at][0] === "<" && parts[at] !== "<loc>");
  const silent = [];
  for (const first of tags) {
    for (const second of tags.filter((at) => at >= first)) {
      const text = parts.filter((_, at) => at !== first && at !== second).join("");
      const found = await Array.fromAsync(readSitemap(text), ({ url }) => url).catch(() => urls);
      if (String(found) !== String(urls)) silent.push(text);
    }
  }
  expect([tags.length, silent]).toEqual([17, []]);
});

it("lets timers run while it reads a large file from memory", async () => {
  let fired = false;
  setTimeout(() => {
    fired = true;
  }, 0);
  await read(Buffer.from(`<urlset>${" ".repeat(5_000_000)}</urlset>`));
  expect(fired).toBe(true);
});

it("keeps a bare & as written, and expands no entity of a DTD", async () => {
  const urls = [`${A}?x=1&copy=2&y`, `${A}?&e;&#0;&#x110000;`, B];
  expect(await summary(`<!DOCTYPE urlset [<!ENTITY e "boom">]>${urlset(...urls)}`)).toEqual(urls);
});

it("reads an index", async () => {
  const { entries } = await read(
    `<sitemapindex><sitemap><loc>${A}</loc><lastmod>2027-01-02</lastmod></sitemap></sitemapindex>`,
  );
  expect(entries).toStrictEqual([{ kind: "sitemap", url: A, lastmod: new Date("2027-01-02") }]);
});

it.each([
  `<rss><channel><link>${B}x</link><image><url>${B}y</url></image><item><atom:link rel="self" href="${B}"/><link>a</link><pubDate>Sat, 02 Jan 2027 00:00:00 GMT</pubDate></item>
    <item><guid isPermaLink="false">${A}</guid></item><item><guid>${B}</guid><description>${"x".repeat(20_000)}</description></item></channel></rss>`,
  `<rdf:RDF><item><link>${A}</link><dc:date>2027-01-02</dc:date></item><item><link>/b</link></item></rdf:RDF>`,
  `<feed><link href="${B}x"/><entry><link rel="edit" href="${B}"/><link href="a"/><published>2020-01-01</published><updated>2027-01-02</updated></entry>
    <entry><source><link href="${A}"/><updated>2020-01-01</updated></source><link rel="alternate" href="${B}"></link></entry></feed>`,
])("reads the feed %#, with its relative links", async (feed) => {
  expect(await read(feed, { url: "https://example.com/feed.xml" })).toStrictEqual({
    entries: [page(A, { lastmod: new Date("2027-01-02") }), page(B)],
    problems: [],
  });
});

describe("problems", () => {
  const long = `${A}/${"x".repeat(16_384)}`;
  it.each([
    ["a cut in a URL", CLEAN.slice(0, -22), [A, "cut-short"]],
    ["a cut after the last entry", CLEAN.replace("</urlset>", ""), [A, B, "cut-short"]],
    ["a cut after the root's end", `${urlset(A)}<url><loc>${B}`, [A, "cut-short"]],
    ["a part of a file", new Response(`${A}\n${B}`, { status: 206 }), ["fetch-failed"]],
    [
      "a missing end of CDATA",
      urlset(`<![CDATA[${A}`, `<![CDATA[${A}]]>`, B),
      [B, "broken-markup", "invalid-url"],
    ],
    ["a missing quote", urlset(`${A}</loc><a b="`, `${A}2</loc><a b=""/><loc>`, B), [A, B, "broken-markup"]],
    ["a broken stream", breakingAfter(CLEAN.slice(0, -22)), [A, "cut-short"]],
    ["a broken list", breakingAfter(`${A}\n${B}`), [A, "cut-short"]],
    ["cut gzip", gzipSync(`${A}\n${B}\n${B}cdef`, { level: 0 }).subarray(0, -10), [A, B, "cut-short"]],
    [
      "a wrong checksum",
      Buffer.concat([gzipSync(`${A}\n${B}`).subarray(0, -8), Buffer.alloc(8)]),
      [A, "cut-short"],
    ],
    ["an HTML page", `<!DOCTYPE html><html><body>${CLEAN}`, ["html-page"]],
    ["an HTML fragment", "<h1>Not found</h1>", ["html-page"]],
    ["other XML", "<Error><Code>AccessDenied</Code></Error>", ["not-a-sitemap"]],
    ["plain words", "Not found", ["not-a-sitemap"]],
    ["an empty file", new Uint8Array(), ["not-a-sitemap"]],
    ["a 404", new Response(CLEAN, { status: 404 }), ["fetch-failed"]],
    [
      "what is no URL",
      urlset("example.com/a", "javascript:1", "http://[", "/a", `${A}<b`, B),
      [B, ...Array(5).fill("invalid-url")],
    ],
    ["Latin-1", Buffer.from(`${A}é\nftp://example.com/\n${B}`, "latin1"), [B, "invalid-url", "invalid-url"]],
    ["a long address", urlset(long, `<![CDATA[${long}]]>`, B), [B, "field-too-long", "field-too-long"]],
    ["a long line", `${long}\n${B}`, [B, "field-too-long"]],
  ])("%s", async (_, source, expected) => expect(await summary(source)).toEqual(expected));

  it("throws after the last entry if nobody listens, but only for a loss", async () => {
    const urls = [];
    const run = async (text) => {
      for await (const { url } of readSitemap(text, { url: B })) urls.push(url);
    };
    await expect(run(CLEAN.slice(0, -22))).rejects.toThrow(
      mistake("incomplete-sitemap", `${B}: the file ends before </urlset>`),
    );
    await run(urlset("junk", B));
    expect(urls).toEqual([A, B]);
  });

  it.each([
    ["blanks", '"<urlset>"', '" "', "0 too-large"],
    ["one field", '"<urlset><url><loc>"', '"a"', "0 too-large"],
    ["one comment", '"<urlset><!--"', '"a"', "0 too-large"],
    ["entries", '"<urlset>"', '"<url><loc>http://a.org/</loc></url>"', "1000000 too-many-entries"],
  ])("stops a gzip bomb of %s within a 128 MB heap", async (_, head, filler, expected) => {
    const script = `import { gzipSync } from "node:zlib"; import { readSitemap } from "robots-policy/sitemap";
      const member = gzipSync(${filler}.repeat(1e6));
      let count = 0;
      const bomb = Buffer.concat([gzipSync(${head}), ...Array(2000).fill(member)]);
      for await (const _ of readSitemap(bomb, { onProblem: ({ code }) => console.log(count, code) })) count++;`;
    expect((await runNode(["--max-old-space-size=128", "--input-type=module", "-e", script])).stdout).toBe(
      `${expected}\n`,
    );
  });

  it("bounds what one entry holds", async () => {
    const image = `<image:loc>${A}/${"x".repeat(10_000)}</image:loc>`;
    const { entries, problems } = await read(
      `<urlset><url>${image.repeat(500)}<loc>${A}</loc></url></urlset>`,
    );
    expect([entries[0].images.length, problems.map(({ code }) => code)]).toEqual([398, ["field-too-long"]]);
  });
});

it.each([
  [() => readSitemap(undefined), "invalid-argument"],
  [() => readSitemap(Promise.resolve(new Response())), "invalid-argument"],
  [() => readSitemap("https://example.com/sitemap.xml"), "invalid-argument"],
  [() => readSitemap("", { onproblem() {} }), "invalid-option"],
  [() => readSitemap("", { onProblem: true }), "invalid-option"],
  [() => readSitemap("", { url: "/a" }), "invalid-option"],
])("refuses %s", (call, code) => expect(call).toThrow(mistake(code)));

it("lets go of its source on break", async () => {
  const source = Readable.from(
    (function* () {
      yield Buffer.from("<urlset>");
      for (;;) yield Buffer.from(`<url><loc>${A}</loc></url>`);
    })(),
  );
  for await (const _ of readSitemap(source)) break;
  expect(source.destroyed).toBe(true);
});

it("serves callers that do not wait for one another in order", async () => {
  const entries = readSitemap(CLEAN);
  expect(
    (await Promise.all([entries.next(), entries.next(), entries.next()])).map(({ value }) => value?.url),
  ).toEqual([A, B, undefined]);
});

it("gives the same result wherever chunks break", async () => {
  let entries = 0;
  await fc.assert(
    fc.property(
      messySitemap,
      fc.array(fc.integer({ min: 1, max: 700 }), { minLength: 1 }),
      async (bytes, sizes) => {
        const whole = await read(bytes);
        expect(await read(inChunks(bytes, sizes))).toEqual(whole);
        // No tag is whole in a piece of one byte, so the tokenizer reads all of this without the shortcut.
        if (bytes.length < 1600) expect(await read(inChunks(bytes, [1]))).toEqual(whole);
        entries += whole.entries.length;
      },
    ),
  );
  expect(entries).toBeGreaterThan(fc.readConfigureGlobal().numRuns / 2);
});

it.runIf(hasData("sitemaps"))(
  "finds each address in other readers' test files and in real ones",
  async () => {
    let found = 0;
    for (const folder of listData("sitemaps")) {
      for (const name of listData(`sitemaps/${folder}`)) {
        const bytes = readData("sitemaps", folder, name);
        const { entries, problems } = await read(bytes, { url: "https://example.com/" });
        const locations = bytes
          .toString()
          .replace(/<!--.*?-->/gs, "")
          .match(/<loc>\s*[^\s<]|<loc>\s*<!/g)?.length;
        expect(entries.length + problems.length, name).toBeGreaterThan(0);
        if (locations) expect(entries.length + problems.length, name).toBe(locations);
        expect(
          problems.filter(({ code }) => code !== "invalid-url"),
          name,
        ).toEqual([]);
        found += entries.length;
      }
    }
    expect(found).toBeGreaterThan(5000);
  },
);
