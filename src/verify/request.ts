import type { RequestDescriptor } from "http-message-sig";
import { invalidArgument, invalidOption } from "../base/errors.js";
import { type HeaderFields, joinedHeader } from "../base/headers.js";
import { integerOption, knownOptions } from "../base/options.js";
import { parseUrl } from "../base/url.js";
import { parseAddress } from "./ip/address.js";
import { compileRanges } from "./ip/ranges.js";
import type { IncomingRequest, VerifierOptions, VerifyInput } from "./types.js";

/** The argument of `verify`, with a request that was passed alone put in its place. */
export function readInput(input: VerifyInput | IncomingRequest): VerifyInput {
  if (Object(input) !== input) invalidArgument("The input", "an object", input);
  // Express's `ip` follows its own proxy setting, so a socket comes first.
  const read: VerifyInput =
    "headers" in input
      ? { request: input, ip: input.socket?.remoteAddress ?? (input as VerifyInput).ip }
      : knownOptions(input, ["ip", "userAgent", "request"]);
  const { request } = read;
  if (
    request === undefined
      ? !("ip" in read || "userAgent" in read)
      : Object(request?.headers) !== request?.headers
  )
    invalidArgument(
      "The input",
      "{ ip, userAgent }, or have a request with headers (in Hono, c.req.raw)",
      request ?? input,
    );
  return read;
}

function listed(headers: HeaderFields, name: string): string[] {
  return joinedHeader(headers, name)
    .split(",")
    .map((entry) => entry.trim())
    .filter(Boolean);
}

/** The absolute URL that the request was sent to, as far as this server can see; `host` and `scheme` override. */
function targetOf(request: IncomingRequest, host?: string, scheme?: string): string {
  const { headers, socket } = request;
  const url = request.originalUrl ?? request.url ?? "/";
  const [, ownScheme, ownHost, path] = /^(https?):\/\/([^/?#]*)(.*)/i.exec(url) ?? [];
  const authority = host ?? ownHost ?? (joinedHeader(headers, ":authority") || joinedHeader(headers, "host"));
  // A Host that holds a path would make a signature for one URL fit another.
  if (!/^[^\s/?#@\\]+$/.test(authority)) return "";
  return `${scheme ?? ownScheme ?? (socket?.encrypted ? "https" : "http")}://${authority}${path ?? url}`;
}

/** The request as http-message-sig takes it, with its host. `undefined` if it has no valid address. */
export function describeRequest(
  request: IncomingRequest,
): { message: RequestDescriptor; host: string } | undefined {
  const targetUri = targetOf(request);
  const host = parseUrl(targetUri)?.host;
  const { headers, method = "GET" } = request;
  const names =
    Symbol.iterator in headers
      ? Array.from(headers as Iterable<[string, string]>, ([name]) => name)
      : Object.keys(headers);
  const fields = [...new Set(names.map((name) => name.toLowerCase()))]
    .filter((name) => !name.startsWith(":"))
    .map((name) => ({ name, value: joinedHeader(headers, name) }));
  return host ? { message: { kind: "request", method, targetUri, fields }, host } : undefined;
}

/** Returns a function that sees through the proxies which the caller trusts, and no others. */
export function proxyReader(
  trustProxy: VerifierOptions["trustProxy"] = 0,
): (peer: string, request?: IncomingRequest) => [ip: string, request?: IncomingRequest] {
  const proxies = typeof trustProxy === "object" ? compileRanges("trustProxy", trustProxy) : undefined;
  if (proxies?.files[0]) invalidOption("trustProxy", "a list of CIDR prefixes", proxies.files[0]);
  const hops = proxies ? 0 : integerOption("trustProxy", trustProxy as number, 0);
  const isTrusted = (ip: string, hop: number): boolean => {
    const address = proxies && parseAddress(ip);
    return address ? proxies.listed.has(address) : hop < hops;
  };
  return (peer, request) => {
    if (!request || !isTrusted(peer, 0)) return [peer, request];
    const { headers, method } = request;
    // Each proxy appends its own peer. Whatever stands further left came from the client, and may be a lie.
    const chain = listed(headers, "x-forwarded-for");
    let ip = peer;
    for (let hop = 0; chain.length > 0 && isTrusted(ip, hop); hop++) {
      ip = (chain.pop() as string).replace(/^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/, "$1$2");
    }
    const scheme = /^https?$/.exec(listed(headers, "x-forwarded-proto").at(-1) ?? "")?.[0];
    const url = targetOf(request, listed(headers, "x-forwarded-host").at(-1), scheme);
    return [ip, { method, headers, url: url || "http://" }];
  };
}
