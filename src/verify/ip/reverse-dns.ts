import { LRUCache } from "lru-cache";
import { printable } from "../../base/text.js";
import { withDeadline } from "../../http/abort.js";
import { describeError } from "../../http/cause.js";
import { recordsOrNone } from "../../http/resolver.js";
import { finding, strongest } from "../findings.js";
import type { Settings } from "../settings.js";
import type { AddressCheck, Finding, Resolver } from "../types.js";
import { type Address, invalidAddress, parseAddress } from "./address.js";
import { LookupSlots } from "./lookup-slots.js";

const MAX_CACHED = 50_000;
/** Whoever owns an address chooses its PTR names, so only this many are resolved. */
const MAX_NAMES = 8;
const CACHE_MS = { pass: 3_600_000, fail: 300_000, inconclusive: 5000, "not-applicable": 0 };

/** `reverse()` would report an outage as "no such name", so the PTR record is asked for by name. */
function reverseName(address: Address): string {
  if ("octets" in address) return `${[...address.octets].reverse().join(".")}.in-addr.arpa`;
  return `${address.parts
    .flatMap((part) => [...part.toString(16).padStart(4, "0")])
    .reverse()
    .join(".")}.ip6.arpa`;
}

function fitsPattern(name: string, pattern: string, address: Address): boolean {
  const source = pattern
    .toLowerCase()
    .replace("{ip}", address.toString().replaceAll(".", "-"))
    .replace(/^\.|[^\w-]/g, (mark, at) =>
      mark === "*" ? "[\\w-]+" : mark === "." && at === 0 ? "(?:[\\w-]+\\.)+" : `\\${mark}`,
    );
  return new RegExp(`^${source}$`).test(name);
}

function lookupFailed(what: string, error: unknown): Finding {
  return finding(
    "inconclusive",
    "lookup-failed",
    `the DNS lookup of ${what} failed: ${describeError(error)}`,
  );
}

async function confirmForward(resolver: Resolver, name: string, address: Address): Promise<Finding> {
  try {
    const answers = await recordsOrNone(() =>
      "octets" in address ? resolver.resolve4(name) : resolver.resolve6(name),
    );
    return answers.some((answer) => parseAddress(answer)?.toString() === address.toString())
      ? finding("pass", "confirmed", `${address} is ${name}`)
      : finding(
          "fail",
          "not-forward-confirmed",
          `${address} calls itself ${name}, but that name does not lead back to it`,
        );
  } catch (error) {
    return lookupFailed(name, error);
  }
}

async function lookUp(resolver: Resolver, address: Address, patterns: readonly string[]): Promise<Finding> {
  const records = await recordsOrNone(() => resolver.resolvePtr(reverseName(address)));
  const names = records.map((name) => name.toLowerCase().replace(/\.$/, ""));
  const fitting = [...new Set(names)].filter((name) =>
    patterns.some((pattern) => fitsPattern(name, pattern, address)),
  );
  const findings: Finding[] = [];
  for (const name of fitting.slice(0, MAX_NAMES)) {
    findings.push(await confirmForward(resolver, name, address));
    if (findings.at(-1)?.result === "pass") break;
  }
  if (fitting.length > MAX_NAMES)
    findings.push(
      finding("inconclusive", "too-many-lookups", `${address} has more than ${MAX_NAMES} such names`),
    );
  const has =
    names.length > 0 ? `is ${printable(names.join(", "))}, not ${patterns.join(" or ")}` : "has no host name";
  return strongest(findings) ?? finding("fail", "wrong-host-name", `${address} ${has}`);
}

/** Checks addresses by forward-confirmed reverse DNS. */
export function reverseDnsCheck({ resolver, clock: { now }, timeoutMs }: Settings): AddressCheck {
  const cache = new LRUCache<string, { finding: Promise<Finding>; expiresAt: number }>({ max: MAX_CACHED });
  const slots = new LookupSlots();

  return async (ip, { reverseDns: patterns, reverseDnsIpv4Only }) => {
    if (!patterns?.length) return finding("not-applicable", "no-method", "no host names are published");
    const address = parseAddress(ip);
    if (!address) return invalidAddress(ip);
    if (reverseDnsIpv4Only && !("octets" in address))
      return finding("not-applicable", "no-method", "no IPv6 host names are published");
    if (!resolver)
      return finding("inconclusive", "lookup-failed", "this runtime has no DNS of its own; pass a resolver");
    const key = `${address} ${patterns}`;
    const cached = cache.get(key);
    if (cached && cached.expiresAt > now()) return cached.finding;
    const slot = slots.take(address);
    if (!slot) return finding("inconclusive", "too-many-lookups", "too many DNS lookups are running already");

    const lookup = lookUp(resolver, address, patterns).finally(slot.ended);
    const entry = {
      expiresAt: Number.POSITIVE_INFINITY,
      finding: withDeadline(timeoutMs, undefined, () => lookup).catch((error) => lookupFailed(ip, error)),
    };
    cache.set(key, entry);
    const found = await entry.finding;
    slot.abandoned();
    entry.expiresAt = now() + CACHE_MS[found.result];
    return found;
  };
}
