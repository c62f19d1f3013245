-- Puts the character from Character.lua into DiceMaster.
local _, Link = ...

local function Copy(value)
  if type(value) ~= "table" then return value end
  local copy = {}
  for key, item in pairs(value) do copy[key] = Copy(item) end
  return copy
end

local function Namesakes(skills, wanted)
  local found = {}
  for _, own in pairs(skills) do
    if (own.type == "header") == (wanted.type == "header") and own.name:lower() == wanted.name:lower() then
      found[#found + 1] = own
    end
  end
  return found
end

-- A skill of the same name is updated where it stands; the player's other skills stay.
local function MergeSkills(skills, wanted)
  local header
  for _, skill in ipairs(wanted) do
    local found = Namesakes(skills, skill)
    if skill.type == "header" then
      header = skill
    elseif #found == 0 then
      if #Namesakes(skills, header) == 0 then table.insert(skills, header) end
      table.insert(skills, skill)
    else
      for _, own in ipairs(found) do
        own.rank, own.maxRank, own.expanded, own.skillModifiers = skill.rank, 0, true, {}
        own.guid = own.guid or skill.guid
      end
    end
  end
end

function Link.Load(anyway)
  local character = Copy(RollkeeperLinkCharacter)
  if not character then
    return Link.Say("No character is waiting. Send one from Rollkeeper, then type /reload.")
  end
  if not (DiceMaster4 and DiceMaster4.Profile) then
    return Link.Say("DiceMaster is not loaded.")
  end
  if not anyway and character.player:lower() ~= UnitName("player"):lower() then
    return Link.Say("This was sent for " .. character.player .. ". Type /rk load anyway to use it here.")
  end

  local profile = DiceMaster4.Profile
  for slot, trait in ipairs(character.traits) do profile.traits[slot] = trait end
  MergeSkills(profile.skills, character.skills)
  for key, value in pairs(character.bars) do profile[key] = value end
  for key, value in pairs(character.charges) do profile.charges[key] = value end
  profile.dm5Imported = true

  DiceMasterSkillFrame.statusBarClickedPosition = nil
  DiceMaster4.ApplyConfig()
  DiceMaster4.SkillFrame_UpdateSkills()
  DiceMaster4.configOptions.args.resetUses.func()
  Link.Say(character.name .. " is in DiceMaster.")
end
