import { getBOMEncoding } from "@exodus/bytes/encoding-browser.js";

/** The same bytes, in chunks of which the first holds the three that tell a file's encoding or compression. */
export async function* withWholeSignature(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let head: Uint8Array | undefined = new Uint8Array(0);
  for await (const chunk of chunks) {
    const joined: Uint8Array = head?.length ? new Uint8Array([...head, ...chunk]) : chunk;
    head = head && joined.length < 3 ? joined.slice() : undefined;
    if (!head) yield joined;
  }
  if (head?.length) yield head;
}

/** Bytes as text, while they arrive: UTF-8, or UTF-16 by its byte order mark. */
export async function* decodeChunks(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  for await (const chunk of withWholeSignature(chunks)) {
    decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? "utf-8");
    yield decoder.decode(chunk, { stream: true });
  }
  yield decoder?.decode() ?? "";
}
