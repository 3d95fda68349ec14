import { parseRobotsTxt } from "robots-policy";
import {
  BULKY_FILES,
  LONG_PATH,
  MIB,
  manyWildcards,
  SHORT_PATH,
  WILDCARD_FILES,
} from "../support/hostile.js";
import { bytesHeld, figure, once, race, table } from "./measure.js";

function use(body, options) {
  const robots = parseRobotsTxt(body, options);
  const rules = robots.forAgent("examplebot");
  for (let check = 0; check < 4; check++) rules.isAllowed("/page");
  return [robots, rules, rules.crawlDelay];
}

export default async function run() {
  table(
    "2 MiB of wildcard rules against a 16 KiB URL",
    ["Rules", "Reason", "First check, with indexing", "Later checks"],
    Object.entries(WILDCARD_FILES).map(([name, make]) => {
      const robots = parseRobotsTxt(make(2 * MIB));
      const rules = robots.forAgent("examplebot");
      const check = () => rules.explain(LONG_PATH);
      const first = Math.max(
        once(check),
        once(() => robots.isAllowed(LONG_PATH.slice(0, 128), "examplebot")),
      );
      return [`\`${name}\``, check().reason, `${figure(first)} ms`, `${figure(race({ check }, 2).check)} ms`];
    }),
  );

  const { explain } = parseRobotsTxt(manyWildcards(2 * MIB)).forAgent("examplebot");
  const { short } = race({ short: () => explain(SHORT_PATH) }, 2);
  table(
    "2 MiB of rules with 18 wildcards each",
    ["URL", "Reason", "A check"],
    [["81 characters", explain(SHORT_PATH).reason, `${figure(short)} ms`]],
  );

  const rows = [];
  for (const [name, make] of Object.entries(BULKY_FILES)) {
    const cells = [name];
    for (const size of [2 * MIB, 20 * MIB]) {
      const text = Buffer.from(make(size)).toString();
      const job = () => use(text, { maxBytes: size });
      cells.push(`${figure(race({ job }, 2).job)} ms, ${figure((await bytesHeld(job)) / 1e6)} MB`);
    }
    rows.push(cells);
  }
  table("Bulky files: parse, index and check", ["File", "2 MiB", "20 MiB"], rows);

  const bodies = [2 * MIB, 200e6].map((size) =>
    Buffer.alloc(size, "User-agent: *\nDisallow: /some/folder/\n"),
  );
  table(
    "A body past the limit",
    ["Input", "2 MiB", "200 MB"],
    Object.entries({ bytes: bodies, string: bodies.map(String) }).map(([name, [small, huge]]) => [
      name,
      ...Object.values(race({ small: () => use(small), huge: () => use(huge) }, 3)).map(
        (ms) => `${figure(ms)} ms`,
      ),
    ]),
  );
}
