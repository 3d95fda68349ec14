import { agentName, productToken } from "../base/agent.js";
import { invalidArgument, invalidOption } from "../base/errors.js";
import { joinedHeader } from "../base/headers.js";
import { crawlers as knownCrawlers } from "../crawlers/table.js";
import { strongest } from "./common.js";
import { compileRanges, createRangeCheck } from "./ranges.js";
import { proxyReader } from "./request.js";
import { createReverseDnsCheck } from "./reverse-dns.js";
import { readClaims } from "./signature-claims.js";
import type {
  Finding,
  IncomingRequest,
  KnownCrawler,
  Method,
  Verification,
  Verifier,
  VerifierOptions,
} from "./types.js";
import { allowedDirectories, createSignatureCheck } from "./web-bot-auth.js";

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

/**
 * Tells whether requests really come from the crawlers they name.
 * @example (await createVerifier().verify({ ip, userAgent })).status // "verified"
 */
export function createVerifier(options: VerifierOptions = {}): Verifier {
  const seeThroughProxies = proxyReader(options.trustProxy);
  const checkSignature = createSignatureCheck(options);
  const checkRanges = createRangeCheck(options);
  const checkReverseDns = createReverseDnsCheck(options);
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
      byDirectory.set(directory, byDirectory.get(directory) ?? crawler);
  }

  /** An agent that browses with an ordinary User-Agent names itself in its signature alone. */
  function signerOf(request: IncomingRequest): KnownCrawler | undefined {
    try {
      return readClaims(request.headers)
        .map(({ directory = "" }) => byDirectory.get(directory))
        .find(Boolean);
    } catch {
      return undefined;
    }
  }

  return {
    async verify(input) {
      if (Object(input) !== input) invalidArgument("The input", "an object", input);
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
      return conclude(crawler, findings);
    },
  };
}
