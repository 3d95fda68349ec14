import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import { connect } from "node:net";
import { onTestFinished } from "vitest";

export const PASSWORD = "s3cret/@word";

/**
 * A forward proxy on loopback, closed when the test ends. It takes every name for 127.0.0.1, so `site.test` can be
 * reached through it and in no other way. With `status`, it answers everything itself.
 */
export async function startProxy({ status, needsPassword = true } = {}) {
  const log = [];
  const tunnels = [];
  const refusalFor = ({ method, url, headers }) => {
    const isKnown = headers["proxy-authorization"] === `Basic ${btoa(`user:${PASSWORD}`)}`;
    if (needsPassword && !isKnown) return 407;
    log.push(`${method} ${url}`);
    return status;
  };
  const server = createServer((request, response) => {
    const refusal = refusalFor(request);
    if (refusal) return response.writeHead(refusal, { "proxy-authenticate": "Basic" }).end();
    const { port, pathname, search } = new URL(request.url);
    const { "proxy-authorization": _, ...headers } = request.headers;
    const options = {
      host: "127.0.0.1",
      port,
      path: pathname + search,
      method: request.method,
      agent: false,
    };
    const onward = forward({ ...options, headers: { ...headers, via: "proxy" } }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.rawHeaders)),
    );
    request.pipe(onward.on("error", () => response.destroy()));
  });
  server.on("connect", (request, socket) => {
    tunnels.push(socket.on("error", () => {}));
    const refusal = refusalFor(request);
    if (refusal) return socket.end(`HTTP/1.1 ${refusal} No\r\n\r\n`);
    const onward = connect(Number(request.url.split(":").at(-1)), "127.0.0.1", () => {
      socket.write("HTTP/1.1 200 OK\r\n\r\n");
      socket.pipe(onward).pipe(socket);
    });
    tunnels.push(onward.on("error", () => socket.destroy()));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    for (const socket of tunnels) socket.destroy();
    server.close().closeAllConnections();
  });
  const credentials = needsPassword ? `user:${encodeURIComponent(PASSWORD)}@` : "";
  return { log, url: `http://${credentials}127.0.0.1:${server.address().port}` };
}
