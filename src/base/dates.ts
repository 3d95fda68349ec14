// `Date.parse` takes "foo 1" for a date and reads some forms in local time, so the shapes are checked here.

const MONTHS = "january february march april may june july august september october november december";
/** Hours east of UTC. */
const ZONES =
  "z0 ut0 utc0 gmt0 wet0 est-5 edt-4 cst-6 cdt-5 mst-7 mdt-6 pst-8 pdt-7 bst1 west1 cet1 cest2 eet2 eest3 msk3 jst9";

/** The form of nearly every date in a sitemap, on a day that exists every year. It has its digits at fixed places. */
const USUAL_FORM =
  /^[12]\d{3}-(?!02-(?:29|3)|(?:0[469]|11)-31)(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])(?:T(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.000)?(?:Z|[+-](?:0\d|1[0-4]):[0-5]\d))?$/;
const ISO_DAY = /^(\d{4})(-?)(\d\d)\2(\d\d)(?:[t ]|$)/;
/** RFC 822 and RFC 850. */
const DAY_FIRST = /^(\d\d?)[ -]([a-z]{3,9})[ -](\d{4}|\d\d)(?: |$)/;
const MONTH_FIRST = /^([a-z]{3,9}) (\d\d?) (\d{4})(?: |$)/;
const TIME = /^(?:(\d\d?):?(\d\d)(?::?(\d\d)(?:\.(\d+))?)?)? ?([a-z]*)(?:([+-])(\d\d?):?(\d\d)?)?$/;

function readUsualForm(text: string): Date {
  const two = (at: number): number =>
    at < text.length ? (text.charCodeAt(at) - 48) * 10 + text.charCodeAt(at + 1) - 48 : 0;
  const sign = text.length > 24 ? text[text.length - 6] : undefined;
  const minutesEast = sign ? (two(text.length - 5) * 60 + two(text.length - 2)) * (sign === "-" ? -1 : 1) : 0;
  return new Date(
    Date.UTC(two(0) * 100 + two(2), two(5) - 1, two(8), two(11), two(14) - minutesEast, two(17)),
  );
}

function monthNumber(name = ""): number {
  return MONTHS.split(" ").findIndex((month) => month.startsWith(name)) + 1;
}

function splitDay(text: string): [year: string, month: number, day: string, rest: string] | undefined {
  const iso = ISO_DAY.exec(text);
  const found = iso ?? DAY_FIRST.exec(text) ?? MONTH_FIRST.exec(text);
  if (!found) return undefined;
  const [whole, first = "", second = "", third = "", fourth = ""] = found;
  const rest = text.slice(whole.length);
  if (iso) return [first, Number(third), fourth, rest];
  return /\d/.test(first)
    ? [third, monthNumber(second), first, rest]
    : [third, monthNumber(first), second, rest];
}

function zoneHours(name: string): number {
  return name
    ? Number(
        ZONES.split(" ")
          .find((zone) => zone.replace(/-?\d/, "") === name)
          ?.slice(name.length),
      )
    : 0;
}

/** The instant of an RFC 822, RFC 850, asctime or ISO 8601 date. One with no zone is in UTC. */
export function parseDate(value: string): Date | undefined {
  if (value.length > 100) return undefined;
  if (USUAL_FORM.test(value)) return readUsualForm(value);
  const text = value
    .toLowerCase()
    .replace(/[\s,]+/g, " ")
    .trim()
    .replace(/^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]* | \(.*\)$/g, "")
    // asctime puts the year last.
    .replace(/^([a-z]+ \d+) (\d+:.*) (\d{4})$/, "$1 $3 $2");
  const [yearText, month, dayText, rest] = splitDay(text) ?? [];
  const time = rest === undefined ? null : TIME.exec(rest);
  if (!time || !yearText || !month) return undefined;
  const [
    ,
    hour = 0,
    minute = 0,
    second = 0,
    fraction = 0,
    zone = "",
    sign,
    offsetHours = 0,
    offsetMinutes = 0,
  ] = time;
  // RFC 6265 §5.1.1: two digits name a year from 1970 to 2069.
  const year = Number(yearText) + (yearText.length > 2 ? 0 : Number(yearText) < 70 ? 2000 : 1900);
  const midnight = new Date(Date.UTC(year, month - 1, Number(dayText)));
  const seconds = (Number(hour) * 60 + Number(minute)) * 60 + Number(second);
  const offset =
    zoneHours(zone) * 60 + (sign === "-" ? -1 : 1) * (Number(offsetHours) * 60 + Number(offsetMinutes));
  const exists = midnight.getUTCFullYear() === year && midnight.getUTCMonth() === month - 1;
  const fits = seconds <= 86_400 && Number(minute) < 60 && Number(second) <= 60 && Number(offsetMinutes) < 60;
  if (!exists || !fits || !(Math.abs(offset) < 1440)) return undefined;
  return new Date(
    midnight.getTime() + (seconds - offset * 60) * 1000 + Math.round(Number(`0.${fraction}`) * 1000),
  );
}
