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
  // The reader has all it wants, as with `| head`.
  if (error.code === "EPIPE") process.exit();
  fail(error.message);
  process.exit(2);
});

program.parseAsync().catch((error: Error) => {
  if (!(error instanceof CommanderError)) fail(error.message);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
});
