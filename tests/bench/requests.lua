-- For wrk with one thread. Sends a fixed number of requests from a file, round and round, and ends
-- when each has its answer, so that no write is left unaccounted for.
-- Arguments: the file (method, path, token and body, tab-separated), the count, a prefix for keys.
local ffi = require("ffi")
ffi.cdef("int clock_gettime(int, long *);")
local CLOCK_MONOTONIC, time = 1, ffi.new("long[2]")

local function now()
  ffi.C.clock_gettime(CLOCK_MONOTONIC, time)
  return tonumber(time[0]) + tonumber(time[1]) / 1e9
end

local FILLER = "GET /healthz HTTP/1.1\r\nHost: bench\r\n\r\n"
local heads, tails, waits = {}, {}, {}
local count, started, last_sent
-- wrk calls request() once to check it, and does not send that one.
local sent, answered, failed = -1, 0, 0

function init(arguments)
  count = tonumber(arguments[2])
  for line in io.lines(arguments[1]) do
    local method, path, token, body = line:match("(.-)\t(.-)\t(.-)\t(.*)")
    heads[#heads + 1] = method .. " /api/v1" .. path .. " HTTP/1.1\r\nHost: bench\r\n"
      .. "Authorization: Bearer " .. token .. "\r\nIdempotency-Key: " .. arguments[3]
    tails[#tails + 1] = "\r\nContent-Type: application/json\r\nContent-Length: " .. #body .. "\r\n\r\n" .. body
  end
end

function request()
  sent = sent + 1
  if sent == 0 or sent > count then return FILLER end
  last_sent = now()
  started = started or last_sent
  local line = (sent - 1) % #heads + 1
  return heads[line] .. sent .. tails[line]
end

function response(status, _, body)
  if body == "ok\n" then return end
  answered = answered + 1
  if status >= 300 then failed = failed + 1 end
  -- A latency only when there is one connection.
  waits[answered] = now() - last_sent
  if answered < count then return end
  local seconds = now() - started
  table.sort(waits)
  print(string.format('{"failed":%d,"seconds":%f,"median":%f}', failed, seconds, waits[math.ceil(count / 2)] * 1000))
  os.exit(0)
end
