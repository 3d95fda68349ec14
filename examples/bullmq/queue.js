import { createHash } from "node:crypto";

export const QUEUE = "crawl";

/** A job's id comes from its URL, so BullMQ takes each URL once. */
export function enqueue(queue, urls) {
  const job = (url) => ({
    name: "page",
    data: { url },
    opts: { jobId: createHash("sha256").update(url).digest("hex") },
  });
  return queue.addBulk(urls.map(String).map(job));
}
