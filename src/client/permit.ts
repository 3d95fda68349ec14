import { invalidArgument } from "../base/errors.js";
import { type HeaderFields, headerValue } from "../base/headers.js";
import { knownOptions } from "../base/options.js";
import type { ProxyOption, Route } from "../http/types.js";
import type { Purpose } from "../usage/statements.js";
import type { Admission, Answer, Refusal } from "./admission.js";
import { asRefusal, refusalError, usageRefusal } from "./refusals.js";
import type { AnyResponse, Permit } from "./types.js";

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

/** How the client would send the permit's request. */
interface Sender {
  route(proxy: ProxyOption | undefined): Promise<Route>;
  headers(method: string): Promise<Record<string, string>>;
}

/** What `acquire` gives for a request that the caller sends. */
export function createPermit(
  url: string,
  entry: Admission | Refusal,
  purpose: Purpose | undefined,
  sender: Sender,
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
    async requestOptions(request) {
      const { lease } = admitted();
      const { method = "GET", proxy } = knownOptions(request, ["method", "proxy"]);
      const route = await sender.route(proxy).catch((error: unknown) => {
        throw asRefusal(url, error);
      });
      const delay = await lease.start();
      if (delay) throw refusalError(url, delay);
      return { ...route, headers: await sender.headers(method) };
    },
    decide(page) {
      const decision = admitted().clearance.decide(knownOptions(page, ["headers", "meta"]));
      const refusal = usageRefusal(decision, purpose);
      if (refusal) throw refusalError(url, refusal);
      return decision;
    },
    [Symbol.asyncDispose]: () => release(),
  };
}
