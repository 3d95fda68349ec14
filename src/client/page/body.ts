import { type Deadline, onAbort } from "../../http/abort.js";
import type { RedirectChain } from "../../http/redirects.js";
import type { HttpResponse } from "../../http/types.js";
import type { Answer, Lease } from "../admission.js";

/** A body up to this size frees its connection whether or not the caller reads it. */
const READ_AHEAD_BYTES = 1024 * 1024;
/** A long body gets more time for as long as the caller takes it at this rate. */
const MIN_BYTES_PER_MS = 1;

const deadlines = new WeakMap<object, Deadline>();

/** Whether the body has run out of time before it was read to its end. */
export function isBodyLost({ body }: Response): boolean {
  return body !== null && deadlines.get(body)?.timedOut === true;
}

/**
 * The caller's body: `head`, which was read already, and then the rest. The turn is held until the body ends, is
 * cancelled, or runs out of time; then the connection is closed.
 */
export function streamBody(
  response: HttpResponse,
  head: Uint8Array | undefined,
  lease: Lease,
  deadline: Deadline,
): ReadableStream<Uint8Array> {
  let finished = false;
  const finish = (answer?: Answer): void => {
    if (finished) return;
    finished = true;
    deadline.clear();
    response.close();
    void lease.release(answer);
  };
  let taken = 0;
  const extendTime = (): void => {
    taken = 0;
    lease.keepAlive();
    deadline.restart("the body came too slowly, or was not read, for longer than timeoutMs");
    deadline.setAwaited(false);
  };
  extendTime();
  onAbort(deadline, () => finish());

  const ahead = new ReadableStream<Uint8Array>(
    {
      start: (controller) => head && controller.enqueue(head),
      async pull(controller) {
        try {
          deadline.throwIfAborted();
          const chunk = await response.read();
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
  const body = new ReadableStream<Uint8Array>(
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
  deadlines.set(body, deadline);
  return body;
}

/** Sets what the `Response` constructor cannot, for the response and for its clones. */
export function withHistory<Type extends { clone(): Type }>(
  response: Type,
  url: string,
  redirected: boolean,
): Type {
  const { clone } = response;
  return Object.defineProperties(response, {
    url: { value: url, configurable: true },
    redirected: { value: redirected, configurable: true },
    clone: { value: () => withHistory(clone.call(response), url, redirected), configurable: true },
  });
}

/** `undefined` for a status that a `Response` cannot have. */
export function toResponse(
  { status, statusText, headers }: HttpResponse,
  { url, visited }: RedirectChain,
  body: ReadableStream<Uint8Array> | Uint8Array<ArrayBuffer> | null,
): Response | undefined {
  if (status < 200 || status > 599) return undefined;
  const init = { status, statusText: statusText.replace(/[^ -~]/g, ""), headers: headers as Headers };
  return withHistory(new Response(body, init), url.href, visited.length > 0);
}
