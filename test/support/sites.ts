import { once } from "node:events";
import { createServer } from "node:http";
import { onTestFinished } from "vitest";

const isPagePath = (path) => path !== "/robots.txt" && path !== "/.well-known/tdmrep.json";

export const answer =
  (status, body = "", headers = {}) =>
  (_, response) =>
    response.writeHead(status, headers).end(body);
export const html = (body, headers = {}) => answer(200, body, { "content-type": "text/html", ...headers });
export const redirect = (location, status = 302) => answer(status, "", { location });
export const reset = (request) => request.socket.destroy();
export const stall = () => {};

/** Each request gets the next of these; the last one repeats. */
export function inTurn(...handlers) {
  return (request, response) => (handlers.length > 1 ? handlers.shift() : handlers[0])(request, response);
}

/** Writes as fast as the peer reads, until it hangs up. */
export const endless =
  (chunk, headers = {}) =>
  (_, response) => {
    response.writeHead(200, headers);
    const write = () => {
      while (!response.destroyed && response.write(chunk));
    };
    response.on("drain", write);
    write();
  };

/**
 * A site on loopback, closed when the test ends. A route is a handler, or a string for a plain 200; `*` takes all
 * other paths. `log` has every request, with how many pages were then in flight.
 */
export async function startSite(routes = {}) {
  const log = [];
  let inFlight = 0;
  const server = createServer((request, response) => {
    const isPage = isPagePath(request.url);
    const entry = {
      path: request.url,
      method: request.method,
      headers: request.headers,
      at: performance.now(),
      inFlight: isPage ? ++inFlight : 0,
    };
    entry.closed = once(response, "close").then(() => isPage && inFlight--);
    log.push(entry);
    const route = routes[request.url] ?? (isPage ? (routes["*"] ?? html("page")) : answer(404));
    (typeof route === "string" ? answer(200, route, { "content-type": "text/plain" }) : route)(
      request,
      response,
    );
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const { port } = server.address();
  const pages = () => log.filter(({ path }) => isPagePath(path));
  return {
    port,
    routes,
    log,
    pages,
    url: (path = "/") => `http://127.0.0.1:${port}${path}`,
    paths: () => log.map(({ path }) => path),
    gaps: () =>
      pages()
        .slice(1)
        .map(({ at }, index) => at - pages()[index].at),
  };
}
