import { command } from "./program.js";

export function addIdentityCommands(): void {
  command("verify", "check that a request really came from the crawler it names", [
    "--ip 68.67.112.106 --user-agent YouBot",
  ])
    .requiredOption("--ip <address>", "the address that the request came from")
    .requiredOption("--user-agent <header>", "its User-Agent header")
    .option("--json", "print JSON")
    .action(async (options) => (await import("./verify.js")).verify(options));
}
