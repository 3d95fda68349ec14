import ipaddr from "ipaddr.js";
import { LRUCache } from "lru-cache";
import { invalidOption } from "../base/errors.js";
import { parseUrl } from "../base/url.js";

/** A request was not sent because of where it would have gone. */
export class RefusedAddress extends Error {
  constructor(url: URL, address?: string) {
    const where = address ? `resolves to ${address}, which is` : "is";
    super(`${url.hostname} ${where} not a public address; list the host in allowPrivate to permit it`);
  }
}

/** Parsing and classing an address takes microseconds, and a crawler meets the same ones again and again. */
const verdicts = new LRUCache<string, boolean>({ max: 1000, memoMethod: (text) => isPublic(text) });

function isPublic(text: string): boolean {
  if (!ipaddr.isValid(text)) return false;
  const address = ipaddr.process(text);
  // RFC 6052: on a NAT64 network every IPv4 site has such an address, with its own in the last four bytes.
  const reached =
    address.range() === "rfc6052" ? ipaddr.fromByteArray(address.toByteArray().slice(12)) : address;
  return reached.range() === "unicast";
}

/** The entry of `allowPrivate` that permits this URL's port and no other. */
export function hostAndPort({ hostname, port, protocol }: URL): string {
  return `${hostname}:${port || (protocol === "http:" ? 80 : 443)}`;
}

/** Keeps requests away from loopback, private and link-local addresses. */
export class AddressGuard {
  readonly #permitted: true | ReadonlySet<string>;

  constructor(allowPrivate: boolean | readonly string[] = false) {
    const wrong = (value: unknown): never =>
      invalidOption("allowPrivate", 'a boolean, or a list such as ["localhost", "127.0.0.1:8080"]', value);
    const normalHost = (host: string): string => {
      const text = ipaddr.IPv6.isValid(String(host)) ? `[${host}]` : host;
      const url =
        (typeof text === "string" && !text.includes("/") && parseUrl(`http://${text}`)) || wrong(host);
      return url.hostname + (/:\d+$/.exec(text)?.[0] ?? "");
    };
    if (typeof allowPrivate !== "boolean" && !Array.isArray(allowPrivate)) wrong(allowPrivate);
    this.#permitted = allowPrivate === true || new Set((allowPrivate || []).map(normalHost));
  }

  #exempts(url: URL): boolean {
    const permitted = this.#permitted;
    if (permitted === true || permitted.size === 0) return permitted === true;
    return permitted.has(url.hostname) || permitted.has(hostAndPort(url));
  }

  /** Throws for a host that is private on its face. Returns whether it is a name whose addresses need checking. */
  checkHost(url: URL): boolean {
    if (this.#exempts(url)) return false;
    // The URL parser has already turned every spelling of an address into one of these two.
    const literal = /^\[(.*)\]$|^([\d.]+)$/.exec(url.hostname);
    // RFC 6761 §6.3: these names are loopback whatever DNS says.
    if (literal ? !verdicts.memo(literal[1] ?? literal[2] ?? "") : /(?:^|\.)localhost\.?$/.test(url.hostname))
      throw new RefusedAddress(url);
    return !literal;
  }

  checkAddresses(url: URL, addresses: readonly string[]): void {
    const refused = this.#exempts(url) ? undefined : addresses.find((address) => !verdicts.memo(address));
    if (refused !== undefined) throw new RefusedAddress(url, refused);
  }
}
