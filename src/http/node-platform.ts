import dns from "node:dns/promises";
import http from "node:http";
import { finished, type Readable } from "node:stream";
import { LRUCache } from "lru-cache";
import { getProxyForUrl } from "proxy-from-env";
import { IS_NODE } from "./fetch-transport.js";
import type { Platform } from "./network.js";
import { createSocketTransport } from "./node-transport.js";

const dispatchers = new LRUCache<string, object>({ max: 100 });

/** Node, and the runtimes that have its modules. */
export const nodePlatform: Platform = {
  createSocketTransport,

  lookup: async (name) => (await dns.lookup(name, { all: true })).map(({ address }) => address),

  defaultProxy() {
    // Node gives its global agent the environment when NODE_USE_ENV_PROXY or --use-env-proxy is on.
    const { options } = http.globalAgent as { options?: http.AgentOptions };
    return options?.proxyEnv && ((url) => getProxyForUrl(url.href));
  },

  async proxyInit(proxy) {
    // Loading undici takes as long as starting Node, so only those who need it pay.
    const { ProxyAgent } = await import("undici");
    const dispatcher = dispatchers.get(proxy) ?? new ProxyAgent({ uri: proxy, proxyTunnel: false });
    dispatchers.set(proxy, dispatcher);
    // Node's and undici's fetch read the first, and Bun's the second.
    return { dispatcher, proxy };
  },

  whenRead: IS_NODE ? (body, done) => void finished(body as Readable, done) : undefined,
};
