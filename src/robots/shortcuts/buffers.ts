// Most sites' tries are so small that an ArrayBuffer of their own would cost more time and memory than they do.

const WORKSPACE_SIZE = 65_536;
/** A trie that outlives its neighbours keeps this much alive, which the client's estimate for a site covers. */
const SLAB_SIZE = 2048;
const SMALL = 768;

let workspace: DataView | undefined;
let slab: Uint8Array | undefined;
let used = 0;

/** The buffer that builders take turns with. */
export function sharedWorkspace(): DataView {
  workspace ??= new DataView(new ArrayBuffer(WORKSPACE_SIZE));
  return workspace;
}

/** A lasting copy of the first `size` bytes. */
export function keepBytes(source: ArrayBufferLike, size: number): DataView {
  if (size > SMALL) return new DataView(source.slice(0, size));
  if (!slab || used + size > SLAB_SIZE) {
    slab = new Uint8Array(SLAB_SIZE);
    used = 0;
  }
  slab.set(new Uint8Array(source, 0, size), used);
  used += size;
  return new DataView(slab.buffer, used - size, size);
}
