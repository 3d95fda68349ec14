import { randomInt } from "node:crypto";

const SECONDS = Number(process.env.FUZZ_SECONDS ?? 600);
const ODD = [
  ..."\0\t\n\r \"#$%'*,-./:;=?\\0123456789aAzZé\u00a0\u2028\ufeff\ufffd\ud800ツ",
  "%2f",
  "%3A",
  "%61",
  "..",
  "\r\n",
];

export const pick = (list) => list[randomInt(list.length)];

/** One of the seeds, after a few cuts, copies, odd characters and pieces of other seeds. */
export function mutate(seeds) {
  let text = pick(seeds);
  for (let edits = randomInt(6); edits > 0; edits--) {
    const at = randomInt(text.length + 1);
    const donor = pick([text, pick(seeds)]);
    const from = randomInt(donor.length + 1);
    text =
      text.slice(0, at) +
      pick(["", pick(ODD), pick(ODD), donor.slice(from, from + randomInt(30))]) +
      text.slice(at + randomInt(3));
  }
  return text;
}

/** Checks new inputs until time is up. A failure shows its input, which then belongs in `fixtures/`. */
export async function fuzz(name, generate, check) {
  let count = 0;
  for (const end = Date.now() + SECONDS * 1000; Date.now() < end; count++) {
    const input = generate();
    try {
      await check(input);
    } catch (cause) {
      throw new Error(`${name} failed on ${JSON.stringify(input)}`, { cause });
    }
    if (count % 10_000 === 0) await new Promise(setImmediate);
  }
  console.log(`${name}: ${count} inputs in ${SECONDS} s`);
}
