/** Everything that the user has entered. The fields are named like the page's controls; lists are lines of text. */
export const EMPTY = {
  view: "check",
  agent: "Googlebot",
  mode: "",
  robots: "",
  urls: "",
  auditUrl: "",
  purpose: "",
  pageUrl: "",
  html: "",
  headers: "",
  previous: "",
  block: "",
  refuse: "",
  disallow: "",
  allow: "",
  sitemaps: "",
  /** The fields that still hold the example. */
  examples: "",
};

export type Work = typeof EMPTY;
export type Field = keyof Work;

const EXAMPLE_FIELDS: Partial<Work> = {
  robots: `User-agent: *
Disallow: /cart
Allow: /cart/help
Disallow: /*?sort=
Disallow: private/

User-agent: GPTBot
User-agent: ClaudBot
Disallow: /

Sitemap: https://example.com/sitemap.xml
`,
  urls: "/cart/1\n/cart/help\n/shoes?sort=asc\n/private/notes",
  previous: "User-agent: *\nDisallow: /cart\n",
  html: '<meta name="robots" content="noarchive, max-snippet:80">',
  headers: "Content-Signal: ai-train=no",
};

export const EXAMPLE: Work = {
  ...EMPTY,
  ...EXAMPLE_FIELDS,
  examples: Object.keys(EXAMPLE_FIELDS).join("\n"),
};

/** The fields that stand for a site. Asking the example another question does not end it; editing these does. */
export const SITE_FIELDS: readonly Field[] = ["robots", "previous", "html", "headers"];

export function linesOf(text: string): string[] {
  return text
    .split(/[\r\n]/)
    .map((line) => line.trim())
    .filter(Boolean);
}

/** A link may hold anything, so only text in known fields is taken from it. */
export function parseWork(json: string): Work {
  const given: Record<string, unknown> = JSON.parse(json);
  const work = { ...EMPTY };
  for (const field of Object.keys(EMPTY) as Field[]) {
    if (typeof given[field] === "string") work[field] = given[field];
  }
  return work;
}
