/** The part of `node:dns/promises` that finds a name's addresses. */
export interface AddressResolver {
  resolve4(name: string): Promise<readonly string[]>;
  resolve6(name: string): Promise<readonly string[]>;
}

/** The records, or none if DNS says for certain that there are none. An outage still throws. */
export async function recordsOrNone(query: () => Promise<readonly string[]>): Promise<readonly string[]> {
  try {
    return await query();
  } catch (error) {
    if (/^(?:ENOTFOUND|ENODATA)$/.test((error as { code?: string })?.code ?? "")) return [];
    throw error;
  }
}

/** Both families' addresses. One family failing is no matter if the other answers. */
export async function resolveAll(resolver: AddressResolver, name: string): Promise<readonly string[]> {
  const answers = await Promise.allSettled([
    recordsOrNone(() => resolver.resolve4(name)),
    recordsOrNone(() => resolver.resolve6(name)),
  ]);
  const addresses = answers.flatMap((answer) => (answer.status === "fulfilled" ? answer.value : []));
  if (addresses.length > 0) return addresses;
  throw answers.find((answer) => answer.status === "rejected")?.reason ?? new Error(`${name} has no address`);
}
