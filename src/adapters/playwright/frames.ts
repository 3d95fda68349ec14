import type { Context, FrameTree, Session, TargetInfo } from "./types.js";

async function ask<Result>(context: Context, target: object, method: string): Promise<Result> {
  const session = await context.newCDPSession(target);
  try {
    return await session.send<Result>(method);
  } finally {
    session.detach().catch(() => {});
  }
}

/** A page's `targetId` is also the id of its main frame. */
export async function targetOf(context: Context, page: object): Promise<TargetInfo> {
  return (await ask<{ targetInfo: TargetInfo }>(context, page, "Target.getTargetInfo")).targetInfo;
}

/** The protocol's id for the context, which only a page can tell. */
export async function contextIdOf(context: Context): Promise<string | undefined> {
  const [open] = context.pages();
  const page = open ?? (await context.newPage());
  const { browserContextId } = await targetOf(context, page);
  if (!open) await page.close();
  return browserContextId;
}

function holds({ frame, childFrames = [] }: FrameTree, frameId: string): boolean {
  return frame.id === frameId || childFrames.some((child) => holds(child, frameId));
}

/** Whether a frame is the whole of one of this context's pages, a part of one, or another context's. */
export async function locateFrame(
  browser: Session,
  context: Context,
  contextId: string | undefined,
  frameId: string,
): Promise<"page" | "iframe" | "foreign"> {
  const { targetInfos } = await browser.send<{ targetInfos: TargetInfo[] }>("Target.getTargets");
  const target = targetInfos.find(({ targetId }) => targetId === frameId);
  if (target)
    return target.browserContextId !== contextId ? "foreign" : target.type === "page" ? "page" : "iframe";
  // An iframe in its parent's process is no target, so it is looked for, unless no other context could own it.
  if (targetInfos.every(({ type, browserContextId }) => type !== "page" || browserContextId === contextId))
    return "iframe";
  // Only the frames that are targets have a session; asking any other fails.
  const searches = context
    .pages()
    .flatMap((page) => page.frames())
    .map(async (frame) => {
      const { frameTree } = await ask<{ frameTree: FrameTree }>(context, frame, "Page.getFrameTree");
      return holds(frameTree, frameId) ? ("iframe" as const) : Promise.reject();
    });
  return Promise.any(searches).catch(() => "foreign");
}
