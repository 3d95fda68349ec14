import { invalidArgument } from "../base/errors.js";
import { type HeaderFields, headerValue } from "../base/headers.js";
import { knownOptions } from "../base/options.js";
import type { Admission, Answer, Refusal } from "./admission.js";
import { refusalError } from "./refusals.js";
import type { AnyResponse, Permit, RequestOptions } from "./types.js";

function readAnswer(response: AnyResponse): Answer {
  const shape = Object(response);
  const [status, headers]: [unknown, HeaderFields | undefined] =
    typeof shape.status === "function"
      ? [shape.status(), shape.headers?.()]
      : [shape.status ?? shape.statusCode, shape.headers];
  if (!Number.isInteger(status))
    invalidArgument("The response", "an object with status, statusCode or status()", response);
  // Throws for what are no headers.
  if (headers !== undefined) headerValue(headers, "retry-after");
  return { status: status as number, headers };
}

/** What `acquire` gives for a request that the caller sends. */
export function createPermit(
  url: string,
  entry: Admission | Refusal,
  requestOptions: (method: string) => Promise<RequestOptions>,
): Permit {
  const admitted = (): Admission => {
    if (entry.kind === "refused") throw refusalError(url, entry.result);
    return entry;
  };
  const release = async (response?: AnyResponse | null): Promise<void> => {
    let answer: Answer | undefined;
    try {
      answer = response === undefined || response === null ? undefined : readAnswer(response);
    } finally {
      if (entry.kind === "admitted") await entry.lease.release(answer);
    }
  };
  return {
    ...(entry.kind === "admitted" ? entry.clearance : entry).result,
    release,
    async requestOptions(method = "GET") {
      admitted();
      return requestOptions(method);
    },
    decide: (page) => admitted().clearance.decide(knownOptions(page, ["headers", "meta"])),
    [Symbol.asyncDispose]: () => release(),
  };
}
