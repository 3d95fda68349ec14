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
