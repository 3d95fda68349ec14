import { agentName, productToken } from "../base/agent.js";
import { invalidOption } from "../base/errors.js";
import { joinedHeader } from "../base/headers.js";
import { crawlers as knownCrawlers } from "../crawlers/table.js";
import { readClaims } from "../signatures/claims.js";
import { finding, strongest } from "./findings.js";
import { isLocal, parseAddress } from "./ip/address.js";
import { compileRanges, rangeCheck } from "./ip/ranges.js";
import { reverseDnsCheck } from "./ip/reverse-dns.js";
import { proxyReader, readInput } from "./request.js";
import type { Settings } from "./settings.js";
import { allowedDirectories } from "./signature/key-finder.js";
import { signatureCheck } from "./signature/web-bot-auth.js";
import type {
  Finding,
  IncomingRequest,
  KnownCrawler,
  Method,
  Verification,
  Verifier,
  VerifierOptions,
} from "./types.js";

function conclude({ token: crawler }: KnownCrawler, findings: readonly Finding[]): Verification {
  const telling = findings.filter(({ reason }) => reason !== "no-method");
  const deciding = strongest(telling);
  if (!deciding)
    return {
      status: "unverifiable",
      crawler,
      reason: "no-method",
      message: `no way to verify ${crawler} is known`,
    };
  const message = [
    ...new Set(telling.filter(({ result }) => result === deciding.result).map((each) => each.message)),
  ].join("; ");
  return {
    status: deciding.result === "fail" ? "spoofed" : "unverifiable",
    crawler,
    reason: deciding.reason,
    message,
  };
}

/** Behind a proxy every address is the proxy's, and the Host may be too, so a failure proves nothing. */
function allowingForProxy(ip: string, findings: readonly Finding[]): readonly Finding[] {
  const address = parseAddress(ip);
  if (!address || !isLocal(address) || findings.every(({ reason }) => reason === "no-method"))
    return findings;
  const message = `${ip} is not a public address, so it must be a proxy's; set trustProxy to read X-Forwarded-For`;
  return [finding("inconclusive", "undeclared-proxy", message), ...findings];
}

export function verifier(settings: Settings, options: VerifierOptions): Verifier {
  const seeThroughProxies = proxyReader(options.trustProxy);
  const checkSignature = signatureCheck(settings, options);
  const checkRanges = rangeCheck(settings);
  const checkReverseDns = reverseDnsCheck(settings);
  const byName = new Map<string, KnownCrawler>();
  const byDirectory = new Map<string, KnownCrawler>();
  for (const crawler of Object.values<KnownCrawler>(options.crawlers ?? knownCrawlers)) {
    if (typeof crawler?.token !== "string")
      invalidOption("Each of crawlers", "an object with a token", crawler);
    if (!Array.isArray(crawler.reverseDns ?? []))
      invalidOption("reverseDns", "a list of names", crawler.reverseDns);
    if (crawler.ranges) compileRanges("ranges", crawler.ranges);
    byName.set(agentName(crawler.token), crawler);
    for (const directory of allowedDirectories(crawler.keyDirectories))
      byDirectory.set(directory.id, byDirectory.get(directory.id) ?? crawler);
  }

  /** An agent that browses with an ordinary User-Agent names itself in its signature alone. */
  function signerOf(request: IncomingRequest): KnownCrawler | undefined {
    try {
      return readClaims(request.headers)
        .map(({ directory }) => directory && byDirectory.get(directory.id))
        .find(Boolean);
    } catch {
      return undefined;
    }
  }

  return {
    async verify(given) {
      const input = readInput(given);
      const [ip, request] = seeThroughProxies(
        input.ip ?? input.request?.socket?.remoteAddress ?? "",
        input.request,
      );
      const userAgent = input.userAgent ?? (request ? joinedHeader(request.headers, "user-agent") : "");
      const crawler =
        byName.get(productToken(userAgent)?.toLowerCase() ?? "") ?? (request && signerOf(request));
      if (!crawler)
        return {
          status: "unknown",
          reason: "no-known-crawler",
          message: "the request names no known crawler",
        };
      const methods: [Method, () => Promise<Finding> | undefined][] = [
        ["web-bot-auth", () => request && checkSignature(request, crawler)],
        ["ip-range", () => checkRanges(ip, crawler)],
        ["reverse-dns", () => checkReverseDns(ip, crawler)],
      ];
      const findings: Finding[] = [];
      for (const [method, check] of methods) {
        const found = await check();
        if (found?.result === "pass")
          return {
            status: "verified",
            crawler: crawler.token,
            method,
            reason: found.reason,
            message: found.message,
          };
        if (found) findings.push(found);
      }
      return conclude(crawler, allowingForProxy(ip, findings));
    },
  };
}
