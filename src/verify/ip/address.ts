import ipaddr from "ipaddr.js";
import { printable } from "../../base/text.js";
import { finding } from "../findings.js";
import type { Finding } from "../types.js";

export type Address = ipaddr.IPv4 | ipaddr.IPv6;

const LONGEST_ADDRESS = 45;

/**
 * An address in its usual spelling, with `::ffff:a.b.c.d` unwrapped. ipaddr.js alone would also take octal and
 * short forms, zones, and `::a.b.c.d` for a mapped address, each of which can pass for a crawler's.
 */
export function parseAddress(text: unknown): Address | undefined {
  if (typeof text !== "string" || text.length > LONGEST_ADDRESS) return undefined;
  const tail = text.slice(text.lastIndexOf(":") + 1);
  if ((tail === text || tail.includes(".")) && !ipaddr.IPv4.isValidFourPartDecimal(tail)) return undefined;
  if (tail === text) return ipaddr.IPv4.parse(text);
  if (/%|^::\d+\./.test(text) || !ipaddr.IPv6.isValid(text)) return undefined;
  const address = ipaddr.IPv6.parse(text);
  return address.isIPv4MappedAddress() ? address.toIPv4Address() : address;
}

/** An address that no visitor from the internet has. */
export function isLocal(address: Address): boolean {
  return /^(?:loopback|private|linkLocal|uniqueLocal|carrierGradeNat)$/.test(address.range());
}

export function invalidAddress(text: unknown): Finding {
  return finding("inconclusive", "invalid-address", `"${printable(String(text), 60)}" is not an IP address`);
}
