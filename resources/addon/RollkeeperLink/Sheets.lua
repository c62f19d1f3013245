-- Reads the group's names, and each member's DiceMaster sheet.
local _, Link = ...

-- Returns a member's data, or nil and the reason. DiceMaster makes up a sheet for any name that it is asked about.
function Link.DataOf(member)
  if not DiceMaster4 then return nil, "no-dicemaster" end
  if not member.isOnOurRealm then return nil, "realm" end
  -- DiceMaster drops the realm from every sender, so two members of one name overwrite each other's sheets.
  if member.hasNamesake and not member.isHost then return nil, "namesake" end
  if not member.isOnline then return nil, "offline" end
  local data = rawget(DiceMaster4.inspectData, member.name)
  if data and (member.isHost or (data.statusSerial or 0) > 0) then return data end
  return nil, "silent"
end

function Link.AskForSheet(member)
  if DiceMaster4 and member.isOnOurRealm and member.isOnline and not Link.IsLockedDown() then
    DiceMaster4.Inspect_UpdatePlayer(member.name)
  end
end

local function RoleplayName(member)
  local id = member.name .. "-" .. member.realm:gsub("[%s%-]", "")
  -- These are other add-ons' insides, so a change in one must not stop the reading.
  local isRead, name = pcall(function()
    if TRP3_API then return TRP3_API.register.getUnitRPNameWithID(id, "") end
    return msp.char[id].field.NA
  end)
  return isRead and type(name) == "string" and Link.Plain(name) or ""
end

local function Number(value)
  return math.floor(tonumber(value) or 0)
end

-- Adds a sheet's records, and says whether all its traits have arrived.
local function AddSheet(records, member, data)
  local charges, isWhole = data.charges or {}, true
  records[#records + 1] = { "health", Number(data.health), Number(data.healthMax), Number(data.armor) }
  records[#records + 1] = { "mana", data.manaType or "None", Number(data.mana), Number(data.manaMax) }
  if charges.enable then
    records[#records + 1] = { "resource", charges.name or "", Number(charges.count), Number(charges.max) }
  end
  for slot = 1, 5 do
    local trait = data.traits[slot]
    if trait and (member.isHost or (trait.serial or 0) > 0) then
      local usage, cooldown = trait.usage or "NONE", trait.cooldown or "NONE"
      records[#records + 1] = { "trait", trait.name or "", usage, cooldown, trait.desc or "" }
    elseif not member.isHost then
      isWhole = false
    end
  end
  for _, skill in ipairs(data.skills or {}) do
    if type(skill) == "table" and skill.type ~= "header" and tonumber(skill.rank) then
      records[#records + 1] = { "skill", skill.name or "", Number(skill.rank) }
    end
  end
  return isWhole
end

-- Returns the text for Rollkeeper, the size of the group, and the names of those who may yet answer.
function Link.RaidText()
  local records, awaited, members = {}, {}, Link.Members()
  for _, member in ipairs(members) do
    local data, reason = Link.DataOf(member)
    local whose = member.isHost and "host" or member.isOnOurRealm and "home" or "away"
    local record = { "member", member.name, member.realm, RoleplayName(member), whose, reason or "answered" }
    records[#records + 1] = record
    if data and not AddSheet(records, member, data) then record[6] = "partial" end
    if record[6] == "silent" or record[6] == "partial" then awaited[#awaited + 1] = member.name end
  end
  return Link.WriteText("RKRAID1", records), #members, awaited
end
