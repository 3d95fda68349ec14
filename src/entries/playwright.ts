export { obeyRobots, type PlaywrightOptions } from "../adapters/playwright/obey-robots.js";
export type { BrowserContextLike } from "../adapters/playwright/types.js";
