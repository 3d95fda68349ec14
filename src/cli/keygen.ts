import { writeFile } from "node:fs/promises";
import { printable } from "../base/text.js";
import { generateSigningKey } from "../entries/sign.js";
import { describeFileError, UsageError, writeLines } from "./output.js";

export async function keygen(path: string): Promise<void> {
  if (path === "-") throw new UsageError("a private key is written only to a file");
  const key = await generateSigningKey();
  try {
    // "x" fails if anything is there already, a symbolic link included.
    await writeFile(path, `${JSON.stringify(key, null, 2)}\n`, { flag: "wx", mode: 0o600 });
  } catch (error) {
    throw new UsageError(`cannot write ${path}: ${describeFileError(error)}`);
  }
  return writeLines([`Wrote a private key to ${printable(path, 1000)}. Its key id is ${key.kid}.`]);
}
