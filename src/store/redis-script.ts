/** A cluster of n nodes needs about n tries to find a name that a given node holds. */
const MAX_MARKERS = 16_384;
const MARKER_TTL_MS = 30 * 24 * 60 * 60 * 1000;

/**
 * Compare and set, which knows nothing of pacing. The first argument is the length of the key after its prefix.
 *
 * With the further arguments (digest, latest time, value, ttl), it writes the value if the key still has that digest,
 * and returns nothing. Otherwise it returns the time, the digest, a marker's name and value, and the key's value.
 *
 * The marker holds the time when this node was found empty. Each node of a cluster can lose its data alone, so each
 * has its own: the first of `epoch`, `epoch:1`, `epoch:2`… that it holds. The name is empty on a server that keeps
 * scripts to their declared keys.
 */
export const SWAP = `local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local value = redis.pcall('GET', KEYS[1])
if type(value) ~= 'string' then value = nil end
local digest = value and redis.sha1hex(value) or ''
if ARGV[2] == digest and now <= tonumber(ARGV[3]) then
  redis.call('SET', KEYS[1], ARGV[4], 'PX', ARGV[5])
  return {}
end
local prefix = string.sub(KEYS[1], 1, -1 - ARGV[1])
local marker, emptyAt = '', now
for n = 0, ${MAX_MARKERS} do
  local name = prefix .. (n == 0 and 'epoch' or 'epoch:' .. n)
  local held = redis.pcall('GET', name)
  local problem = type(held) == 'table' and held.err
  if not problem or string.find(problem, 'WRONGTYPE') then
    marker, emptyAt = name, tonumber(held) or now
    if not value or not tonumber(held) then
      redis.call('SET', name, string.format('%.0f', emptyAt), 'PX', ${MARKER_TTL_MS})
    end
    break
  elseif not string.find(problem, 'non local') then break end
end
return {string.format('%.0f', now), digest, marker, string.format('%.0f', emptyAt), value}`;
