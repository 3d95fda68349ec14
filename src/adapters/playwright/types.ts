// The parts of Playwright and of the DevTools protocol that the adapter uses, so that it depends on neither.

/** Playwright's `BrowserContext` fits. */
export interface BrowserContextLike {
  browser(): object | null;
  pages(): object[];
  newPage(): Promise<object>;
}

export interface Session {
  send<Result = unknown>(method: string, parameters?: object): Promise<Result>;
  on(event: "Fetch.requestPaused", listener: (paused: PausedRequest) => void): void;
  on(event: "Target.targetDestroyed", listener: (target: { targetId: string }) => void): void;
  detach(): Promise<void>;
}

export interface Page {
  context(): Context;
  frames(): { evaluate(script: string): Promise<unknown> }[];
  close(): Promise<void>;
  content(): Promise<string>;
  setExtraHTTPHeaders(headers: Record<string, string>): Promise<void>;
}

export interface Context {
  browser(): { browserType(): { name(): string }; newBrowserCDPSession(): Promise<Session> } | null;
  pages(): Page[];
  newPage(): Promise<Page>;
  addInitScript(script: string): Promise<unknown>;
  newCDPSession(target: object): Promise<Session>;
  once(event: "close", listener: () => void): void;
}

export interface TargetInfo {
  readonly targetId: string;
  readonly type: string;
  readonly browserContextId?: string;
}

export interface FrameTree {
  readonly frame: { readonly id: string };
  readonly childFrames?: readonly FrameTree[];
}

/** A request before it is sent or, with a status or an error, after it was answered. */
export interface PausedRequest {
  readonly requestId: string;
  readonly frameId: string;
  readonly request: {
    readonly url: string;
    readonly method: string;
    readonly headers: Record<string, string>;
  };
  readonly responseStatusCode?: number;
  readonly responseErrorReason?: string;
  readonly responseHeaders?: readonly { readonly name: string; readonly value: string }[];
}
