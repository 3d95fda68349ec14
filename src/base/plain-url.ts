// Matches up to the path of a URL that the WHATWG parser would accept and that no mode would respell:
// no punycode or numeric host, no dot segment or fragment, and no escape but those of a space, a slash or non-ASCII.
const UP_TO_PLAIN_PATH =
  /(?:https?:\/\/[a-z\d.]+(?:-[a-z\d.]+)*(?<=[g-wyz]|\.[a-z]+)(?::\d{1,4})?|(?!\/\/))(?=\/[\w~/?&=;+,:@!()-]*(?:(?:\.(?<!\/\.)|%(?:[89A-F][\dA-F]|2[0F]))[\w~/?&=;+,:@!()-]*)*$)/y;

/** Where the path starts in a URL that is already in normal form, or -1 if it needs the full parser. */
export function plainPathStart(url: string): number {
  UP_TO_PLAIN_PATH.lastIndex = 0;
  return UP_TO_PLAIN_PATH.test(url) ? UP_TO_PLAIN_PATH.lastIndex : -1;
}

/** Whether a URL whose plain path is at `start` spells out this origin. False says nothing. */
export function spellsOrigin(url: string, start: number, origin: string): boolean {
  return start === origin.length && url.startsWith(origin);
}
