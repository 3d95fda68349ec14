import { equal, ok } from "node:assert/strict";
import { it } from "vitest";
import { parseDate } from "../../src/base/dates.js";
import { fuzz, mutate } from "./fuzz.js";

const SEEDS = [
  "Fri, 05 Mar 2027 10:00:00 GMT",
  "Friday, 05-Mar-27 10:00:00 PST",
  "Fri Mar  5 10:00:00 2027",
  "2027-03-05T10:00:00.250+01:00",
  "20280229T235959Z",
];
const STRICT_ISO = /^\d{4}-\d\d-\d\dT\d\d:\d\d:[0-5]\d(?:\.\d{3})?(?:Z|[+-]\d\d:\d\d)$/;

it("a damaged date is a valid instant or nothing, and agrees with Date where that is specified", () =>
  fuzz(
    "dates",
    () => mutate(SEEDS),
    (text) => {
      const time = parseDate(text)?.getTime();
      ok(!Number.isNaN(time));
      if (time !== undefined && STRICT_ISO.test(text)) equal(time, Date.parse(text));
    },
  ));
