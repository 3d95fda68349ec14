// Most sites' indexes are so small that an ArrayBuffer of their own would cost more time and memory than they do.

/** An index that outlives its neighbours keeps this much alive, which the client's estimate for a site covers. */
const SLAB_SIZE = 2048;
const SMALL = 768;

const slab = { bytes: new Uint8Array(0), used: 0 };

/** A lasting copy of the first `size` bytes. */
export function keepBytes(source: ArrayBufferLike, size: number): DataView {
  if (size > SMALL) return new DataView(source.slice(0, size));
  if (slab.used + size > slab.bytes.length) {
    slab.bytes = new Uint8Array(SLAB_SIZE);
    slab.used = 0;
  }
  const offset = slab.used;
  slab.used += size;
  slab.bytes.set(new Uint8Array(source, 0, size), offset);
  return new DataView(slab.bytes.buffer, offset, size);
}
