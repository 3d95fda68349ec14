import { type InnerList, type Item, isInnerList, parseDictionary, parseItem } from "structured-headers";
import { type HeaderFields, joinedHeader } from "../base/headers.js";
import { type DirectoryAddress, directoryAddress, REQUEST_TAG } from "./directory.js";

const MAX_HEADER_LENGTH = 16_384;
const MAX_SIGNATURES = 8;

/** The headers may be sound, but are more than we read. */
export class OverLimit extends Error {}

/** What one signature says of itself. Nothing here is authenticated yet. */
export interface Claim {
  readonly label: string;
  readonly signature: Uint8Array;
  /** The key directory of the Signature-Agent that it covers. */
  readonly directory: DirectoryAddress | undefined;
  readonly coversAuthority: boolean;
  readonly keyId: string;
  readonly algorithm: string;
  readonly nonce: string | undefined;
  /** Seconds. */
  readonly created: number;
  readonly expires: number;
}

/** Web Bot Auth §5.2.1: the member that `key=` names or, in the older string form, the whole header. */
export function coveredDirectory(header: string, key: unknown): DirectoryAddress | undefined {
  const isString = header.startsWith('"');
  if (isString !== (key === undefined)) return undefined;
  const member: Item | InnerList | undefined = isString
    ? parseItem(header)
    : parseDictionary(header).get(String(key));
  // Earlier drafts had these two types, which name the same place as no type. Any other parameter voids the member.
  const isPlain = [...(member?.[1] ?? [])].every(
    ([name, value]) => name === "type" && /^(?:directory|jwks_uri)$/.test(String(value)),
  );
  return isPlain ? directoryAddress(member?.[0]) : undefined;
}

/** The request's Web Bot Auth signatures. Throws if a header is malformed. */
export function readClaims(headers: HeaderFields): Claim[] {
  const [input = "", agent = "", signature = ""] = ["signature-input", "signature-agent", "signature"].map(
    (name) => {
      const value = joinedHeader(headers, name).trim();
      if (value.length > MAX_HEADER_LENGTH)
        throw new OverLimit(`${name} is longer than ${MAX_HEADER_LENGTH} characters`);
      return value;
    },
  );
  const inputs = [...parseDictionary(input)];
  if (inputs.length > MAX_SIGNATURES) throw new OverLimit(`there are more than ${MAX_SIGNATURES} signatures`);
  return inputs.flatMap(([label, member]) => {
    // Web Bot Auth §5.2: the tag sets these apart from signatures made for other purposes.
    if (!isInnerList(member) || member[1].get("tag") !== REQUEST_TAG) return [];
    const bytes = parseDictionary(signature).get(label)?.[0];
    if (!(bytes instanceof ArrayBuffer)) throw new Error(`Signature has no bytes for ${label}`);
    const [components, parameters] = member;
    const agents = components.filter(([name]) => name === "signature-agent");
    // §5.2.2: a signature over another's covers that one's agent too; its own is the member named after it.
    const own = agents.find(([, options]) => options.get("key") === label) ?? agents[0];
    return {
      label,
      signature: new Uint8Array(bytes),
      directory: own && coveredDirectory(agent, own[1].get("key")),
      coversAuthority: components.some(([name]) => name === "@authority" || name === "@target-uri"),
      keyId: String(parameters.get("keyid")),
      algorithm: String(parameters.get("alg") ?? "ed25519"),
      nonce: parameters.get("nonce")?.toString(),
      created: Number(parameters.get("created")),
      expires: Number(parameters.get("expires")),
    };
  });
}
