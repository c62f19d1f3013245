-- The slash command and the key bindings.
local _, Link = ...

BINDING_NAME_ROLLKEEPERLINK_SHOW = "Rollkeeper: copy rolls, or paste"
BINDING_NAME_ROLLKEEPERLINK_RAID = "Rollkeeper: read the raid"
RollkeeperLink_ShowRolls = Link.ShowRolls
RollkeeperLink_ShowRaid = Link.ShowRaid

local function Run(text)
  local command, option = text:lower():match("^%s*(%S*)%s*(%S*)")
  if command == "" then
    Link.ShowRolls()
  elseif command == "raid" then
    Link.ShowRaid()
  elseif command == "load" then
    Link.Load(option == "anyway")
  else
    Link.Say("/rollkeeper shows the recent rolls, and takes a paste. /rollkeeper raid reads the raid. "
      .. "/rollkeeper load puts your character into DiceMaster.")
  end
end

SLASH_ROLLKEEPERLINK1 = "/rollkeeper"
SlashCmdList.ROLLKEEPERLINK = Run

local function IsTaken(command)
  for name, value in pairs(_G) do
    if type(name) == "string" and name:find("^SLASH_") and type(value) == "string" and value:lower() == command then
      return true
    end
  end
  return hash_SlashCmdList and hash_SlashCmdList[command:upper()]
end

-- OPie has /rk too. By login, the other add-ons have loaded and taken their commands.
local listener = CreateFrame("Frame")
listener:RegisterEvent("PLAYER_LOGIN")
listener:SetScript("OnEvent", function()
  if IsTaken("/rk") then return end
  SLASH_ROLLKEEPERLINK2 = "/rk"
  -- The game empties this list once it has read it, and reads the names again only for a new entry.
  SlashCmdList.ROLLKEEPERLINK = Run
end)
