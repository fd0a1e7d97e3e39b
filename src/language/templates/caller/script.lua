-- Evaluates each call of a function answer. The protocol is in src/executor/function.rs.

-- An answer may use any global name for its own ends.
local error, io, ipairs, load, math, next = error, io, ipairs, load, math, next
local pairs, pcall, table, tonumber, tostring, type = pairs, pcall, table, tonumber, tostring, type

-- Lua cannot open a socket, so `cat` stands between.
local requests = io.popen("exec cat <&3")
local replies = io.popen("exec cat >&3", "w")

local function reply(line)
  io.stdout:flush()
  replies:write(line, "\n")
  replies:flush()
  return requests:read(1)
end

local function contents(path)
  local file = io.open(path, "rb")
  local text = file:read("a")
  file:close()
  return text
end

local function is_list(value)
  local count = 0
  for _ in pairs(value) do
    count = count + 1
  end
  return count == #value
end

local function write_value(file, value)
  if value == nil then
    file:write("n\n")
  elseif type(value) == "boolean" then
    file:write("b", tostring(value), "\n")
  elseif math.type(value) == "integer" then
    file:write("i", value, "\n")
  elseif math.type(value) == "float" then
    local printed = tostring(value)
    file:write("f", tonumber(printed) == value and printed or ("%.17g"):format(value), "\n")
  elseif type(value) == "string" then
    file:write("s", #value, "\n", value)
  elseif is_list(value) then
    file:write("[\n")
    for _, item in ipairs(value) do
      write_value(file, item)
    end
    file:write("]\n")
  else
    file:write("{\n")
    for key, item in next, value do
      write_value(file, key)
      write_value(file, item)
    end
    file:write("]\n")
  end
end

-- An endless result is an iterator.
local function first_items(count, result)
  if type(result) ~= "function" then
    return result
  end
  local items = {}
  for index = 1, count do
    items[index] = result()
  end
  return items
end

local function serve(f)
  local call, problem = load("return " .. contents("/dev/stdin"), "=call", "t", { f = f, first_items = first_items })
  -- Only the first of several results counts: `gsub` also returns a count.
  local value = (call or error(problem))()
  if type(value) == "function" then
    return "function"
  end
  local file = io.open("/dev/fd/4", "wb")
  write_value(file, value)
  file:close()
  return "value"
end

local source = contents((arg[0]:gsub("wrapper%.lua$", "named.lua")))
local compiled, problem = load(source, "=answer.lua")
local f = compiled and load(source .. "\nreturn " .. os.getenv("GOLFCHECK_FUNCTION"), "=answer.lua")()
if type(f) ~= "function" then
  io.stderr:write(problem or "the source defines no function", "\n")
  reply("invalid")
  os.exit(1)
end

local line = "ready for calls"
while reply(line) do
  local has_returned, outcome = pcall(serve, f)
  line = has_returned and outcome or "threw"
  if not has_returned then
    io.stderr:write(tostring(outcome), "\n")
  end
end
