import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { afterAll, describe, expect, it } from "vitest";
import stored from "../../fixtures/store-v1.json";
import { createSqliteStore } from "../../src/entries/sqlite.js";
import { localClient } from "../support/clients.js";
import { mistake } from "../support/errors.js";
import { ROOT, runNode } from "../support/run.js";
import { answer, startSite } from "../support/sites.js";
import { read, storeContract, write } from "../support/store-contract.js";

const folder = mkdtempSync(join(tmpdir(), "sqlite-"));
afterAll(() => rmSync(folder, { recursive: true }));
let files = 0;
const newPath = () => join(folder, `${files++}.db`);

const worker = (path, code) => [
  "--input-type=module",
  "-e",
  `import { createRobotsClient } from "robots-policy/client";
   import { createSqliteStore } from "robots-policy/sqlite";
   const store = createSqliteStore(${JSON.stringify(path)});
   ${code}`,
];
const inFourProcesses = (args) => Promise.all([1, 2, 3, 4].map(() => runNode(args)));

function query(path, sql) {
  using database = new DatabaseSync(path);
  return database.prepare(sql).all().flatMap(Object.values);
}

describe("the store contract", () => storeContract(() => createSqliteStore(newPath())));

it("four processes make one file together, and lose no update", async () => {
  const path = newPath();
  const results = await inFourProcesses(
    worker(
      path,
      `for (let n = 0; n < 2000; n++) await store.update("n", (value) => ({ value: String(Number(value ?? 0) + 1), ttlMs: 60000 }));`,
    ),
  );
  expect([results.map(({ stderr }) => stderr).join(""), await read(createSqliteStore(path), "n")]).toEqual([
    "",
    "8000",
  ]);
});

it("four processes share one robots.txt request and the pause", async () => {
  const site = await startSite({ "/robots.txt": "User-agent: *\nCrawl-delay: 0.2" });
  await inFourProcesses(
    worker(
      newPath(),
      `const client = createRobotsClient({ agent: "a", store, minDelayMs: 0, maxConnections: 1, allowPrivate: ["127.0.0.1"] });
      for (const _ of [1, 2]) await client.fetch("${site.url()}");`,
    ),
  );
  expect(site.paths()).toEqual(["/robots.txt", ...Array(8).fill("/")]);
  expect(Math.min(...site.gaps())).toBeGreaterThan(195);
});

it("keeps the file and Retry-After through a restart", async () => {
  const site = await startSite({ "/": answer(429, "", { "retry-after": "600" }) });
  const path = newPath();
  for (const reason of ["status-429", "wait-too-long"]) {
    using store = createSqliteStore(path);
    expect((await localClient({ store }).fetch(site.url())).reason).toBe(reason);
  }
  expect(site.paths()).toEqual(["/robots.txt", "/"]);
});

it("keeps every finished update whole when a writer is killed", async () => {
  const path = newPath();
  const code = `for (;;) {
    let n;
    await store.update("n", (value = "0") => ({ value: \`\${(n = parseInt(value) + 1)} \`.repeat(50000), ttlMs: 60000 }));
    console.log(n);
  }`;
  for (const delayMs of [0, 7, 20, 45, 90]) {
    const child = spawn(process.execPath, worker(path, code), { cwd: ROOT });
    let output = "";
    child.stdout.on("data", (text) => {
      output += text;
    });
    await once(child.stdout, "data");
    await sleep(delayMs);
    child.kill("SIGKILL");
    await once(child, "close");
    using store = createSqliteStore(path);
    const value = await read(store, "n");
    const count = Number.parseInt(value, 10);
    expect([value === `${count} `.repeat(50_000), query(path, "PRAGMA integrity_check")]).toEqual([
      true,
      ["ok"],
    ]);
    expect(count).toBeGreaterThanOrEqual(Number(output.trim().split("\n").at(-1)));
  }
});

it("removes expired rows", async () => {
  const path = newPath();
  using store = createSqliteStore(path);
  await write(store, "kept", "x");
  for (let n = 0; n < 1500; n++) await write(store, `old${n}`, "x", { ttlMs: 500 });
  await sleep(1050);
  for (const _ of [1, 2]) await read(store, "kept");
  expect(query(path, "SELECT key FROM entries")).toEqual(["kept"]);
});

it("opens a file of format version 1", async () => {
  const path = newPath();
  copyFileSync(join(ROOT, "fixtures/store-v1.sqlite"), path);
  using store = createSqliteStore(path);
  for (const [key, value] of Object.entries(stored)) expect(await read(store, key)).toBe(value);
});

it.each([
  ["a text file", (path) => writeFileSync(path, "my notes\n".repeat(99)), "not a database"],
  ["a file of one byte", (path) => writeFileSync(path, "x"), "not a database"],
  ["another program's database", (path) => query(path, "CREATE TABLE entries (a)"), "another program"],
  [
    "a later format",
    (path) => {
      createSqliteStore(path).close();
      query(path, "PRAGMA user_version = 2");
    },
    "version 2",
  ],
])("refuses %s, and leaves it as it was", (_, make, cause) => {
  const path = newPath();
  make(path);
  const before = readFileSync(path);
  expect(() => createSqliteStore(path)).toThrow(mistake("invalid-argument", cause));
  expect(readFileSync(path).equals(before)).toBe(true);
});

it.each([[undefined], [""], [join(folder, "missing/a.db")], [newPath(), { timeout: 1 }]])(
  "refuses arguments %#",
  (...args) => {
    expect(() => createSqliteStore(...args)).toThrow(expect.objectContaining({ name: "RobotsPolicyError" }));
  },
);

it("says so when the file cannot grow, and keeps what it had", async () => {
  const path = newPath();
  const code = `await store.update("kept", () => ({ value: "x", ttlMs: 60000 }));
    const fetch = async () => new Response("#".repeat(2000000));
    const client = createRobotsClient({ agent: "a", store, fetch, allowPrivate: true });
    console.log(JSON.stringify(await client.fetch("https://example.com/")));`;
  // A limit on the size of files stands in for a full disk.
  const limited = ["-c", 'ulimit -f 500 && exec "$@"', "sh", process.execPath, ...worker(path, code)];
  const { stdout } = await promisify(execFile)("sh", limited, { cwd: ROOT });
  expect(JSON.parse(stdout)).toMatchObject({
    outcome: "retry-later",
    reason: "store-unavailable",
    message: expect.stringContaining(`${path}: disk`),
  });
  expect(await read(createSqliteStore(path), "kept")).toBe("x");
});

it("waits for another's lock without stopping the process, and gives up in time", async () => {
  const path = newPath();
  using store = createSqliteStore(path, { timeoutMs: 200 });
  using other = new DatabaseSync(path);
  other.exec("BEGIN IMMEDIATE");
  await expect(write(store, "a", "x")).rejects.toMatchObject({ cause: { message: "database is locked" } });
  setTimeout(() => other.exec("COMMIT"), 20);
  await write(store, "a", "y");
  expect(await read(store, "a")).toBe("y");
});
