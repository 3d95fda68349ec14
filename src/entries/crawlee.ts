export { type CrawleeOptions, obeyRobots, type RobotsContext } from "../adapters/crawlee/obey-robots.js";
