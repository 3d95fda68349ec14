import { command } from "./program.js";

export function addIdentityCommands(): void {
  command("verify", "check that a request really came from the crawler it names", [
    "--ip 68.67.112.106 --user-agent YouBot",
  ])
    .requiredOption("--ip <address>", "the address that the request came from")
    .requiredOption("--user-agent <header>", "its User-Agent header")
    .option("--json", "print JSON")
    .action(async (options) => (await import("./verify.js")).verify(options));

  command("keygen", "make a private key with which a crawler signs its requests", ["bot-key.json"])
    .argument("[file]", "where to write it; an existing file is never replaced", "robots-policy-key.json")
    .action(async (file) => (await import("./keygen.js")).keygen(file));
}
