// The work lives in the address, after the "#", which browsers never send to a server. The tab keeps a copy too,
// for work that is too long for a link or newer than the address.

import { parseWork, type Work } from "./work.js";

/** Mail and chat programs cut longer links. It also bounds what a link can unpack to. */
const MAX_HASH_LENGTH = 16_000;
/** No real text compresses this well, so more is not worth trying. */
const MAX_JSON_LENGTH = 50 * MAX_HASH_LENGTH;
export const TOO_LONG = "#too-long";

export async function toHash(work: Work): Promise<string> {
  const json = JSON.stringify(work);
  if (json.length > MAX_JSON_LENGTH) return TOO_LONG;
  const packed = await new Response(
    new Blob([json]).stream().pipeThrough(new CompressionStream("deflate")),
  ).bytes();
  const hash = `#${packed.toBase64({ alphabet: "base64url", omitPadding: true })}`;
  return hash.length > MAX_HASH_LENGTH ? TOO_LONG : hash;
}

/** Rejects if the link is damaged. */
export async function fromHash(hash: string): Promise<Work> {
  const packed = Uint8Array.fromBase64(hash.slice(1, MAX_HASH_LENGTH), { alphabet: "base64url" });
  return parseWork(
    await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"))).text(),
  );
}

/** Names this step of the tab's history. The name outlasts a reload, and is not part of a link. */
export function currentStep(): string {
  if (typeof history.state !== "string") history.replaceState(`work-${Math.random()}`, "");
  return history.state;
}

/** False if the browser refuses: its storage may be full or switched off. */
export function keepInTab(step: string, work: Work): boolean {
  try {
    sessionStorage.removeItem(step);
    sessionStorage.setItem(step, JSON.stringify(work));
    return true;
  } catch {
    return false;
  }
}

export function keptInTab(step: string): Work | undefined {
  try {
    const json = sessionStorage.getItem(step);
    return json === null ? undefined : parseWork(json);
  } catch {
    return undefined;
  }
}
