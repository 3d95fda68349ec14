import { execSync } from "node:child_process";
import { DATA, DATA_SETS, hasData } from "./outside-data.js";

export default function setup() {
  // The command line, the examples and the docs are tested as users meet them: built.
  if (!process.env.SKIP_BUILD) execSync("npx tsup --silent", { stdio: "inherit" });
  return () => {
    const missing = DATA_SETS.filter((name) => !hasData(name));
    if (missing.length > 0)
      console.log(`Skipped the tests that need ${missing.join(", ")}: not found in ${DATA}.`);
  };
}
