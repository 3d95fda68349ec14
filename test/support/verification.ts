import { vi } from "vitest";
import { createVerifier } from "../../src/entries/verify-node.js";
import { manualClock } from "./clients.js";

export const YOU_DIRECTORY = "https://you.com/.well-known/http-message-signatures-directory";
export const dnsError = (code) => Object.assign(new Error(code), { code });

/** `records` maps a name to its answers, or to an error code. */
export function resolverFor(records = {}) {
  const lookUp = vi.fn(async (name) => {
    const found = records[name] ?? "ENOTFOUND";
    if (typeof found === "string") throw dnsError(found);
    return found;
  });
  return { resolvePtr: lookUp, resolve4: lookUp, resolve6: lookUp };
}

/** A verifier with no network: `files` maps a URL to JSON, or to a function that answers. */
export function offlineVerifier({ files = {}, records = {}, ...options } = {}) {
  const clock = manualClock();
  const resolver = resolverFor(records);
  const fetch = vi.fn(async (url, init) => {
    const file = files[url] ?? (() => new Response(null, { status: 503 }));
    return typeof file === "function" ? file(init) : Response.json(file);
  });
  return {
    ...createVerifier({ resolver, fetch, now: clock.now, authorities: ["example.com"], ...options }),
    clock,
    fetch,
    resolver,
    files,
  };
}
