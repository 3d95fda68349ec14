// The timed robots.txt workloads. They use no Node module, so Chromium runs the same code.
import robotsParser from "robots-parser";
import { parseRobotsTxt } from "robots-policy";
import { race } from "./measure.js";

const AGENT = "YouBot";
const ADDRESS = "https://example.com/robots.txt";
const decoder = new TextDecoder();

export const ours = (body) => parseRobotsTxt(body).forAgent(AGENT);
export const peer = (body) => robotsParser(ADDRESS, typeof body === "string" ? body : decoder.decode(body));

export function askOurs(rules, urls, count) {
  let allowed = 0;
  for (let index = 0; index < count; index++) if (rules.isAllowed(urls[index])) allowed++;
  return allowed;
}

export function askPeer(robots, urls, count) {
  let allowed = 0;
  for (let index = 0; index < count; index++) if (robots.isAllowed(urls[index], AGENT)) allowed++;
  return allowed;
}

function parseAndCheck(sites, form, count) {
  return race({
    ours: () => sites.map((site) => askOurs(ours(site[form]), site.urls, count)),
    peer: () => sites.map((site) => askPeer(peer(site[form]), site.urls, count)),
  });
}

function checkOnly(sites) {
  const ourFiles = sites.map(({ text }) => ours(text));
  const peerFiles = sites.map(({ text }) => peer(text));
  const times = race({
    ours: () => sites.map(({ urls }, index) => askOurs(ourFiles[index], urls, 100)),
    peer: () => sites.map(({ urls }, index) => askPeer(peerFiles[index], urls, 100)),
  });
  const scale = 1e6 / (sites.length * 100);
  return { ours: times.ours * scale, peer: times.peer * scale };
}

/** Rows of a name, a unit and both libraries' times. */
export function timeWorkloads(sites) {
  const large = sites.filter(({ text }) => text.match(/allow/gi)?.length >= 500);
  return [
    ["cold, strings", "ms", parseAndCheck(sites, "text", 1)],
    ["cold, bytes", "ms", parseAndCheck(sites, "bytes", 1)],
    ["crawl, strings", "ms", parseAndCheck(sites, "text", 100)],
    ["crawl, bytes", "ms", parseAndCheck(sites, "bytes", 100)],
    ["warm", "ns", checkOnly(sites)],
    ...(large.length > 0 ? [[`large (${large.length} files)`, "ns", checkOnly(large)]] : []),
  ];
}
