-- Checks a text that the host has pasted, whole, and only then acts on it. Nothing in it is ever run.
local _, Link = ...

local HEADING = "RKLINK1;"
local LONGEST_TEXT = 100000
local CHANNELS = { raid = true, warning = true, emote = true }

-- A pipe begins one of the game's escapes, and chat turns %t into the name of the target.
local function IsText(field)
  return #field <= 255 and not field:find("[%z\1-\31|]") and not field:find("%%[A-Za-z]")
end

local function IsNumber(field)
  return #field <= 15 and field:find("^%d+$")
end

local function IsChannel(field)
  return CHANNELS[field]
end

-- These are the fields of each kind of record. Notes have any number of lines.
local FIELDS = {
  number = { IsNumber },
  chat = { IsChannel, IsText },
  health = { IsText, IsText, IsNumber, IsNumber },
  banner = { IsText, IsNumber, IsNumber },
  notes = { each = IsText },
  bar = { IsText, IsNumber, IsText },
  nobar = {},
}

-- Returns the records by their kind, or nothing if any is not as Rollkeeper writes it.
local function Sorted(records)
  local sorted = {}
  for kind in pairs(FIELDS) do sorted[kind] = {} end
  for _, record in ipairs(records) do
    local kind = table.remove(record, 1)
    local checks = FIELDS[kind]
    if not checks or not checks.each and #record ~= #checks then return end
    for place, field in ipairs(record) do
      if not (checks.each or checks[place])(field) then return end
    end
    table.insert(sorted[kind], record)
  end
  return sorted
end

local function TellDiceMaster(sorted, isNew)
  if #sorted.health + #sorted.banner + #sorted.notes + #sorted.bar > 0 and not DiceMaster4 then
    return Link.Say("DiceMaster is not loaded, so health, banners, notes and the progress bar were not sent.")
  end
  if sorted.health[1] then Link.SetHealth(sorted.health) end
  if sorted.banner[1] and isNew then Link.ShowBanner(unpack(sorted.banner[1])) end
  if sorted.notes[1] then Link.ShareNotes(sorted.notes[1]) end
  if sorted.bar[1] then Link.SetBar(unpack(sorted.bar[1])) end
  if sorted.nobar[1] and DiceMaster4 then Link.HideBar() end
end

local seen, lastText = {}, nil

-- Returns the reason if the text is refused, in which case nothing at all was sent.
function Link.TakePaste(text)
  text = text:sub(text:find("%S") or 1)
  if text:find("^RK#") or text:find("^RKRAID") then
    return "That is Link's own text. Rollkeeper has not left an answer on the clipboard."
  elseif not text:find("^RKLINK") then
    return "That text is not from Rollkeeper, so nothing was sent."
  elseif #text > LONGEST_TEXT then
    return "That text is too long, so nothing was sent."
  end
  local records = Link.ReadText(text)
  if not records then return "That text is cut off or changed, so nothing was sent. Copy it again." end
  local sorted = text:sub(1, #HEADING) == HEADING and Sorted(records)
  if not sorted then return "Link cannot read that text, so nothing was sent. Install Link again from Rollkeeper." end
  if Link.IsLockedDown() then return "The game locks chat down for add-ons here, so nothing was sent." end
  if not IsInGroup() then return "You are not in a group, so nothing was sent." end
  local key = text:match("%d+%s*$"):match("%d+")
  if key == lastText then return Link.Say("That text was pasted already, so nothing more was sent.") end
  -- An earlier text still sets the bars, which may be how an undo arrives, but it says nothing twice.
  local isNew = not seen[key]
  seen[key], lastText = true, key
  if isNew then
    Link.Post(sorted.chat)
  elseif sorted.chat[1] then
    Link.Say("Those lines were posted before, so they were not posted again.")
  end
  TellDiceMaster(sorted, isNew)
end
