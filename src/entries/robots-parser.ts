// With the name "module.exports", `require()` gives the function itself, as it does for that package.
export {
  type Robot,
  robotsParser as default,
  robotsParser as "module.exports",
} from "../adapters/robots-parser.js";
