-- Sets the players' health bars in DiceMaster. This changes their profiles, so it sends as little as it can.
local _, Link = ...

local MOST_HEALTH = 1000
local CONFIRMED_WITHIN = 10 -- A player's new status takes a few seconds to come back.
local REASONS = {
  absent = "not in your group",
  realm = "on another realm",
  namesake = "two members have that name",
  offline = "offline",
  silent = "no answer from their DiceMaster",
  large = "DiceMaster allows at most 1000 health",
  armour = "their armour is above their maximum health",
}
local sent = {}

local function IsChanged(name, data, health, maximum)
  local last = sent[name]
  if last and GetTime() - last.at < CONFIRMED_WITHIN then
    return last.health ~= health or last.maximum ~= maximum
  end
  return data.health ~= health or data.healthMax ~= maximum
end

-- Returns the reason if it cannot be done.
local function SetOne(member, health, maximum)
  if not member then return "absent" end
  local data, reason = Link.DataOf(member)
  if reason == "silent" then Link.AskForSheet(member) end
  if not data then return reason end
  if not IsChanged(member.name, data, health, maximum) then return end
  -- The message overwrites armour too, and DiceMaster drops it without a word if a number is out of range.
  local armour = tonumber(data.armor) or 0
  if maximum > MOST_HEALTH then return "large" end
  if armour > maximum then return "armour" end
  local packed = DiceMaster4:Serialize("SETHP", { h = health, hm = maximum, ar = armour })
  DiceMaster4:SendCommMessage("DCM4", packed, "WHISPER", member.name, "ALERT")
  sent[member.name] = { health = health, maximum = maximum, at = GetTime() }
end

local lastComplaint

-- Each record is a name, a realm, the health and its maximum.
function Link.SetHealth(records)
  local members, missed = Link.Members(), {}
  for _, record in ipairs(records) do
    local health, maximum = tonumber(record[3]), tonumber(record[4])
    local reason = SetOne(Link.FindMember(members, record[1], record[2]), math.min(health, maximum), maximum)
    if reason then missed[#missed + 1] = ("%s (%s)"):format(record[1], REASONS[reason]) end
  end
  -- The same people would otherwise be named at every paste of the evening.
  local complaint = table.concat(missed, ", ")
  if complaint ~= "" and complaint ~= lastComplaint then Link.Say("Health was not set for " .. complaint .. ".") end
  lastComplaint = complaint
end
