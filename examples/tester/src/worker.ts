// All parsing happens here, off the typing path.

import { auditCrawlers } from "./analysis/audit.js";
import { compareFiles, writeFile } from "./analysis/authoring.js";
import { checkUrls } from "./analysis/check.js";
import { findMistakes } from "./analysis/findings.js";
import { checkPage } from "./analysis/page.js";
import type { Analysis, Answer } from "./answer.js";
import type { Work } from "./work.js";

const VIEWS: Readonly<Record<string, (work: Work) => Answer>> = {
  check: checkUrls,
  audit: auditCrawlers,
  page: checkPage,
  compare: compareFiles,
  write: writeFile,
};

let linted: { readonly robots: string; readonly result: Omit<Analysis, "answer"> } | undefined;

addEventListener("message", ({ data: work }: MessageEvent<Work>) => {
  if (linted?.robots !== work.robots) linted = { robots: work.robots, result: findMistakes(work.robots) };
  postMessage({ answer: (VIEWS[work.view] ?? checkUrls)(work), ...linted.result } satisfies Analysis);
});
