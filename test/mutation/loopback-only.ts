// A mutant may break the address guard, or use the runtime's fetch in place of a test's. It must still reach nothing.
import dns from "node:dns/promises";
import { Socket } from "node:net";

const { connect } = Socket.prototype;
Socket.prototype.connect = function (...args) {
  const [{ host = "localhost", lookup }] = args.flat();
  if (host === "127.0.0.1" || host === "localhost" || (lookup && host.endsWith(".test")))
    return connect.apply(this, args);
  return this.destroy(new Error(`${host} is not on loopback`));
};

const { lookup } = dns;
dns.lookup = (name, options) =>
  name === "localhost" ? lookup(name, options) : Promise.reject(new Error(`${name} is not looked up`));
