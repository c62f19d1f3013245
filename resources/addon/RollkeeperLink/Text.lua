-- The one line of text in which Link and Rollkeeper pass records to each other. `link_text.py` is its other half.
local _, Link = ...

function Link.Say(text)
  print("|cffe5b84bRollkeeper:|r " .. text)
end

-- From client 12.0 the game hands add-ons some values that they may not look at.
function Link.IsSecret(value)
  return issecretvalue ~= nil and issecretvalue(value)
end

-- Returns text as it reads on screen, on one line, with no colours, links or pictures.
function Link.Plain(text)
  text = text:gsub("|c%x%x%x%x%x%x%x%x", ""):gsub("|cn[%w_]+:", ""):gsub("|r", ""):gsub("|T.-|t", "")
  return (text:gsub("|H.-|h(.-)|h", "%1"):gsub("|", "¦"):gsub("[%z\1-\31]", " "))
end

-- This is Adler-32, whose sums stay small enough for Lua's numbers.
local function Checksum(text)
  local low, high = 1, 0
  for place = 1, #text do
    low = (low + text:byte(place)) % 65521
    high = (high + low) % 65521
  end
  return ("%.0f"):format(high * 65536 + low)
end

local function Escaped(value)
  local function code(sign) return ("%%%02X"):format(sign:byte()) end
  return (tostring(value):gsub("[%z\1-\31%%;~|\\\127-\255]", code))
end

function Link.WriteText(heading, records)
  local written = { heading }
  for _, record in ipairs(records) do
    local fields = {}
    for place, value in ipairs(record) do fields[place] = Escaped(value) end
    written[#written + 1] = table.concat(fields, "~")
  end
  local body = table.concat(written, ";")
  return body .. ";end~" .. Checksum(body)
end

local function Unescaped(field)
  return (field:gsub("%%(%x%x)", function(code) return string.char(tonumber(code, 16)) end))
end

-- Returns the records after the heading, or nothing if the text is not whole.
function Link.ReadText(text)
  local body, checksum = text:match("^(.*);end~(%d+)%s*$")
  if not body or checksum ~= Checksum(body) then return end
  local records = {}
  for written in body:gmatch(";([^;]*)") do
    local record = {}
    for field in (written .. "~"):gmatch("([^~]*)~") do record[#record + 1] = Unescaped(field) end
    records[#records + 1] = record
  end
  return records
end
