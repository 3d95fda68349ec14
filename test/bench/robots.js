import { loadSites, PEER } from "./corpus.js";
import { bytesHeld, ratioTable } from "./measure.js";
import { askOurs, askPeer, ours, peer, timeWorkloads } from "./workloads.js";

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
  const rows = timeWorkloads(sites);
  const memory = {
    ours: await megabytesHeld(sites, ours, askOurs),
    peer: await megabytesHeld(sites, peer, askPeer),
  };
  ratioTable(`robots.txt: ${sites.length} ${robots ? "" : "generated "}files, against ${PEER}`, [
    ...rows,
    ["memory", "MB", memory],
  ]);
}
