import http from "node:http";
import https from "node:https";
import { LRUCache } from "lru-cache";
import { pairRawHeaders } from "../base/headers.js";
import { Cancellation, onAbort, orAbort } from "./abort.js";
import { readCodings } from "./codings.js";
import { decode } from "./node-decoders.js";
import { hasBody } from "./status.js";
import type { HttpRequest, HttpResponse, Route } from "./types.js";

// Node's fetch cannot check the address it connects to, joins X-Robots-Tag lines, and takes half a gzip stream for
// the whole. undici's own API hands over `identity, br` undecoded, and refuses a control byte in any header.

/** Shorter than the usual server's five seconds, so that a socket is seldom reused just as it closes. */
const IDLE_SOCKET_MS = 4000;
const MAX_HEADER_BYTES = 262_144;
/** A pool that is dropped closes its sockets as they fall idle. */
const MAX_POOLS = 1000;

function toHttpResponse(message: http.IncomingMessage, cancellation: Cancellation): HttpResponse {
  const status = message.statusCode ?? 0;
  const fields = pairRawHeaders(message.rawHeaders);
  const headers = new Headers(fields);
  const closed = new Cancellation();
  let chunks: AsyncIterator<Uint8Array, unknown> | undefined;
  // The reader gets the error; without a listener it would be thrown before there is a reader.
  message.on("error", () => {});
  return {
    status,
    statusText: message.statusMessage ?? "",
    headers,
    fields,
    async read() {
      if (!chunks) {
        const isEmpty = !hasBody(status) || headers.get("content-length") === "0";
        const codings = isEmpty ? [] : readCodings(headers.get("content-encoding") ?? "");
        chunks = decode(message[Symbol.asyncIterator](), codings, closed);
      }
      return (await orAbort(chunks.next(), cancellation)).value as Uint8Array | undefined;
    },
    close() {
      closed.abort(new Error("the response was closed"));
      // A response that has fully arrived leaves its socket fit for reuse.
      if (message.complete && !chunks) message.resume();
      else message.destroy();
    },
  };
}

export type SocketTransport = (url: URL, request: HttpRequest, route: Route) => Promise<HttpResponse>;

/** It has pools of its own, because a socket that someone else opened has not passed the guard. */
export function createSocketTransport(timeoutMs: number): SocketTransport {
  const pools = new LRUCache<string, http.Agent>({ maxSize: MAX_POOLS, sizeCalculation: () => 1 });
  return async (url, { headers, cancellation }, { proxy, lookup }) => {
    cancellation.throwIfAborted();
    const stack = url.protocol === "https:" ? https : http;
    const key = `${url.protocol}${proxy ?? ""}`;
    const proxyEnv = proxy ? { HTTP_PROXY: proxy, HTTPS_PROXY: proxy } : undefined;
    const agent = pools.get(key) ?? new stack.Agent({ keepAlive: true, timeout: IDLE_SOCKET_MS, proxyEnv });
    pools.set(key, agent);
    const message = await new Promise<http.IncomingMessage>((resolve, reject) => {
      const request = stack.get(url, {
        agent,
        lookup,
        // Node gives a tunnel this long to open.
        timeout: proxy ? timeoutMs : undefined,
        maxHeaderSize: MAX_HEADER_BYTES,
        // Permits the header values that Fetch does. The message's framing is still checked strictly.
        httpValidation: "relaxed",
        headers: { accept: "*/*", "accept-encoding": "gzip, br", ...headers },
      });
      request.on("response", resolve).on("error", reject);
      request.on("close", () => reject(new Error("the connection closed without a response")));
      onAbort(cancellation, () => {
        reject(cancellation.reason);
        request.destroy();
      });
    });
    return toHttpResponse(message, cancellation);
  };
}
