import * as fc from "fast-check";
import { afterEach, expect, it, vi } from "vitest";
import { parseDate } from "../../src/base/dates.js";

it("reads the usual ISO form as it does when lower case keeps it from the shortcut", async () => {
  const digits = (max, width = 2) => fc.nat(max).map((n) => String(n).padStart(width, "0"));
  const pieces = fc.tuple(
    fc.constantFrom("0099", "1900", "2024", "2027"),
    digits(13),
    digits(32),
    digits(25),
    digits(61),
    fc.constantFrom("", ":00", ":07", ":07.000", ":59.123", ":60"),
    fc.constantFrom("Z", "+14:00", "-00:30", "+15:59", ""),
  );
  await fc.assert(
    fc.property(pieces, ([year, month, day, hour, minute, seconds, zone]) => {
      const date = `${year}-${month}-${day}`;
      for (const text of [date, `${date}T${hour}:${minute}${seconds}${zone}`])
        expect(parseDate(text)).toEqual(parseDate(` ${text.toLowerCase()}`));
    }),
  );
});

import { joined } from "../support/arbitraries.js";

afterEach(() => vi.unstubAllEnvs());

it.each(["UTC", "Asia/Tokyo", "America/Los_Angeles"])(
  "reads every form as the same instant in %s",
  (zone) => {
    vi.stubEnv("TZ", zone);
    for (const text of [
      "Fri, 05 Mar 2027 10:00:00 GMT",
      "5 Mar 2027 02:00:00 PST",
      "5 march 27 11:00 CET",
      "Friday, 05-Mar-27 10:00:00 GMT",
      "05-Mar-2027 05:00:00 EST",
      "Fri Mar  5 10:00:00 2027",
      "Fri Mar 05 2027 19:00:00 GMT+0900 (Japan Standard Time)",
      "5 Mar 2027 04:30:00 -0530",
      " 5 Mar 2027 6:00 EDT ",
      "2027-03-05T11:00:00+01:00",
      "2027-03-05T10:00:00.000Z",
      "2027-03-05 10:00",
      "20270305T100000Z",
      "2027-03-05T12:00+02",
    ]) {
      expect(parseDate(text)?.toISOString(), text).toBe("2027-03-05T10:00:00.000Z");
    }
    expect(parseDate("2027-03-05").toISOString()).toBe("2027-03-05T00:00:00.000Z");
  },
);

it.each([
  ["1-Jan-69", "2069-01-01T00:00:00.000Z"],
  ["Mon Mar 15 10:00:00 2027", "2027-03-15T10:00:00.000Z"],
  ["1-Jan-70", "1970-01-01T00:00:00.000Z"],
  ["2028-02-29T24:00", "2028-03-01T00:00:00.000Z"],
  ["2016-12-31T23:59:60Z", "2017-01-01T00:00:00.000Z"],
])("reads %s", (text, instant) => {
  expect(parseDate(text).toISOString()).toBe(instant);
});

it.each([
  "",
  "0",
  "120",
  "foo 1",
  "31 Feb 2027",
  "0 Mar 2027",
  "5 Foo 2027",
  "2027-13-01",
  "2027-00-10",
  "0027-03-05",
  "2027-0305",
  "03/05/2027",
  "x 2027-03-05",
  "2027-03-05T25:00",
  "2027-03-05T10:60",
  "2027-03-05T10:00:61",
  "2027-03-05T10:00+24:00",
  "2027-03-05T10:00+01:60",
  "5 Mar 2027 10:00 XYZ",
  "5 Mar 2027 10:00 GMT x",
  `2027-03-05T10:00:00.${"0".repeat(99)}`,
])("ignores %s", (text) => {
  expect(parseDate(text)).toBeUndefined();
});

it("reads back what Date writes", async () => {
  await fc.assert(
    fc.property(
      fc.date({ min: new Date("1000-01-01"), max: new Date("9999-01-01"), noInvalidDate: true }),
      (date) => {
        expect(parseDate(date.toISOString())).toEqual(date);
        expect(parseDate(date.toUTCString())?.toUTCString()).toBe(date.toUTCString());
      },
    ),
  );
});

it("gives a valid date or none for any text", async () => {
  await fc.assert(
    fc.property(
      joined([..."0139 -:+,.TZ(", "2027", "Mar", "Fri", "GMT", "2027-03-05", "5 Mar 27 "], 12),
      (text) => {
        expect(parseDate(text)?.getTime()).not.toBeNaN();
      },
    ),
  );
});
