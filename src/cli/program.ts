import { Command, InvalidArgumentError, Option } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { fail } from "./output.js";

export const SOURCE = "a robots.txt file, a URL on the site, or - for standard input";
export const AGENT = "the crawler: a token or a whole User-Agent header";

export const program: Command = new Command("robots-policy")
  .description("Find out what a site permits, and why.")
  .version(manifest.version)
  .exitOverride()
  .configureOutput({ outputError: fail })
  .addHelpText(
    "after",
    "\nExample:\n  robots-policy check https://example.com/page --agent ExampleBot\n\nExit codes: 0 allowed or clean, 1 disallowed or errors found, 2 a wrong call or an unreadable input.",
  );

/** Declares a command. Its action should import the code that it runs, so that none pays for another's. */
export function command(name: string, description: string, examples: readonly string[]): Command {
  return program
    .command(name)
    .description(description)
    .addHelpText(
      "after",
      `\nExamples:\n${examples.map((example) => `  robots-policy ${name} ${example}`).join("\n")}`,
    );
}

export function modeOption(description: string): Option {
  return new Option("--mode <mode>", description).choices(["rfc9309", "google", "legacy"]);
}

/** For an option that takes names, either repeated or with commas. */
export function names(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, ...value.split(",").map((name) => name.trim())];
}

/** For `--agent`. A whole header may hold commas, but names with only commas between them are a list. */
export function agents(value: string, earlier?: readonly string[]): string[] {
  const isList = names(value).every((name) => /^[\w.*-]+$/.test(name));
  return isList ? names(value, earlier) : repeated(value, earlier);
}

export function oneAgent(value: string, earlier: string | undefined): string {
  if (earlier === undefined && agents(value).length === 1) return value;
  throw new InvalidArgumentError("This command takes one crawler.");
}

/** For an option that may be given several times. */
export function repeated(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}
