import { decodeChunks, withWholeSignature } from "../base/chunks.js";
import { invalidArgument, RobotsPolicyError } from "../base/errors.js";
import { asBytes } from "../base/text.js";
import { describeError } from "../http/cause.js";
import { gunzip, isGzip } from "./gunzip.js";
import { MAX_FILE_BYTES, PIECE_SIZE } from "./limits.js";
import { UnreadableSitemap } from "./problems.js";
import type { SitemapSource } from "./types.js";

type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** A `.gz` file that the server has gzipped again, read by a stack that undoes neither. */
const MAX_GZIP_LAYERS = 2;

/** Bytes that are already in memory are read without waiting, which would keep timers and sockets from their turn. */
const BYTES_BETWEEN_BREAKS = 4_000_000;

function tooLarge(): UnreadableSitemap {
  return new UnreadableSitemap("too-large", `the file is larger than ${MAX_FILE_BYTES / 1e6} MB`);
}

/** The bytes in small pieces, as far as the size limit. A source that fails has been cut short. */
async function* limited(chunks: Chunks): AsyncGenerator<Uint8Array> {
  let left = MAX_FILE_BYTES;
  let sinceBreak = 0;
  try {
    for await (const chunk of chunks) {
      if (!ArrayBuffer.isView(chunk)) invalidArgument("Each chunk of a sitemap", "bytes", chunk);
      const bytes = asBytes(chunk, left);
      for (let at = 0; at < bytes.length; at += PIECE_SIZE) {
        const piece = bytes.subarray(at, at + PIECE_SIZE);
        yield piece;
        sinceBreak += piece.length;
        if (sinceBreak < BYTES_BETWEEN_BREAKS) continue;
        sinceBreak = 0;
        await new Promise((resolve) => setTimeout(resolve, 0));
      }
      left -= chunk.byteLength;
      if (left < 0) throw tooLarge();
    }
  } catch (error) {
    if (error instanceof UnreadableSitemap || error instanceof RobotsPolicyError) throw error;
    throw new UnreadableSitemap("cut-short", `the body broke off: ${describeError(error)}`);
  }
}

/** Takes a whole body now. The result gives it again, with the error that ended it, if any. */
export async function downloaded(body: Chunks): Promise<AsyncIterable<Uint8Array>> {
  const pieces: Uint8Array[] = [];
  let fault: unknown;
  try {
    for await (const piece of limited(body)) pieces.push(piece);
  } catch (error) {
    fault = error;
  }
  return (async function* (): AsyncGenerator<Uint8Array> {
    pieces.reverse();
    while (pieces.length > 0) yield pieces.pop() as Uint8Array;
    if (fault) throw fault;
  })();
}

/** Gzip is told by its content, as names and media types are often wrong. */
async function* unpacked(chunks: Chunks, layersLeft: number): AsyncGenerator<Uint8Array> {
  const rest = withWholeSignature(limited(chunks));
  const { value: head } = await rest.next();
  if (!head) return;
  async function* all(): AsyncGenerator<Uint8Array> {
    yield head;
    yield* rest;
  }
  try {
    yield* layersLeft > 0 && isGzip(head) ? unpacked(gunzip(all()), layersLeft - 1) : all();
  } finally {
    await rest.return(undefined);
  }
}

async function* inPieces(text: string): AsyncGenerator<string> {
  for (let at = 0; at < text.length; at += PIECE_SIZE) {
    if (at >= MAX_FILE_BYTES) throw tooLarge();
    yield text.slice(at, at + PIECE_SIZE);
  }
}

/** RFC 9110 §15.3.7: a 206 is only a part. */
export function isWholeFile(status: number): boolean {
  return status >= 200 && status < 300 && status !== 206;
}

async function* bodyOf(response: Response): AsyncGenerator<Uint8Array> {
  if (isWholeFile(response.status)) return yield* response.body ?? [];
  await response.body?.cancel();
  throw new UnreadableSitemap("fetch-failed", `the response has status ${response.status}`);
}

export function isResponse(source: SitemapSource): source is Response {
  return typeof (source as Response | undefined)?.ok === "boolean";
}

/** Any source as pieces of text. Reading throws `UnreadableSitemap` if the file cannot be had to its end. */
export function textOf(source: SitemapSource): AsyncGenerator<string> {
  if (typeof source === "string") return inPieces(source);
  if (isResponse(source) && source.bodyUsed) invalidArgument("The response", "unread", source);
  const chunks = isResponse(source)
    ? bodyOf(source)
    : typeof (source as ArrayBuffer)?.byteLength === "number"
      ? [asBytes(source as ArrayBuffer, MAX_FILE_BYTES + 1)]
      : Symbol.asyncIterator in Object(source)
        ? (source as AsyncIterable<Uint8Array>)
        : invalidArgument("The sitemap", "text, bytes, a stream or a Response", source);
  return decodeChunks(unpacked(chunks, MAX_GZIP_LAYERS));
}
