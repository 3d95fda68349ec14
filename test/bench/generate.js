const WORDS = `admin api archive article assets blog cart category checkout comments de download en feed forum
help images item login media news order page print private product profile search shop static tag tmp user
video wp-content`.split(/\s+/);

export function randomSource(seed) {
  let state = seed;
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  return { below, word: () => WORDS[below(WORDS.length)] };
}

function generatePath({ below, word }) {
  const folders = Array.from({ length: 1 + below(3) }, word).join("/");
  return `/${folders}${["/", `-${below(99999)}.html`, `?${word()}=${below(99)}`, `-${below(999)}`][below(4)]}`;
}

export function generateFile(random, ruleCount) {
  const { below, word } = random;
  const rule = () => {
    const pattern = below(6)
      ? generatePath(random)
      : [`/*${word()}=`, `/${word()}/*/${word()}`, `/*.${word()}$`][below(3)];
    return `${below(10) ? "Disallow" : "Allow"}: ${pattern}\n`;
  };
  const others = Array.from({ length: below(5) }, () => `User-agent: ${word()}bot\nDisallow: /\n\n`).join("");
  return `# robots.txt\n${others}User-agent: *\n${Array.from({ length: ruleCount }, rule).join("")}\nSitemap: https://example.com/map.xml\n`;
}

/** 100 URLs, about a third of them made from the file's own patterns. */
export function generateUrls(random, text) {
  const patterns = [...text.matchAll(/^(?:dis)?allow: *(\/[!-"$-~]*)/gim)].map((match) => match[1]);
  const urls = Array.from({ length: 100 }, () => {
    const own = patterns.length > 0 && random.below(3) === 0 && patterns[random.below(patterns.length)];
    return `https://example.com${own ? own.replaceAll("*", random.word).replace("$", "") : generatePath(random)}`;
  });
  // As they would arrive from a page or a queue: flat strings, not chains of concatenations.
  return JSON.parse(JSON.stringify(urls));
}

export function generatePage({ below, word }, paragraphs) {
  const text = (count) => Array.from({ length: count }, word).join(" ");
  const head = `<title>${text(5)}</title><script>var words = "${text(500)}";</script><meta name="description" content="${text(20)}">`;
  const robots = below(2) ? '<meta name="robots" content="index, follow, max-image-preview:large">' : "";
  const body = Array.from(
    { length: paragraphs },
    () => `<p class="${word()}">${text(12)} <a href="/${word()}">${word()}</a></p>\n`,
  );
  return `<!doctype html><html><head>${head}${robots}</head><body>${body.join("")}</body></html>`;
}

export function generateSitemap(random, entries, withExtras = false) {
  const { below } = random;
  const entry = (_, n) => {
    const url = `https://example.com/${n}${generatePath(random)}`;
    const lastmod = new Date(1.7e12 + below(1e8) * 1000).toISOString().replace(".000Z", "+01:00");
    const extras = withExtras
      ? `<xhtml:link rel="alternate" hreflang="de" href="${url}-de"/><image:image><image:loc>${url}.jpg</image:loc><image:title>Größe &amp; Form</image:title></image:image>`
      : "";
    return `  <url>\n    <loc>${url}</loc>\n    <lastmod>${lastmod}</lastmod>\n    <changefreq>weekly</changefreq>\n    <priority>0.${below(10)}</priority>\n  ${extras}</url>\n`;
  };
  return `<?xml version="1.0" encoding="UTF-8"?>\n<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:xhtml="http://www.w3.org/1999/xhtml" xmlns:image="http://www.google.com/schemas/sitemap-image/1.1">\n${Array.from({ length: entries }, entry).join("")}</urlset>\n`;
}
