/** The server is in trouble, or asks for a rest: trying again later may work. Status 0 is a failed request. */
export function isTemporary(status: number): boolean {
  return !(status >= 200 && status < 500) || status === 408 || status === 429;
}

/** RFC 9110 §6.4.1, §15.3.6. A `Response` cannot have a status outside 200 to 599. */
export function hasBody(status: number): boolean {
  return status >= 200 && status < 600 && status !== 204 && status !== 205 && status !== 304;
}
