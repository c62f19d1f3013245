-- Shows the battle in DiceMaster's round banner, shared notes and progress bar.
local _, Link = ...

local BANNER_GAP = 10 -- A banner is lost if it arrives while another is showing.
local BAR_SIGN = " (Rollkeeper)" -- By this Link knows its own bar, even after a /reload.
local lastBanner, waitingBanner, isBannerShowing

-- DiceMaster turns words in angle brackets into the game's escapes.
local function WithoutMarkup(text)
  return (text:gsub("<", "‹"):gsub(">", "›"))
end

local function SendBanner()
  local banner = waitingBanner
  waitingBanner, isBannerShowing = nil, banner ~= nil
  if not banner then return end
  C_Timer.After(BANNER_GAP, SendBanner)
  DiceMaster4:SendCommMessage("DCM4", DiceMaster4:Serialize("BANNER", banner), "RAID", nil, "ALERT")
end

function Link.ShowBanner(title, round, seconds)
  if lastBanner == round .. title then return end
  if not Link.IsLeader() then return Link.Say("Only the group's leader can show a banner.") end
  lastBanner = round .. title
  -- The receiver fails without `su` and `op`. There is never a `tc`, which would take a turn off everyone's buffs.
  waitingBanner = { na = UnitName("player"), ti = WithoutMarkup(title), su = "", op = {}, cr = tonumber(round) }
  if tonumber(seconds) > 0 then waitingBanner.tm = tonumber(seconds) end
  if not isBannerShowing then SendBanner() end
end

local function IsRefused(isAllowed, refusal)
  if not isAllowed then
    Link.Say(refusal)
  elseif IsInGroup(LE_PARTY_CATEGORY_INSTANCE) then
    Link.Say("DiceMaster shares neither notes nor the progress bar in an instance group.")
  else
    return false
  end
  return true
end

local lastNotes

function Link.ShareNotes(lines)
  local notes = WithoutMarkup(table.concat(lines, "\n"))
  if notes == lastNotes then return end
  if IsRefused(Link.IsLeaderOrAssistant(), "Only the group's leader or an assistant can share notes.") then return end
  lastNotes = notes
  DiceMasterDMNotesDMNotes.EditBox:SetText(notes)
  DiceMaster4.RollTracker_ShareNoteWithParty()
end

local lastBar

function Link.SetBar(title, percent, reading)
  if lastBar == title .. reading then return end
  if IsRefused(Link.IsLeader(), "Only the group's leader can set the progress bar.") then return end
  lastBar = title .. reading
  local bar = DiceMaster4.Profile.morale
  bar.enable, bar.name, bar.tooltip = true, WithoutMarkup(title), reading .. BAR_SIGN
  DiceMaster4.RefreshMoraleFrame(math.min(tonumber(percent), 100))
end

-- A bar that the host set up in DiceMaster is left alone.
function Link.HideBar()
  local bar = DiceMaster4.Profile.morale
  if not (bar.enable and tostring(bar.tooltip):find(BAR_SIGN, 1, true)) then return end
  if IsRefused(Link.IsLeader(), "Only the group's leader can put the progress bar away.") then return end
  bar.enable, lastBar = false, nil
  DiceMaster4.RefreshMoraleFrame(0)
end
