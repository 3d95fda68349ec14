import robotsParser from "robots-parser";
import { parseRobotsTxt } from "robots-policy";
import { loadSites } from "./corpus.js";
import { bytesHeld, figure, race, table } from "./measure.js";

const AGENT = "YouBot";
const ADDRESS = "https://example.com/robots.txt";

const ours = (text) => parseRobotsTxt(text).forAgent(AGENT);
const peer = (text) => robotsParser(ADDRESS, text);

function askOurs(rules, urls, count) {
  let allowed = 0;
  for (let index = 0; index < count; index++) if (rules.isAllowed(urls[index])) allowed++;
  return allowed;
}

function askPeer(robots, urls, count) {
  let allowed = 0;
  for (let index = 0; index < count; index++) if (robots.isAllowed(urls[index], AGENT)) allowed++;
  return allowed;
}

function parseAndCheck(sites, count) {
  return race({
    ours: () => sites.map(({ text, urls }) => askOurs(ours(text), urls, count)),
    peer: () => sites.map(({ text, urls }) => askPeer(peer(text), urls, count)),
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

/** Each file is decoded anew, so that a result which keeps its source alive pays for it. */
async function megabytesHeld(sites, parse, ask) {
  const keep = ({ bytes, urls }) => {
    const kept = parse(bytes.toString());
    ask(kept, urls, 100);
    return kept;
  };
  // Compiled code comes and goes on the same heap, so one reading can be a tenth off.
  const readings = [];
  for (let pass = 0; pass < 5; pass++) readings.push(await bytesHeld(() => sites.map(keep)));
  return readings.sort((a, b) => a - b)[2] / 1e6;
}

export default async function run({ robots }) {
  const sites = loadSites(robots);
  const large = sites.filter(({ text }) => text.match(/allow/gi)?.length >= 500);
  const results = [
    ["cold", "ms", parseAndCheck(sites, 1)],
    ["crawl", "ms", parseAndCheck(sites, 100)],
    ["warm", "ns", checkOnly(sites)],
    ...(large.length > 0 ? [[`large (${large.length} files)`, "ns", checkOnly(large)]] : []),
    [
      "memory",
      "MB",
      { ours: await megabytesHeld(sites, ours, askOurs), peer: await megabytesHeld(sites, peer, askPeer) },
    ],
  ];
  table(
    `robots.txt: ${sites.length} ${robots ? "" : "generated "}files`,
    ["Workload", "robots-policy", "robots-parser", "Ratio"],
    results.map(([name, unit, { ours, peer }]) => [
      name,
      `${figure(ours)} ${unit}`,
      `${figure(peer)} ${unit}`,
      `${figure(peer / ours)}x`,
    ]),
  );
}
