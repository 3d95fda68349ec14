#!/usr/bin/env node
import { CommanderError } from "commander";
import { addAuthoringCommands } from "./authoring-commands.js";
import { addCrawlingCommands } from "./crawling-commands.js";
import { addIdentityCommands } from "./identity-commands.js";
import { fail } from "./output.js";
import { program } from "./program.js";

addCrawlingCommands();
addAuthoringCommands();
addIdentityCommands();

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // The reader has left, as `| head` does. The rest was never checked, so 0 would be a guess; 141 is what SIGPIPE gives.
  if (error.code === "EPIPE") process.exit(process.exitCode || 141);
  fail(error.message);
  process.exit(2);
});

program.parseAsync().catch((error: Error) => {
  if (!(error instanceof CommanderError)) fail(error.message);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
});
