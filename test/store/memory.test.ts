import { describe, expect, it } from "vitest";
import { createMemoryStore } from "../../src/entries/client-node.js";
import { manualClock, mockedClient } from "../support/clients.js";
import { read, storeContract, write } from "../support/store-contract.js";

describe("the store contract", () => storeContract(() => createMemoryStore()));

it.each([{ maxEntries: 3 }, { maxBytes: 500 }])(
  "with %j, evicts the oldest entries but no running pause",
  async (limit) => {
    const store = createMemoryStore(limit);
    await write(store, "pause", "p", { pinMs: 50_000 });
    for (const key of "abcd") await write(store, key, "x".repeat(100));
    const kept = await Promise.all(["pause", ..."abcd"].map((key) => read(store, key)));
    expect(kept.map(Boolean)).toEqual([true, false, false, true, true]);
  },
);

it("when running pauses fill it, a new host must wait for one to end", async () => {
  const clock = manualClock();
  const store = createMemoryStore({ maxEntries: 2, now: clock.now });
  const { client, requests } = mockedClient("", undefined, { store });
  for (const host of "ab") await client.fetch(`https://${host}.example/`);
  expect(await client.fetch("https://c.example/")).toMatchObject({
    outcome: "retry-later",
    reason: "store-unavailable",
    message: expect.stringContaining("maxEntries"),
  });
  clock.time += 1000;
  expect([(await client.fetch("https://c.example/")).outcome, requests.length]).toEqual(["fetched", 3]);
});
