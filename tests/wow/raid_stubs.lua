-- A group, and as much of DiceMaster's messaging as Rollkeeper Link touches. It adds to `game_stubs.lua`.
posted, messages, shared, sheets = {}, {}, {}, {}
rank, isRaid, isInstance, LE_PARTY_CATEGORY_INSTANCE = "leader", true, false, 2

function GetRealmName() return "Moon Guard" end
function GetNumGroupMembers() return #group end
function GetRaidRosterInfo(index) return group[index].name, 0, 1, 80, "", "", "", not group[index].isOffline end
function IsInGroup(category) if category == 2 then return isInstance end return #group > 0 end
function IsInRaid() return isRaid end
function UnitIsGroupLeader() return rank == "leader" end
function UnitIsGroupAssistant() return rank == "assistant" end
function UnitPlayerControlled() return target.isPlayer end
function GetRaidTargetIndex() return target.marker end

function SendChatMessage(text, channel)
  assert(#text <= 255 and not text:find("|"))
  table.insert(posted, { text = text, channel = channel, at = now })
  fire("CHAT_MSG_" .. channel, text, player .. "-MoonGuard")
end

local DM = DiceMaster4
DM.Profile.morale = { enable = false, tooltip = "" }
DM.inspectData = setmetatable({}, { __index = function() error("Looking up a name makes up a sheet for it.") end })
function DM.RegisterMessage(_, _, handler) on_dicemaster_roll = handler end
function DM:Serialize(kind, fields) return { kind = kind, fields = fields } end

function DM.Inspect_UpdatePlayer(name)
  if name == player then return end
  local waiting = { serial = 0, name = "", desc = "Waiting." }
  DM.inspectData[name] = rawget(DM.inspectData, name)
    or { statusSerial = 0, health = 10, healthMax = 10, armor = 0, traits = { waiting }, skills = {} }
  if sheets[name] then C_Timer.After(2, function() DM.inspectData[name] = sheets[name] end) end
end

function DM:SendCommMessage(prefix, packed, channel, to)
  assert(prefix == "DCM4")
  table.insert(messages, { kind = packed.kind, fields = packed.fields, channel = channel, to = to, at = now })
  if packed.kind == "SETHP" then
    C_Timer.After(1, function() sheets[to].health, sheets[to].healthMax = packed.fields.h, packed.fields.hm end)
  end
end

DiceMasterDMNotesDMNotes = { EditBox = CreateFrame("EditBox") }
function DM.RollTracker_ShareNoteWithParty() table.insert(shared, DiceMasterDMNotesDMNotes.EditBox.text) end
function DM.RefreshMoraleFrame(value) bar = DM.Profile.morale.enable and value end
