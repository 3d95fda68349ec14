import { invalidArgument } from "../base/errors.js";
import { type HeaderFields, joinedHeader } from "../base/headers.js";
import {
  type AnyResponse,
  type Permit,
  type ProxyOption,
  type RequestOptions,
  type RobotsClient,
  RobotsPolicyError,
} from "../entries/client.js";
import { type Decision, parseMetaRobots } from "../entries/index.js";

export function requireClient(client: RobotsClient): void {
  if (typeof client?.acquire !== "function")
    invalidArgument("client", "what createRobotsClient returned", client);
}

export interface Hop {
  readonly url: string;
  readonly method: string;
  /** The proxy that the stack has picked for it. */
  readonly proxy?: ProxyOption | undefined;
}

/** Requests that another stack sends one after the other, such as a page and its redirects. It holds one turn at most. */
export class Visit {
  /** Why the latest request was not sent, or its response not handed over. */
  refusal: RobotsPolicyError | undefined;
  /** Called before each wait for a turn. It gives the longest wait, and may throw. */
  beforeWait: ((hop: Hop) => number | undefined) | undefined;
  readonly #client: RobotsClient;
  readonly #proxy: ProxyOption | undefined;
  #permit: Permit | undefined;
  /** The URL of a permit that was taken ahead and is not used yet. */
  #reservedFor: string | undefined;
  #waiting: AbortController | undefined;

  /** `proxy` is for robots.txt. */
  constructor(client: RobotsClient, proxy?: ProxyOption) {
    this.#client = client;
    this.#proxy = proxy;
  }

  /** Takes the first turn ahead of its request. */
  async reserve(url: string, maxWaitMs: number): Promise<Permit> {
    this.#permit = await this.#client.acquire(url, { maxWaitMs, proxy: this.#proxy });
    this.#reservedFor = withoutFragment(url);
    return this.#permit;
  }

  /** Waits for this request's turn. Rejects with a `RobotsPolicyError` if it must not be sent. */
  async enter(hop: Hop): Promise<RequestOptions> {
    const { url, method, proxy = this.#proxy } = hop;
    this.refusal = undefined;
    if (!this.#permit || this.#reservedFor !== withoutFragment(url)) {
      await this.leave();
      this.#waiting = new AbortController();
      const call = { maxWaitMs: this.beforeWait?.(hop), proxy: this.#proxy, signal: this.#waiting.signal };
      this.#permit = await this.#client.acquire(url, call);
    }
    this.#reservedFor = undefined;
    try {
      return await this.#permit.requestOptions({ method, proxy });
    } catch (error) {
      await this.leave();
      throw this.#noted(error);
    }
  }

  /** Gives the turn back, or stops waiting for one. */
  async leave(response?: AnyResponse): Promise<void> {
    this.#waiting?.abort();
    this.#reservedFor = undefined;
    await this.#permit?.release(response);
  }

  /** The decision for the latest response. Throws a `RobotsPolicyError` if it refuses the client's purpose. */
  decide(headers?: HeaderFields, body?: string | Uint8Array): Decision {
    const contentType = headers && joinedHeader(headers, "content-type");
    const meta = body ? parseMetaRobots(body, this.#client.agent, { contentType }) : undefined;
    try {
      return (this.#permit as Permit).decide({ headers, meta });
    } catch (error) {
      throw this.#noted(error);
    }
  }

  #noted(error: unknown): unknown {
    if (error instanceof RobotsPolicyError && error.url) this.refusal = error;
    return error;
  }
}

export function withoutFragment(url: string): string {
  return (URL.parse(url)?.href ?? url).replace(/#.*/s, "");
}
