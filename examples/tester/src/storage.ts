// The work lives in the address, after the "#", which browsers never send to a server. The tab keeps a copy too,
// for work that is too long for a link or newer than the address.

import { parseWork, type Work } from "./work.js";

/** Mail and chat programs cut longer links. It also bounds what a link can unpack to. */
const MAX_HASH_LENGTH = 16_000;
/** No real text compresses this well, so more is not worth trying. */
const MAX_JSON_LENGTH = 50 * MAX_HASH_LENGTH;
const TOO_LONG = "#too-long-";

export function isTooLong(hash: string): boolean {
  return hash.startsWith(TOO_LONG);
}

/** Work that does not fit gets a name instead, by which this tab finds it again. */
function tooLongHash(): string {
  return isTooLong(location.hash) ? location.hash : TOO_LONG + Date.now();
}

export async function toHash(work: Work): Promise<string> {
  const json = JSON.stringify(work);
  if (json.length > MAX_JSON_LENGTH) return tooLongHash();
  const packed = await new Response(
    new Blob([json]).stream().pipeThrough(new CompressionStream("deflate")),
  ).bytes();
  const hash = `#${packed.toBase64({ alphabet: "base64url", omitPadding: true })}`;
  return hash.length > MAX_HASH_LENGTH ? tooLongHash() : hash;
}

/** Rejects if the link is damaged. */
export async function fromHash(hash: string): Promise<Work> {
  const packed = Uint8Array.fromBase64(hash.slice(1, MAX_HASH_LENGTH), { alphabet: "base64url" });
  return parseWork(
    await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"))).text(),
  );
}

/** False if the browser refuses: its storage may be full or switched off. */
export function keepInTab(hash: string, work: Work): boolean {
  try {
    sessionStorage.removeItem(`work${hash}`);
    sessionStorage.setItem(`work${hash}`, JSON.stringify(work));
    return true;
  } catch {
    return false;
  }
}

export function keptInTab(hash: string): Work | undefined {
  try {
    const json = sessionStorage.getItem(`work${hash}`);
    return json === null ? undefined : parseWork(json);
  } catch {
    return undefined;
  }
}
