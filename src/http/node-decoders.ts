import type { Transform } from "node:stream";
import zlib from "node:zlib";
import type { Cancellation } from "./abort.js";
import type { Coding } from "./codings.js";

type Chunks = AsyncIterator<Uint8Array, unknown>;
type Decoder = Transform & zlib.Zlib;

/** A decoder's input, to which it can give back what it did not use. */
class Input {
  readonly #chunks: Chunks;
  readonly #closed: Cancellation;
  readonly #unread: Uint8Array[] = [];

  constructor(chunks: Chunks, closed: Cancellation) {
    this.#chunks = chunks;
    this.#closed = closed;
  }

  async read(): Promise<Uint8Array | undefined> {
    // Nested codings can keep a decoder busy for hours with no output, long after the socket has gone.
    this.#closed.throwIfAborted();
    return this.#unread.shift() ?? ((await this.#chunks.next()).value as Uint8Array | undefined);
  }

  unread(...chunks: Uint8Array[]): void {
    this.#unread.unshift(...chunks);
  }
}

/** The decoder's output. `onWrite` sees each chunk that it is given. */
function run(decoder: Decoder, input: Input, onWrite?: (chunk: Uint8Array) => void): Decoder {
  const feed = async (): Promise<void> => {
    for (let chunk = await input.read(); chunk; chunk = await input.read()) {
      onWrite?.(chunk);
      await new Promise((resolve) => decoder.write(chunk, resolve));
      if (decoder.destroyed) return;
    }
    decoder.end();
  };
  feed().catch((error) => decoder.destroy(error));
  return decoder;
}

/** RFC 1952 §2.3.1. */
const GZIP_FIRST_BYTE = 0x1f;

/**
 * RFC 1952 §2.2: one member after another. Caches and plugins print text after the last, and zlib would take that for
 * a broken member, so it is told to stop at the end of each.
 */
async function* gunzip(input: Input): AsyncGenerator<Uint8Array> {
  for (;;) {
    const decoder = zlib.createGunzip({ rejectGarbageAfterEnd: true });
    let written = 0;
    let last: Uint8Array = new Uint8Array();
    try {
      return yield* run(decoder, input, (chunk) => {
        written += chunk.length;
        last = chunk;
      });
    } catch (error) {
      if ((error as { code?: string }).code !== "ERR_TRAILING_JUNK_AFTER_STREAM_END") throw error;
    }
    for (let chunk = decoder.read(); chunk; chunk = decoder.read()) yield chunk;
    const rest = last.subarray(last.length - (written - decoder.bytesWritten));
    if (rest[0] !== GZIP_FIRST_BYTE) return;
    input.unread(rest);
  }
}

/** zlib knows whether a stream has its wrapper after this many bytes. */
const ZLIB_HEADER_BYTES = 2;

/** RFC 9110 §8.4.1.2: some servers leave out the zlib wrapper, so what zlib refuses at the start is read as raw. */
async function* inflate(input: Input): AsyncGenerator<Uint8Array> {
  const decoder = zlib.createUnzip();
  const head: Uint8Array[] = [];
  try {
    return yield* run(decoder, input, (chunk) => {
      if (decoder.bytesWritten < ZLIB_HEADER_BYTES) head.push(chunk);
    });
  } catch (error) {
    if (!/header check|compression method|window size/.test((error as Error).message)) throw error;
    if (decoder.bytesWritten >= ZLIB_HEADER_BYTES) throw error;
  }
  input.unread(...head);
  yield* run(zlib.createInflateRaw(), input);
}

const DECODERS: Record<Coding, (input: Input) => AsyncIterable<Uint8Array>> = {
  gzip: gunzip,
  deflate: inflate,
  br: (input) => run(zlib.createBrotliDecompress(), input),
  // RFC 9659 §3: a window of 8 MB at most.
  zstd: (input) =>
    run(zlib.createZstdDecompress({ params: { [zlib.constants.ZSTD_d_windowLogMax]: 23 } }), input),
};

/** Undoes the codings, last first. Throws for a stream that is cut or corrupt. */
export function decode(chunks: Chunks, codings: readonly Coding[], closed: Cancellation): Chunks {
  return codings.reduceRight(
    (encoded, coding) => DECODERS[coding](new Input(encoded, closed))[Symbol.asyncIterator](),
    chunks,
  );
}
