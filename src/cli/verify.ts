import { isIP } from "node:net";
import { createVerifier } from "../entries/verify-node.js";
import { paint, toJson, UsageError, writeLines } from "./output.js";
import { proxyFromEnvironment } from "./remote.js";

const COLOURS = { verified: "green", spoofed: "red", unverifiable: "yellow", unknown: "yellow" } as const;

export async function verify({
  ip,
  userAgent,
  json,
}: {
  ip: string;
  userAgent: string;
  json?: boolean;
}): Promise<void> {
  if (!isIP(ip)) throw new UsageError(`--ip must be an IP address, got ${ip}`);
  const result = await createVerifier({ proxy: proxyFromEnvironment }).verify({ ip, userAgent });
  const { status, crawler, message } = result;
  if (status !== "verified") process.exitCode = 1;
  return writeLines([
    json ? toJson(result) : `${paint(COLOURS[status], status)}${crawler ? ` ${crawler}` : ""}: ${message}`,
  ]);
}
