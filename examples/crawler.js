// node examples/crawler.js URL [pause in ms]
// Fetches each page that a site's sitemaps name, politely, and prints what may be done with it.
import { createRobotsClient } from "robots-policy/client";

const site = new URL(process.argv[2]);
const client = createRobotsClient({
  agent: "ExampleBot",
  minDelayMs: Number(process.argv[3] ?? 1000),
  // The address that the user typed may be a local one. Redirects to other local ones are still refused.
  allowPrivate: [site.host],
});
const onProblem = ({ url, message }) => console.error(`${url}: ${message}`);

for await (const { outcome, url, decision, response } of client.fetchAll(
  client.sitemap(site, { onProblem }),
)) {
  console.log([outcome, url, decision?.listing].join(" ").trim());
  // A real crawler would read the body here.
  await response?.body?.cancel();
}
