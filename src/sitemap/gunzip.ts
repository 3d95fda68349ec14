import {
  Z_BUF_ERROR,
  Z_NO_FLUSH,
  Z_OK,
  Z_STREAM_END,
  ZStream,
  zlibInflate,
  zlibInflateInit2,
  zlibInflateReset,
} from "pako";
import { MAX_FILE_ENTRIES, PIECE_SIZE } from "./limits.js";
import { UnreadableSitemap } from "./problems.js";

/** zlib's code for a gzip wrapper around the largest window. */
const GZIP_WINDOW = 31;
/** RFC 1952 §2.3.1. */
const GZIP_ID = [0x1f, 0x8b];
const BETWEEN_MEMBERS = [0, 10, 13, 32];

export function isGzip(head: Uint8Array): boolean {
  return GZIP_ID.every((byte, at) => head[at] === byte);
}

/**
 * Unpacks gzip piece by piece, and ignores what a cache has appended after its end. `DecompressionStream` takes
 * that for an error, and drops output that it has not yet handed over.
 */
export async function* gunzip(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const stream = new ZStream();
  zlibInflateInit2(stream, GZIP_WINDOW);
  let status: number = Z_OK;
  let members = 1;
  let output = new Uint8Array(0);
  for await (const chunk of chunks) {
    Object.assign(stream, { input: chunk, next_in: 0, avail_in: chunk.length });
    while (stream.avail_in > 0 || (stream.avail_out === 0 && status === Z_OK)) {
      if (status === Z_STREAM_END) {
        // RFC 1952 §2.2: another member may follow. Scripts and tapes leave line ends or padding between the two.
        const byte = chunk[stream.next_in] as number;
        if (BETWEEN_MEMBERS.includes(byte)) {
          stream.next_in++;
          stream.avail_in--;
          continue;
        }
        if (byte !== GZIP_ID[0]) return;
        if (++members > MAX_FILE_ENTRIES)
          throw new UnreadableSitemap("too-large", `the gzip data has over ${MAX_FILE_ENTRIES} members`);
        zlibInflateReset(stream);
      }
      // What has been handed over is never written to again, but a small member leaves room for the next.
      if (output.length === 0) output = new Uint8Array(PIECE_SIZE);
      Object.assign(stream, { output, next_out: 0, avail_out: output.length });
      status = zlibInflate(stream, Z_NO_FLUSH);
      if (stream.next_out > 0) {
        yield output.subarray(0, stream.next_out);
        output = output.subarray(stream.next_out);
      }
      if (status !== Z_OK && status !== Z_STREAM_END && status !== Z_BUF_ERROR)
        throw new UnreadableSitemap("cut-short", `the gzip data is broken: ${stream.msg}`);
    }
  }
  if (status !== Z_STREAM_END) throw new UnreadableSitemap("cut-short", "the gzip data ends too soon");
}
