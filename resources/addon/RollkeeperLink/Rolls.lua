-- Keeps the recent rolls, the group's declarations and the host's targets, as numbered lines.
local _, Link = ...

local MOST_KEPT = 500
local RECENT_SECONDS = 15 * 60
local LONGEST_DECLARATION = 100
local SPEECH = { "RAID", "RAID_LEADER", "RAID_WARNING", "PARTY", "PARTY_LEADER", "SAY", "EMOTE" }
Link.HIDDEN = "The game hides chat from add-ons here, so rolls are missed. Type them into Rollkeeper."

-- With the time of loading, a number names one line for good, so Rollkeeper never counts it twice.
local loadedAt, lastNumber = time(), 0
local kept = {}
local hiddenAt, lastCopied, lastTarget

local function IsRecent(moment)
  return moment ~= nil and time() - moment <= RECENT_SECONDS
end

local function Keep(text, roller)
  lastNumber = lastNumber + 1
  kept[#kept + 1] = { at = time(), number = lastNumber, text = text, roller = roller }
  if #kept > MOST_KEPT then table.remove(kept, 1) end
  Link.RefreshRolls()
end

function Link.IsChatHidden()
  return Link.IsLockedDown() or IsRecent(hiddenAt)
end

-- Once the host is copying, a phase may take as long as it likes.
function Link.RecentLines()
  local lines, first = {}, nil
  for _, entry in ipairs(kept) do
    if IsRecent(entry.at) or lastCopied and entry.number > lastCopied then
      first = first or entry.number
      local serial = ("RK#%d-%d "):format(loadedAt, entry.number)
      lines[#lines + 1] = serial .. entry.text
      if entry.echo and entry.firstDie >= first then lines[#lines + 1] = serial .. entry.echo end
    end
  end
  return lines
end

function Link.NoteCopy()
  lastCopied = lastNumber
end

local function IsHidden(message)
  if not Link.IsSecret(message) then return false end
  if not IsRecent(hiddenAt) then Link.Say(Link.HIDDEN) end
  hiddenAt = time()
  Link.RefreshRolls()
  return true
end

-- Every client language ends a roll with its range, in plain or full-width brackets.
local function OnSystemMessage(message)
  if IsHidden(message) then return end
  if message:find("%d[^%d]+%d+%-%d+%)%.?$") or message:find("%d[^%d]+%d+%-%d+）$") then
    Keep(message, message:match("^%S+"))
  end
end

-- DiceMaster's line has the skill and the bonus. It goes beside the game's own dice, which alone count.
local function AddEcho(name, line)
  local count = line:match("%((%d*)D%d+[+-]?%d*%)$")
  if not count then return end
  local dice = {}
  for place = #kept, 1, -1 do
    if kept[place].roller == name then dice[#dice + 1] = kept[place] end
    if #dice == (tonumber(count) or 1) then
      dice[1].echo = "<DiceMaster> " .. line:gsub("You roll ", function() return name .. " rolls " end)
      dice[1].firstDie = dice[#dice].number
      return Link.RefreshRolls()
    end
  end
end

local function OnDiceMasterRoll(_, name, line)
  -- DiceMaster may hear the game's line before Link does.
  C_Timer.After(0, function() AddEcho(name, Link.Plain(line)) end)
end

-- Of a long post only the asides are kept. Of the host's Call it is the heading, which shows where a phase begins.
local function Declaration(text)
  local heading = text:match("^Round %d+, [^.!]+ phase[.!]")
  if heading then return heading end
  if #text:gsub("[\128-\191]", "") <= LONGEST_DECLARATION then return text end
  local asides = {}
  for aside in text:gmatch("%(%(.-%)%)") do asides[#asides + 1] = aside end
  return table.concat(asides, " ")
end

local function OnSpeech(text, sender)
  if IsHidden(text) or IsHidden(sender) or text:find("^<DiceMaster> ") then return end
  local member = Link.FindMember(Link.Members(), sender:match("^([^-]*)%-?(.*)$"))
  local words = Declaration(Link.Plain(text))
  if member and words ~= "" then
    Keep(("[%s-%s]: %s"):format(member.name, member.realm:gsub("[%s%-]", ""), words))
  end
end

local function OnTarget()
  local name, isPlayer = UnitName("target"), UnitPlayerControlled("target")
  if Link.IsSecret(name) or Link.IsSecret(isPlayer) or not name or isPlayer then return end
  local marker = GetRaidTargetIndex("target")
  if Link.IsSecret(marker) then marker = nil end
  local text = ("<Target> {rt%d} %s"):format(marker or 0, Link.Plain(name))
  if text ~= lastTarget then Keep(text) end
  lastTarget = text
end

local function OnLogin()
  if DiceMaster4 and DiceMaster4.RegisterMessage then
    -- Under a name of our own, so that no handler of DiceMaster's is replaced.
    DiceMaster4.RegisterMessage("RollkeeperLink", "DiceMaster4_Roll", OnDiceMasterRoll)
  end
end

local handlers = {
  CHAT_MSG_SYSTEM = OnSystemMessage,
  PLAYER_TARGET_CHANGED = OnTarget,
  RAID_TARGET_UPDATE = OnTarget,
  PLAYER_LOGIN = OnLogin,
}
for _, kind in ipairs(SPEECH) do handlers["CHAT_MSG_" .. kind] = OnSpeech end

local listener = CreateFrame("Frame")
for event in pairs(handlers) do listener:RegisterEvent(event) end
listener:SetScript("OnEvent", function(_, event, ...) handlers[event](...) end)
