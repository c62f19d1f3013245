-- Who is in the host's group, and what the game lets the host do there.
local _, Link = ...

-- The game writes a realm with and without its spaces and hyphens.
local function RealmKey(realm)
  return (realm:lower():gsub("[%s%p]", ""))
end

local function Member(fullName, isOnline)
  local name, realm = fullName:match("^([^-]*)%-?(.*)$")
  realm = realm ~= "" and realm or GetRealmName()
  local isOnOurRealm = RealmKey(realm) == RealmKey(GetRealmName())
  local isHost = isOnOurRealm and name == UnitName("player")
  return { name = name, realm = realm, isOnline = isOnline, isOnOurRealm = isOnOurRealm, isHost = isHost }
end

function Link.Members()
  local members, counts = {}, {}
  for index = 1, GetNumGroupMembers() do
    local fullName, _, _, _, _, _, _, isOnline = GetRaidRosterInfo(index)
    if not Link.IsSecret(fullName) and fullName then
      local member = Member(fullName, isOnline)
      members[#members + 1] = member
      counts[member.name] = (counts[member.name] or 0) + 1
    end
  end
  if #members == 0 then members[1] = Member(UnitName("player"), true) end
  for _, member in ipairs(members) do member.hasNamesake = (counts[member.name] or 0) > 1 end
  return members
end

-- Without a realm, a name means the member from the host's own realm, if there is one.
function Link.FindMember(members, name, realm)
  local found
  for _, member in ipairs(members) do
    if member.name:lower() == name:lower() then
      if realm == "" and member.isOnOurRealm or RealmKey(realm) == RealmKey(member.realm) then return member end
      if realm == "" then found = member end
    end
  end
  return found
end

function Link.IsLeader()
  return UnitIsGroupLeader("player")
end

function Link.IsLeaderOrAssistant()
  return UnitIsGroupLeader("player") or UnitIsGroupAssistant("player")
end

function Link.IsLockedDown()
  return C_ChatInfo and C_ChatInfo.InChatMessagingLockdown and C_ChatInfo.InChatMessagingLockdown()
end
