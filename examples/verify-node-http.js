import { createServer } from "node:http";
import { createVerifier } from "robots-policy/verify";

/** Turns away only those who are surely lying: an outage gives "unverifiable", and must not lock a crawler out. */
export function createSite(verifier = createVerifier({ authorities: ["example.com"] })) {
  return createServer(async (request, response) => {
    const { status, crawler } = await verifier.verify({ request });
    if (status === "spoofed") response.writeHead(403).end(`Not ${crawler}.`);
    else response.end(status === "verified" ? `Hello, ${crawler}.` : "Hello.");
  });
}
