import { expect, it } from "vitest";
import { createRedisStore } from "../../src/entries/redis.js";
import { mockedClient } from "../support/clients.js";
import { mistake } from "../support/errors.js";

// `npm run test:redis` has the tests that need a server.
it.each([
  ["fails", () => Promise.reject(new Error("ECONNREFUSED")), "Redis: ECONNREFUSED"],
  ["hangs", () => new Promise(() => {}), "Redis: no answer within 30 ms"],
  ["returns nothing", async () => {}, "sendCommand must resolve"],
])("fetches nothing when sendCommand %s", async (_, sendCommand, cause) => {
  const { client, requests } = mockedClient("", undefined, {
    store: createRedisStore({ sendCommand, timeoutMs: 30 }),
  });
  expect(await client.fetch("https://example.com/")).toMatchObject({
    outcome: "retry-later",
    reason: "store-unavailable",
    message: expect.stringContaining(cause),
  });
  expect(requests).toEqual([]);
});

it.each([undefined, {}, { sendCommand() {}, prefix: 1 }])("refuses the options %j", (options) => {
  expect(() => createRedisStore(options)).toThrow(mistake("invalid-option"));
});
