import { parseDate } from "../base/dates.js";
import { parseUrl } from "../base/url.js";
import type { Findings } from "./findings.js";
import { MAX_ENTRY_LENGTH, MAX_FIELD_LENGTH } from "./limits.js";
import type {
  ChangeFrequency,
  SitemapAlternate,
  SitemapEntry,
  SitemapImage,
  SitemapNews,
  SitemapVideo,
} from "./types.js";
import { type Attributes, type ElementName, NoText } from "./xml-elements.js";

type Draft<Value> = { -readonly [Field in keyof Value]?: Value[Field] };
type Extension = Draft<SitemapImage & SitemapVideo & SitemapNews>;
type FieldReader = (text: string, findings: Findings) => string | number | Date | undefined;

const FREQUENCIES: readonly ChangeFrequency[] = [
  "always",
  "hourly",
  "daily",
  "weekly",
  "monthly",
  "yearly",
  "never",
];
/** What an object costs, counted as characters. */
const ITEM_LENGTH = 50;

/** W3C Datetime may stop after the year or the month. */
function readDate(text: string): Date | undefined {
  return parseDate(text.length <= 7 && /^\d{4}(?:-\d\d)?$/.test(text) ? `${text}-01-01`.slice(0, 10) : text);
}

const readUrl: FieldReader = (text, findings) => findings.toUrl(text);
const readText: FieldReader = (text) => text || undefined;

/** The fields of Google's image, video and news extensions, by their parent's name and their own. */
const EXTENSION_FIELDS = new Map<string, readonly [keyof Extension, FieldReader]>([
  ["image loc", ["url", readUrl]],
  ["image title", ["title", readText]],
  ["image caption", ["caption", readText]],
  ["video title", ["title", readText]],
  ["video description", ["description", readText]],
  ["video content_loc", ["contentUrl", readUrl]],
  ["video player_loc", ["playerUrl", readUrl]],
  ["video thumbnail_loc", ["thumbnailUrl", readUrl]],
  ["video duration", ["duration", (text) => (/^\d{1,9}$/.test(text) ? Number(text) : undefined)]],
  ["video publication_date", ["publicationDate", readDate]],
  ["news title", ["title", readText]],
  ["news publication_date", ["publicationDate", readDate]],
  ["publication name", ["publication", readText]],
  ["publication language", ["language", readText]],
]);

/** RFC 4287 §2: `xml:base` changes what the links inside an element are relative to. */
export function rebase(base: string | undefined, attributes: Attributes | undefined): string | undefined {
  const written = attributes?.["xml:base"];
  return (written && parseUrl(written, base)?.href) || base;
}

/** Gathers the elements inside one `url`, `sitemap`, `item` or `entry`. */
export class EntryBuilder {
  readonly element: ElementName;
  readonly #findings: Findings;
  readonly #isFeed: boolean;
  readonly #entry: Draft<SitemapEntry>;
  #location: string | NoText | undefined;
  #base: string | undefined;
  /** What stands in for a missing address and date. */
  #standIn: string | undefined;
  #published: Date | undefined;
  #guidIsLink = false;
  #extension: Extension | undefined;
  #length = 0;

  constructor(
    element: ElementName,
    kind: SitemapEntry["kind"],
    findings: Findings,
    base: string | undefined,
  ) {
    this.#base = base;
    this.element = element;
    this.#findings = findings;
    this.#isFeed = element.local === "item" || element.local === "entry";
    this.#entry = { kind, url: "" };
  }

  /** Whether this child shows that the next entry has begun without its tags. */
  isSecondLocation({ local, prefix }: ElementName): boolean {
    return this.#location !== undefined && local === "loc" && prefix === this.element.prefix && !this.#isFeed;
  }

  /** A child of the entry has started. */
  openChild({ local }: ElementName, attributes: Attributes | undefined): void {
    this.#extension = undefined;
    if (local === "guid") this.#guidIsLink = attributes?.ispermalink?.toLowerCase() !== "false";
    // RFC 4287 §4.2.7.2: a link with no `rel` is the entry's own page.
    if (local !== "link" || !attributes?.href || !/(?:^|\/)alternate$/i.test(attributes.rel ?? "alternate"))
      return;
    const { href, hreflang } = attributes;
    if (this.element.local === "entry" && this.#location === undefined)
      [this.#location, this.#base] = [href, rebase(this.#base, attributes)];
    else if (this.#isFeed) this.#standIn ??= href;
    const url = hreflang && this.#findings.toUrl(href, this.#isFeed, this.#base);
    if (url && this.#hasRoom(url.length + hreflang.length)) {
      this.#entry.alternates ??= [];
      (this.#entry.alternates as SitemapAlternate[]).push({ hreflang, url });
    }
  }

  /** A child of the entry has ended. */
  closeChild({ local, prefix }: ElementName, content: string | NoText): void {
    const entry = this.#entry;
    const text = typeof content === "string" ? content.trim() : "";
    if (local === (this.#isFeed ? "link" : "loc")) {
      const isImage = prefix === "image" && this.element.prefix !== prefix;
      if (isImage) this.#addImage({ url: this.#findings.toUrl(text) });
      else if (content !== "" && (!prefix || prefix === this.element.prefix))
        this.#location ??= typeof content === "string" ? text || undefined : content;
      else if (text) this.#standIn ??= text;
    } else if (this.#extension) this.#closeExtension(local, this.#extension);
    else if (prefix === "image" || prefix === "video") return;
    else if (local === "lastmod" || local === "updated" || local === "modified") {
      const date = readDate(text);
      if (date) entry.lastmod = date;
    } else if (local === "changefreq") {
      const frequency = FREQUENCIES.indexOf(text.toLowerCase() as ChangeFrequency);
      if (frequency >= 0) entry.changefreq = FREQUENCIES[frequency];
    } else if (local === "priority") {
      const priority = text ? Number(text.includes(",") ? text.replace(",", ".") : text) : Number.NaN;
      if (priority >= 0 && priority <= 1) entry.priority = priority;
    } else if (local === "guid" && this.#guidIsLink && /^(?:https?:\/)?\//i.test(text)) this.#standIn = text;
    else if (/^(?:pubdate|date|published|issued)$/.test(local)) this.#published ??= readDate(text);
  }

  /** An element further down has ended. */
  closeDescendant({ local, prefix }: ElementName, content: string | NoText, parent: ElementName): void {
    const known = EXTENSION_FIELDS.get(`${parent.local} ${local}`);
    if (!known) {
      // The address is down here if an element before it lacks its end tag.
      const isAddress = local === (this.#isFeed ? "link" : "loc") && prefix === this.element.prefix;
      if (isAddress && typeof content === "string") this.#standIn ??= content.trim() || undefined;
      return;
    }
    if (content === NoText.TooLong) this.#reportTooLong(`a ${local}`, MAX_FIELD_LENGTH);
    const value = typeof content === "string" ? known[1](content.trim(), this.#findings) : undefined;
    if (value === undefined || !this.#hasRoom(typeof value === "string" ? value.length : 0)) return;
    this.#extension ??= {};
    (this.#extension as Record<string, unknown>)[known[0]] = value;
  }

  /** Some sites leave out `loc`, and put the address straight into the entry as its `content`. */
  finish(content: string | NoText): void {
    const findings = this.#findings;
    const ownText = typeof content === "string" ? content.trim() || undefined : content;
    const isAddress = this.element.local === "loc" || (typeof content === "string" && !this.#isFeed);
    const location = this.#location ?? this.#standIn ?? (isAddress ? ownText : undefined);
    findings.count();
    const url = typeof location === "string" && findings.toUrl(location, this.#isFeed, this.#base);
    if (url) {
      this.#entry.url = url;
      if (this.#published) this.#entry.lastmod ??= this.#published;
      findings.entries.push(this.#entry as SitemapEntry);
    } else if (location === NoText.TooLong) this.#reportTooLong("an address", MAX_FIELD_LENGTH);
    else if (location === NoText.Broken)
      findings.problems.push(["invalid-url", "an address holds markup, or has no end tag"]);
    else if (location !== undefined) findings.reportInvalidUrl(location);
  }

  #closeExtension(local: string, extension: Extension): void {
    if (local === "image") this.#addImage(extension);
    else if (local === "news") this.#entry.news = extension;
    else if (local === "video") {
      this.#entry.videos ??= [];
      (this.#entry.videos as SitemapVideo[]).push(extension);
    }
  }

  #addImage(image: Extension): void {
    if (!image.url || !this.#hasRoom(image.url.length)) return;
    this.#entry.images ??= [];
    (this.#entry.images as SitemapImage[]).push(image as SitemapImage);
  }

  #hasRoom(length: number): boolean {
    if (this.#length > MAX_ENTRY_LENGTH) return false;
    this.#length += length + ITEM_LENGTH;
    if (this.#length > MAX_ENTRY_LENGTH) this.#reportTooLong("an entry", MAX_ENTRY_LENGTH);
    return true;
  }

  #reportTooLong(what: string, limit: number): void {
    this.#findings.problems.push(["field-too-long", `${what} is longer than ${limit} characters`]);
  }
}
