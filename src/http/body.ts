import type { HttpResponse } from "./types.js";

/** Lets go of a body that nobody will read. A caller's `fetch` may give a Node stream, which cannot be cancelled. */
export function discardBody(response: Response | undefined): void {
  response?.body?.cancel?.().catch(() => {});
}

/** Reads until the end, or until more than `limit` bytes are in hand: so a longer result means there may be more. */
export async function readUpTo(
  response: Pick<HttpResponse, "read">,
  limit: number,
): Promise<Uint8Array<ArrayBuffer>> {
  let bytes = new Uint8Array(0);
  let size = 0;
  while (size <= limit) {
    const chunk = await response.read();
    if (!chunk) break;
    // Most small files come in one chunk, which needs no copy. It is full, so it is never written to.
    if (size === 0) bytes = chunk as Uint8Array<ArrayBuffer>;
    else if (size + chunk.length > bytes.length) {
      const larger = new Uint8Array(Math.max(size + chunk.length, Math.min(size * 2, limit + 65_536)));
      larger.set(bytes.subarray(0, size));
      bytes = larger;
    }
    if (size > 0) bytes.set(chunk, size);
    size += chunk.length;
  }
  return size === bytes.length ? bytes : bytes.subarray(0, size);
}
