import { RobotsPolicyError } from "../base/errors.js";
import { requireCallable } from "../base/options.js";
import type { ProblemOptions, SitemapProblem, SitemapProblemCode } from "./types.js";

/** A fault after which nothing more can be read from the file. */
export class UnreadableSitemap extends Error {
  readonly code: SitemapProblemCode;

  constructor(code: SitemapProblemCode, message: string) {
    super(message);
    this.code = code;
  }
}

/** Hands problems to the caller or, if nobody listens, remembers that entries were lost. */
export class Problems {
  readonly #onProblem: ProblemOptions["onProblem"];
  #firstLoss: SitemapProblem | undefined;
  #losses = 0;

  constructor(onProblem: ProblemOptions["onProblem"]) {
    requireCallable("onProblem", onProblem);
    this.#onProblem = onProblem;
  }

  report(code: SitemapProblemCode, message: string, url: string | undefined, isLoss = true): void {
    const problem = url === undefined ? { code, message } : { code, message, url };
    if (this.#onProblem) this.#onProblem(problem);
    else if (isLoss) {
      this.#firstLoss ??= problem;
      this.#losses++;
    }
  }

  /** Call after the last entry: a run with losses must not look complete. */
  throwIfUnheard(): void {
    if (!this.#firstLoss) return;
    const { code, message, url } = this.#firstLoss;
    const others = this.#losses > 1 ? ` (and ${this.#losses - 1} more problems)` : "";
    const place = url && message.startsWith(url) ? "" : `${url ?? "The sitemap"}: `;
    throw new RobotsPolicyError(
      "incomplete-sitemap",
      `${place}${message}${others}. To handle such problems yourself, pass onProblem to client.sitemap or readSitemap.`,
      { reason: code, url },
    );
  }
}
