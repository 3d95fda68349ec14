// These scripts know nothing of pacing. Each touches one key, so it runs on any cluster.

const NOW = `local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)`;

/**
 * Compare and set. With the arguments (digest, latest time, value, ttl), writes the value if the key still has that
 * digest, and returns nothing. Otherwise returns the time, the digest and the value, if there is one.
 */
export const SWAP = `${NOW}
local value = redis.pcall('GET', KEYS[1])
if type(value) ~= 'string' then value = nil end
local digest = value and redis.sha1hex(value) or ''
if ARGV[1] == digest and now <= tonumber(ARGV[2]) then
  redis.call('SET', KEYS[1], ARGV[3], 'PX', ARGV[4])
  return {}
end
return {string.format('%.0f', now), digest, value}`;

/** Returns when the key was first written. A later time than before shows that Redis has lost its data. */
export const EPOCH = `${NOW}
local epoch = string.format('%.0f', tonumber(redis.pcall('GET', KEYS[1])) or now)
redis.call('SET', KEYS[1], epoch, 'PX', ARGV[1])
return {epoch}`;
