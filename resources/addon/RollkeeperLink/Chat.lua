-- Posts lines to the group's chat, one a second, so that the server does not take them for spam.
local _, Link = ...

local PAUSE = 1
local queue, isPosting = {}, false

local function ChatType(channel)
  if channel == "emote" then return "EMOTE" end
  if not IsInRaid() then return "PARTY" end
  return channel == "warning" and Link.IsLeaderOrAssistant() and "RAID_WARNING" or "RAID"
end

local function PostNext()
  if queue[1] and (Link.IsLockedDown() or not IsInGroup()) then
    Link.Say("Chat is locked down, or you have left the group. Lines not posted: " .. #queue .. ".")
    queue = {}
  end
  local line = table.remove(queue, 1)
  isPosting = line ~= nil
  if not line then return end
  C_Timer.After(PAUSE, PostNext)
  local send = C_ChatInfo and C_ChatInfo.SendChatMessage or SendChatMessage
  send(line[2], ChatType(line[1]))
end

-- Each line is a channel and a text.
function Link.Post(lines)
  local lacksWarning = false
  for _, line in ipairs(lines) do
    queue[#queue + 1] = line
    lacksWarning = lacksWarning or line[1] == "warning" and ChatType("warning") ~= "RAID_WARNING"
  end
  if lacksWarning then Link.Say("Only a raid's leader or assistant can post a warning, so it goes to group chat.") end
  if not isPosting then PostNext() end
end
