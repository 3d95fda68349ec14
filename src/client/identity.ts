import { invalidOption, RobotsPolicyError } from "../base/errors.js";
import type { Transport } from "../http/types.js";
import type { RequestHeaders, RequestSigner } from "./types.js";

/** What every request says about who sends it. */
export interface Identity {
  readonly userAgent: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly signer: RequestSigner | undefined;
}

/** A caller's headers as a record with lower-case names. */
export function readHeaders(headers: RequestHeaders | undefined): Record<string, string> {
  if (headers === undefined) return {};
  if (Object(headers) !== headers || headers instanceof Promise)
    invalidOption("headers", "a Headers object, a record or pairs", typeof headers);
  try {
    return Object.fromEntries(new Headers(headers as Record<string, string>));
  } catch {
    // The runtime's message would show the value, which may be a secret.
    throw new RobotsPolicyError(
      "invalid-option",
      "headers holds a name or a value that HTTP does not permit",
    );
  }
}

/** The identity's headers, then the request's own, then a signature that is good for this request alone. */
export async function headersFor(
  { headers, signer }: Identity,
  method: string,
  url: URL,
  own?: Readonly<Record<string, string>>,
): Promise<Record<string, string>> {
  return { ...headers, ...own, ...(signer && (await signer.sign({ method, url: url.href }))) };
}

export function identified(transport: Transport, identity: Identity): Transport {
  return async (url, request) =>
    transport(url, { ...request, headers: await headersFor(identity, "GET", url, request.headers) });
}
