import { createRobotsClient } from "../../src/entries/client-node.js";
import { SIGNED_AT } from "./signer.js";

export const resolverOf = (...addresses) => ({
  resolve4: async () => addresses.filter((address) => !address.includes(":")),
  resolve6: async () => addresses.filter((address) => address.includes(":")),
});
/** Only for clients with an injected `fetch`, so the address is never contacted. */
export const PUBLIC = resolverOf("93.184.216.34");

/** For sites on loopback. */
export const localClient = (options = {}) =>
  createRobotsClient({ agent: "ExampleBot", minDelayMs: 0, allowPrivate: ["127.0.0.1"], ...options });

/** A clock that moves only when told to, or when someone sleeps. */
export function manualClock() {
  const clock = {
    time: SIGNED_AT,
    now: () => clock.time,
    sleep: async (ms) => {
      clock.time += ms;
    },
  };
  return clock;
}

/** A client on a manual clock whose network is `respond(url, init)`. `requests` has each page request. */
export function mockedClient(robots, respond = () => new Response("page"), options = {}) {
  const clock = manualClock();
  const requests = [];
  const fetch = async (url, init) => {
    if (url.endsWith("/robots.txt"))
      return typeof robots === "string" ? new Response(robots) : robots(url, init);
    requests.push({ url, at: clock.time, headers: init.headers });
    return respond(url, init);
  };
  const agent = options.profile ? {} : { agent: "ExampleBot" };
  const client = createRobotsClient({
    ...agent,
    resolver: PUBLIC,
    fetch,
    now: clock.now,
    sleep: clock.sleep,
    ...options,
  });
  return {
    client,
    clock,
    requests,
    gaps: () => requests.slice(1).map(({ at }, index) => at - requests[index].at),
  };
}
