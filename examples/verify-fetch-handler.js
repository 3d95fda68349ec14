import { createVerifier } from "robots-policy/verify";

/** A Request does not carry the peer's address: each runtime hands it to the handler in its own way. */
export function createHandler(verifier = createVerifier({ authorities: ["example.com"] })) {
  return async (request, ip) => {
    const { status, crawler } = await verifier.verify({ ip, request });
    if (status === "spoofed") return new Response(`Not ${crawler}.`, { status: 403 });
    return new Response(status === "verified" ? `Hello, ${crawler}.` : "Hello.");
  };
}
