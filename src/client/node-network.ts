import dns from "node:dns/promises";
import http from "node:http";
import https from "node:https";
import { isIP, type LookupFunction } from "node:net";
import { pipeline, type Readable } from "node:stream";
import zlib from "node:zlib";
import { onAbort, orAbort } from "../net/abort.js";
import type { Reply } from "../net/reply.js";
import { AddressGuard, resolveAll } from "./address-guard.js";
import { fetchSender, type Lookup, type Send } from "./network.js";
import type { ClientOptions } from "./types.js";

// Node's fetch cannot check the address it connects to, joins X-Robots-Tag lines, and takes half a gzip stream for
// the whole. node:http has none of these faults.

/** Shorter than the usual server's five seconds, so that a socket is seldom reused just as it closes. */
const IDLE_SOCKET_MS = 4000;
const MAX_HEADER_BYTES = 262_144;

const systemLookup: Lookup = async (name) =>
  (await dns.lookup(name, { all: true })).map(({ address }) => address);

function decodedBody(response: http.IncomingMessage): Readable {
  const coding = response.headers["content-encoding"]?.trim().toLowerCase() ?? "";
  if (response.headers["content-length"] === "0" || [204, 304].includes(response.statusCode ?? 0))
    return response;
  // A broken stream reaches the reader as an error of the last stage.
  if (/^(?:(?:x-)?gzip|deflate)$/.test(coding)) return pipeline(response, zlib.createUnzip(), () => {});
  if (coding === "br") return pipeline(response, zlib.createBrotliDecompress(), () => {});
  if (/zstd|compress|gzip/.test(coding))
    throw new Error(`the body has Content-Encoding ${coding}, which was not asked for`);
  return response;
}

function toReply(response: http.IncomingMessage, signal: AbortSignal): Reply {
  const { rawHeaders } = response;
  const fields = rawHeaders.flatMap((name, index): [string, string][] =>
    index % 2 ? [] : [[name, rawHeaders[index + 1] ?? ""]],
  );
  let chunks: AsyncIterator<Uint8Array> | undefined;
  // The reader gets the error; without a listener it would be thrown before there is a reader.
  response.on("error", () => {});
  return {
    status: response.statusCode ?? 0,
    statusText: response.statusMessage ?? "",
    headers: new Headers(fields),
    fields,
    async read() {
      chunks ??= decodedBody(response)[Symbol.asyncIterator]();
      return (await orAbort(chunks.next(), signal)).value;
    },
    // A response that has fully arrived leaves its socket fit for reuse.
    close: () => void (response.complete && !chunks ? response.resume() : response.destroy()),
  };
}

export function nodeSender(options: ClientOptions): Send {
  // The caller's fetch may go through a proxy, which can know names that this machine does not.
  if (options.fetch) return fetchSender(options, (name) => systemLookup(name).catch(() => []));
  const { resolver } = options;
  const guard = new AddressGuard(options.allowPrivate);
  // Pools of our own: a socket that someone else opened has not passed the guard.
  const pooling = { keepAlive: true, timeout: IDLE_SOCKET_MS };
  const plain = { stack: http, agent: new http.Agent(pooling) };
  const secure = { stack: https, agent: new https.Agent(pooling) };

  /** The socket connects to the very addresses that were checked, so DNS cannot change its answer in between. */
  const guardedLookup =
    (url: URL): LookupFunction =>
    (name, { all }, done) => {
      (resolver ? resolveAll(resolver, name) : systemLookup(name))
        .then((addresses) => {
          guard.checkAddresses(url, addresses);
          return addresses.map((address) => ({ address, family: isIP(address) }));
        })
        .then(
          (found) => (all ? done(null, found) : done(null, found[0]?.address ?? "", found[0]?.family)),
          (error) => done(error, ""),
        );
    };

  return async (url, { headers, signal }) => {
    guard.checkHost(url);
    signal.throwIfAborted();
    const { stack, agent } = url.protocol === "https:" ? secure : plain;
    const response = await new Promise<http.IncomingMessage>((resolve, reject) => {
      const request = stack.get(url, {
        agent,
        lookup: guardedLookup(url),
        maxHeaderSize: MAX_HEADER_BYTES,
        headers: { accept: "*/*", "accept-encoding": "gzip, br", ...Object.fromEntries(headers) },
      });
      request.on("response", resolve).on("error", reject);
      request.on("close", () => reject(new Error("the connection closed without a response")));
      onAbort(signal, () => {
        reject(signal.reason);
        request.destroy();
      });
    });
    return toReply(response, signal);
  };
}
