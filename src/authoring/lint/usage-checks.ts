import { nearestWord } from "../../base/spelling.js";
import { CARRIERS, PURPOSES, SIGNAL_LABELS, USAGE_LABELS } from "../../usage/statements.js";
import { quoted, type ValueFault } from "./findings.js";

/** What owners write for each use, in the order of `PURPOSES`. */
const LABEL_WORDS = [/train/, /input|ground|ai.?use/, /^search$/];

/** A usage line that does not say what it looks like. Returns nothing for any other key. */
export function checkUsage(key: string, value: string): ValueFault | undefined {
  const read = CARRIERS.find(([carrier]) => carrier === key)?.[1];
  if (!read) return undefined;
  const [labels, yes, no] =
    key === "content-signal" ? [SIGNAL_LABELS, "yes", "no"] : [USAGE_LABELS, "y", "n"];
  const path = /^\/\S*\s*/.exec(value)?.[0] ?? "";
  const written = value.slice(path.length);
  let isUnclear = false;
  const respelt = written
    .toLowerCase()
    .replace(/["'“”]/g, "")
    .replace(/(?<![\w-])([\w-]+)\s*[=:]\s*(\w*)/g, (pair, word: string, answer: string) => {
      const label =
        labels[LABEL_WORDS.findIndex((words) => words.test(word))] ?? nearestWord(word, labels, 1);
      if (!label) return pair;
      if (/^(?:no?|false|0|off|deny|disallow(?:ed)?)$/.test(answer)) return `${label}=${no}`;
      if (/^(?:y|yes|true|1|on|allow(?:ed)?)$/.test(answer)) return `${label}=${yes}`;
      isUnclear = true;
      return pair;
    })
    .replace(/(=\w+)[\s,;]+(.?)/g, (_, answer: string, next: string) => answer + (next && `, ${next}`));
  const [said, meant] = [read(written), read(respelt)];
  const cause = "Crawlers do not understand this, so the preference is void.";
  // Cloudflare's `use=` is a valid signal that names none of the three uses.
  if (isUnclear || (!PURPOSES.some((purpose) => meant[purpose]) && !/^use=/.test(respelt)))
    return ["invalid-usage", `${cause} Set any of ${labels.join(", ")} to ${yes} or ${no}.`];
  if (PURPOSES.every((purpose) => said[purpose] === meant[purpose])) return undefined;
  return ["invalid-usage", `${cause} Write ${quoted(path + respelt)}.`, [path + respelt]];
}
