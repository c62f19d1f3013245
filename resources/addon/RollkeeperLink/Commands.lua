-- The slash command and the key binding.
local _, Link = ...

BINDING_NAME_ROLLKEEPERLINK_SHOW = "Rollkeeper: copy recent rolls"
RollkeeperLink_ShowRolls = Link.ShowRolls

SLASH_ROLLKEEPERLINK1 = "/rk"
SLASH_ROLLKEEPERLINK2 = "/rollkeeper"
SlashCmdList.ROLLKEEPERLINK = function(text)
  local command, option = text:lower():match("^%s*(%S*)%s*(%S*)")
  if command == "" then
    Link.ShowRolls()
  elseif command == "load" then
    Link.Load(option == "anyway")
  else
    Link.Say("/rk shows the recent rolls. /rk load puts your character into DiceMaster.")
  end
end
