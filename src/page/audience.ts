import { type Agent, agentChain, agentName } from "../base/agent.js";

/** The lower-case names that a crawler answers to. Unlike in robots.txt, every name of a chain counts. */
export function namesOf(agent: Agent): string[] {
  return agentChain(agent)
    .map((member) => agentName(member))
    .filter((name) => name !== "*");
}

/** The crawler that a lower-case meta name or header prefix addresses, without a version; `undefined` for all. */
export function addressee(name: string): string | undefined {
  if (name === "robots" || name === "*") return undefined;
  const slash = name.indexOf("/");
  return slash < 0 ? name : name.slice(0, slash);
}
