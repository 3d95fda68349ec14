import { createReadStream } from "node:fs";
import type { Agent } from "../base/agent.js";
import { parseUrl } from "../base/url.js";
import type { Mode } from "../entries/index.js";
import { describeFileError, UsageError } from "./output.js";

/** More than any mode reads, so that the parser sees when a file is too long. */
const MAX_FILE_BYTES = 4 * 1024 * 1024;

export interface RobotsInput {
  /** The file that a response stands for, which its status may decide. */
  readonly bodyIn?: (mode: Mode) => string | Uint8Array;
  /** For messages. */
  readonly name: string;
  readonly bytes: Uint8Array;
  /** The file's address and status, if it was fetched. */
  readonly url?: string;
  readonly status?: number;
}

/** The URL, if the argument is meant as one. */
export function asUrl(argument: string): URL | undefined {
  if (!/^https?:\/\//i.test(argument)) return undefined;
  const url = parseUrl(argument);
  if (!url) throw new UsageError(`${argument} is not a valid URL`);
  return url;
}

/** A file, or standard input for `-`. Stops soon after `limit` bytes. */
export async function readFile(path: string, limit: number): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of path === "-" ? process.stdin : createReadStream(path)) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > limit) break;
    }
  } catch (error) {
    const hint = /^[\w-]+(?:\.[\w-]+)+\/|^[\w.-]+:\d|^www\.|\.(?:com|org|net)$/.test(path)
      ? `; for a site, write https://${path}`
      : "";
    throw new UsageError(`cannot read ${path}: ${describeFileError(error)}${hint}`);
  }
  return Buffer.concat(chunks);
}

/** A local file, standard input, or the robots.txt that governs a URL. */
export async function readRobots(argument: string, agent: Agent = "robots-policy"): Promise<RobotsInput> {
  const url = asUrl(argument);
  if (!url)
    return { name: argument === "-" ? "<stdin>" : argument, bytes: await readFile(argument, MAX_FILE_BYTES) };
  const { effectiveRobotsTxt } = await import("../entries/client-node.js");
  const input = await (await import("./remote.js")).fetchRobots(url, agent);
  return { ...input, bodyIn: (mode) => effectiveRobotsTxt(input.status ?? 200, input.bytes, mode) };
}
