-- Puts the character from Character.lua into DiceMaster.
local _, Link = ...

local function Copy(value)
  if type(value) ~= "table" then return value end
  local copy = {}
  for key, item in pairs(value) do copy[key] = Copy(item) end
  return copy
end

-- Without case, spaces or punctuation, unless it has nothing else.
local function Bare(value)
  local bare = tostring(value or ""):lower():gsub("[%s%p]", "")
  return bare ~= "" and bare or value
end

-- Our rule text counts for more than the name, since a player may give one trait another's name.
local function Likeness(own, character, slot)
  local trait = character.traits[slot]
  local mark = character.marks and character.marks[slot] or "\n" .. trait.name .. " ("
  local text = "\n" .. (own.desc or "")
  local named = Bare(own.name) == Bare(trait.name) or Bare(own.name) == Bare(mark)
  if text:find(mark, 1, true) then return named and 3 or 2 end
  for _, sign in ipairs(character.ruleSigns or {}) do
    if text:find(sign, 1, true) then return 0 end
  end
  return named and 1 or 0
end

-- A trait that the player already has moves to its slot, and keeps all that was set up in the game.
local function MergeTraits(traits, character)
  local kept = {}
  for least = 3, 1, -1 do
    for slot in ipairs(character.traits) do
      for step = 0, 4 do
        local other = (slot + step - 1) % 5 + 1
        if not (kept[slot] or kept[other]) and Likeness(traits[other] or {}, character, slot) >= least then
          traits[slot], traits[other], kept[slot] = traits[other], traits[slot], true
        end
      end
    end
  end
  for slot, new in ipairs(character.traits) do
    local own = kept[slot] and traits[slot]
    if not own then
      traits[slot] = new
    elseif own.name ~= new.name or own.desc ~= new.desc or (own.usage or "USE1") ~= new.usage
        or Bare(own.icon) ~= Bare(new.icon) then
      own.name, own.desc, own.usage, own.icon = new.name, new.desc, new.usage, new.icon
      own.approved, own.officers = false, {}
    end
  end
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

-- The character that was imported keeps what it has earned since, unless its profile is a new one.
local function IsImported(profile, parts)
  local first = (profile.traits[1] or {}).name or "Trait One"
  return parts.from == UnitName("player")
    and (next(profile.skills or {}) or next(profile.inventory or {}) or first ~= "Trait One")
end

-- Each part holds a path, its value `v`, and `s` if the imported character has no need of it.
local function Assign(profile, part)
  local holder = profile
  for step = 1, #part - 1 do
    holder[part[step]] = holder[part[step]] or {}
    holder = holder[part[step]]
  end
  holder[part[#part]] = part.v
end

local function AddSkills(skills, wanted)
  for _, skill in ipairs(wanted) do
    local own = skill.name and Namesakes(skills, skill)[1]
    if own then
      for key, value in pairs(skill) do own[key] = key == "guid" and own.guid or value end
    elseif skill.name then
      table.insert(skills, skill)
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
    return Link.Say("This was sent for " .. character.player .. ". Type /rollkeeper load anyway to use it here.")
  end

  local profile = DiceMaster4.Profile
  local parts = character.profile or {}
  local isImported = IsImported(profile, parts)
  if character.traits then MergeTraits(profile.traits, character) end
  for _, part in ipairs(parts) do
    if not (isImported and part.s) then
      if character.skills and part[1] == "skills" then AddSkills(profile.skills, part.v) else Assign(profile, part) end
    end
  end
  -- A free-form character has no build. Where there is one, it has the last word.
  if character.skills then
    MergeSkills(profile.skills, character.skills)
    for key, value in pairs(character.bars) do profile[key] = value end
    for key, value in pairs(character.charges) do profile.charges[key] = value end
  end
  profile.dm5Imported = true

  DiceMasterSkillFrame.statusBarClickedPosition = nil
  DiceMaster4.ApplyConfig()
  DiceMaster4.SkillFrame_UpdateSkills()
  DiceMaster4.configOptions.args.resetUses.func()
  Link.Say(character.name .. " is in DiceMaster.")
end
