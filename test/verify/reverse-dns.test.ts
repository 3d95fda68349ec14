import { createSocket } from "node:dgram";
import { Resolver } from "node:dns/promises";
import { once } from "node:events";
import packet from "dns-packet";
import { afterAll, expect, it } from "vitest";
import { createReverseDnsCheck as createPortableCheck } from "../../src/entries/verify.js";
import { createReverseDnsCheck } from "../../src/entries/verify-node.js";
import { offlineVerifier } from "../support/verification.js";

const SERVFAIL = 2;
const NXDOMAIN = 3;
const ptr = (last) => `${last}.113.0.203.in-addr.arpa`;
const ZONE = {
  [`PTR ${ptr(10)}`]: ["crawl-01.bot.yottis.ru"],
  [`PTR ${ptr(11)}`]: ["other.example", "dead.bot.yottis.ru", "Crawl-01.BOT.yottis.ru"],
  [`PTR ${ptr(12)}`]: ["evilbot.yottis.ru", "bot.yottis.ru.example.com", "bot.yottis.ru"],
  [`PTR ${ptr(13)}`]: ["crawl-01.bot.yottis.ru", "gone.bot.yottis.ru"],
  [`PTR ${ptr(14)}`]: "servfail",
  [`PTR ${ptr(15)}`]: "silence",
  [`PTR ${ptr(16)}`]: ["crawl-01.bot.yottis.ru", "dead.bot.yottis.ru"],
  [`PTR ${ptr(17)}`]: [],
  [`PTR ${ptr(18)}`]: Array.from({ length: 9 }, (_, n) => `${n}.bot.yottis.ru`),
  [`PTR a.${"0.".repeat(23)}8.b.d.0.1.0.0.2.ip6.arpa`]: ["crawl-01.bot.yottis.ru"],
  "A crawl-01.bot.yottis.ru": ["203.0.113.10", "203.0.113.11"],
  "AAAA crawl-01.bot.yottis.ru": ["2001:db8::a"],
  "A dead.bot.yottis.ru": "servfail",
  ...Object.fromEntries(
    ["evilbot.yottis.ru", "bot.yottis.ru.example.com", "bot.yottis.ru"].map((name) => [
      `A ${name}`,
      ["203.0.113.12"],
    ]),
  ),
};

const server = createSocket("udp4").bind(0, "127.0.0.1");
server.on("message", (message, { port, address }) => {
  const { id, questions } = packet.decode(message);
  const [{ type, name }] = questions;
  const found = ZONE[`${type} ${name.toLowerCase()}`];
  if (found === "silence") return;
  const answers = Array.isArray(found) ? found.map((data) => ({ type, name, data, ttl: 1 })) : [];
  const code = found === "servfail" ? SERVFAIL : found ? 0 : NXDOMAIN;
  server.send(
    packet.encode({ type: "response", id, flags: packet.RECURSION_AVAILABLE | code, questions, answers }),
    port,
    address,
  );
});
await once(server, "listening");
afterAll(() => server.close());
const resolver = new Resolver({ timeout: 300, tries: 1 });
resolver.setServers([`127.0.0.1:${server.address().port}`]);

it.each([
  ...["203.0.113.10", "::ffff:203.0.113.10", "::FFFF:cb00:710a", "203.0.113.11", "2001:DB8:0::000a"].map(
    (ip) => [ip, "verified", "confirmed"],
  ),
  ...["203.0.113.12", "203.0.113.17", "203.0.113.99"].map((ip) => [ip, "spoofed", "wrong-host-name"]),
  ["203.0.113.13", "spoofed", "not-forward-confirmed"],
  ...["203.0.113.14", "203.0.113.15", "203.0.113.16"].map((ip) => [ip, "unverifiable", "lookup-failed"]),
  ["203.0.113.18", "unverifiable", "too-many-lookups"],
])("through a real resolver, %s is %s", async (ip, status, reason) => {
  const result = await offlineVerifier({ resolver }).verify({
    ip,
    userAgent: "YottisBot/1.0 (+https://yottis.ru/bot)",
  });
  expect(result).toMatchObject({ status, reason, crawler: "YottisBot" });
});

it.each([
  ["youbot-{ip}.search.you.com", "youbot-203-0-113-1.search.you.com.", "pass"],
  ["youbot-{ip}.search.you.com", "youbot-203-0-113-2.search.you.com", "fail"],
  ["youbot-{ip}.search.you.com", "x.youbot-203-0-113-1.search.you.com", "fail"],
  ["crawl-*.googlebot.com", "crawl-1-2.googlebot.com", "pass"],
  ["crawl-*.googlebot.com", "crawl-1.x.googlebot.com", "fail"],
  ["crawl-*.googlebot.com", "crawl-1.googlebotxcom", "fail"],
  [".baidu.com", "a.crawl.baidu.com", "pass"],
  [".baidu.com", "a\\.baidu.com", "fail"],
])("the pattern %s and the name %s: %s", async (pattern, name, result) => {
  const { resolver } = offlineVerifier({
    records: { [ptr(1)]: [name], [name.replace(/\.$/, "")]: ["203.0.113.1"] },
  });
  expect((await createReverseDnsCheck({ resolver })("203.0.113.1", { reverseDns: [pattern] })).result).toBe(
    result,
  );
});

it("shares and caches lookups, and soon forgets an outage", async () => {
  const records = { [ptr(1)]: "ESERVFAIL", "a.bot.yottis.ru": ["203.0.113.1"] };
  const { verify, resolver, clock } = offlineVerifier({ records });
  const statuses = async () =>
    new Set(
      (
        await Promise.all(
          Array.from({ length: 200 }, () => verify({ ip: "203.0.113.1", userAgent: "YottisBot" })),
        )
      ).map(({ status }) => status),
    );
  expect(await statuses()).toEqual(new Set(["unverifiable"]));
  records[ptr(1)] = ["a.bot.yottis.ru"];
  for (const step of [5000, 3_000_000]) {
    clock.time += step;
    expect([await statuses(), resolver.resolvePtr.mock.calls.length]).toEqual([new Set(["verified"]), 3]);
  }
});

it("starts a bounded number of lookups in a flood, even after they time out", async () => {
  const { verify, resolver } = offlineVerifier({ timeoutMs: 10 });
  resolver.resolvePtr.mockReturnValue(new Promise(() => {}));
  for (const wave of ["a", "b"]) {
    const results = await Promise.all(
      Array.from({ length: 2000 }, (_, n) =>
        verify({ ip: `2001:db8::${wave}:${n}`, userAgent: "YottisBot" }),
      ),
    );
    expect(new Set(results.map(({ status }) => status))).toEqual(new Set(["unverifiable"]));
  }
  expect(resolver.resolvePtr).toHaveBeenCalledTimes(16);
});

it("serves others while one network stalls its lookups, and after many have timed out", async () => {
  const { verify, resolver } = offlineVerifier({ timeoutMs: 50 });
  resolver.resolvePtr.mockImplementation(async (name) =>
    name.endsWith("ip6.arpa") ? new Promise(() => {}) : [],
  );
  const ask = (ip) => verify({ ip, userAgent: "YottisBot" });
  const oneNetwork = Array.from({ length: 100 }, (_, n) => ask(`2001:db8::${n}`));
  expect((await ask("203.0.113.1")).reason).toBe("wrong-host-name");
  await Promise.all([...oneNetwork, ...Array.from({ length: 100 }, (_, n) => ask(`2001:db8:${n + 1}::1`))]);
  expect(resolver.resolvePtr).toHaveBeenCalledTimes(1 + 64);
  expect((await ask("203.0.113.2")).reason).toBe("wrong-host-name");
});

it("says so where there is no resolver", async () => {
  expect(await createPortableCheck()("203.0.113.1", { reverseDns: [".example"] })).toMatchObject({
    result: "inconclusive",
    message: expect.stringContaining("resolver"),
  });
});
