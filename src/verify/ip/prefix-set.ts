import { type Address, parseAddress } from "./address.js";

type Interval = readonly [first: bigint, last: bigint];

/** IPv4 is numbered above all of IPv6, so one sorted list serves both. */
const IPV4_BASE = 1n << 128n;

function toNumber(address: Address): bigint {
  if ("octets" in address)
    return IPV4_BASE + BigInt(address.octets.reduce((sum, octet) => sum * 256 + octet));
  return address.parts.reduce((sum, part) => (sum << 16n) + BigInt(part), 0n);
}

/** A CIDR prefix, or a single address. */
export function parsePrefix(text: unknown): Interval | undefined {
  const [, start, length] = /^([^/]+)(?:\/(\d{1,3}))?$/.exec(String(text).trim()) ?? [];
  const address = parseAddress(start);
  const width = start?.includes(":") ? 128 : 32;
  const hostBits = width - Number(length ?? width);
  if (!address || hostBits < 0 || (hostBits > 32 && "octets" in address)) return undefined;
  const hostMask = (1n << BigInt(hostBits)) - 1n;
  const number = toNumber(address);
  return [number & ~hostMask, number | hostMask];
}

/** Answers by binary search over disjoint intervals. */
export class PrefixSet {
  readonly #intervals: Interval[] = [];

  constructor(intervals: readonly Interval[]) {
    const sorted = [...intervals].sort(([a], [b]) => (a < b ? -1 : a > b ? 1 : 0));
    for (const [first, last] of sorted) {
      const previous = this.#intervals.at(-1);
      if (!previous || first > previous[1]) this.#intervals.push([first, last]);
      else if (last > previous[1]) this.#intervals[this.#intervals.length - 1] = [previous[0], last];
    }
  }

  has(address: Address): boolean {
    const number = toNumber(address);
    let low = 0;
    let high = this.#intervals.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      const interval = this.#intervals[middle] as Interval;
      if (number < interval[0]) high = middle;
      else if (number > interval[1]) low = middle + 1;
      else return true;
    }
    return false;
  }
}
