import { type Deadline, onAbort } from "../net/abort.js";
import type { Reply } from "../net/reply.js";
import type { Turn } from "./turn.js";
import type { Answer } from "./types.js";

/** A body up to this size frees its connection whether or not the caller reads it. */
const READ_AHEAD_BYTES = 1024 * 1024;
/** A long body gets more time for as long as the caller takes it at this rate. */
const MIN_BYTES_PER_MS = 1;

/**
 * The caller's body: `head`, which was read already, and then the rest. The turn is held until the body ends, is
 * cancelled, or runs out of time; then the connection is closed.
 */
export function streamBody(
  reply: Reply,
  head: Uint8Array | undefined,
  turn: Turn,
  deadline: Deadline,
): ReadableStream<Uint8Array> {
  let finished = false;
  const finish = (answer?: Answer): void => {
    if (finished) return;
    finished = true;
    deadline.clear();
    reply.close();
    void turn.release(answer);
  };
  let taken = 0;
  const extendTime = (): void => {
    taken = 0;
    turn.keepAlive();
    deadline.restart("the body came too slowly, or was not read, for longer than timeoutMs");
    deadline.setAwaited(false);
  };
  extendTime();
  onAbort(deadline.signal, () => finish());

  const ahead = new ReadableStream<Uint8Array>(
    {
      start: (controller) => head && controller.enqueue(head),
      async pull(controller) {
        try {
          deadline.signal.throwIfAborted();
          const chunk = await reply.read();
          if (chunk) return controller.enqueue(chunk);
          controller.close();
          finish();
        } catch (error) {
          finish({ status: 0 });
          throw error;
        }
      },
      cancel: () => finish(),
    },
    new ByteLengthQueuingStrategy({ highWaterMark: READ_AHEAD_BYTES }),
  ).getReader();

  // Only the caller's own reads earn time, or a dripping body that nobody wants would hold the turn for good.
  return new ReadableStream<Uint8Array>(
    {
      async pull(controller) {
        deadline.setAwaited(true);
        const { value } = await ahead.read();
        deadline.setAwaited(false);
        taken += value?.length ?? 0;
        if (!finished && taken >= deadline.ms * MIN_BYTES_PER_MS) extendTime();
        if (value) controller.enqueue(value);
        else controller.close();
      },
      cancel: (reason) => ahead.cancel(reason),
    },
    { highWaterMark: 0 },
  );
}

/** `undefined` for a status that a `Response` cannot have. */
export function toResponse(reply: Reply, url: string, body: BodyInit | null): Response | undefined {
  const { status, headers } = reply;
  if (status < 200 || status > 599) return undefined;
  const statusText = reply.statusText.replace(/[^ -~]/g, "");
  return Object.defineProperty(new Response(body, { status, statusText, headers }), "url", { value: url });
}
