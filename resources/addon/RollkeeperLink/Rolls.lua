-- Keeps the recent rolls, and shows them ready to copy.
local _, Link = ...

local MOST_KEPT = 100
local RECENT_SECONDS = 15 * 60
local HIDDEN = "The game hides chat from add-ons here, so rolls are missed. Type them into Rollkeeper."

-- With the time of loading, a number names one roll for good, so Rollkeeper never counts it twice.
local loadedAt, lastNumber = time(), 0
local rolls = {}
local hiddenAt
local window

function Link.Say(text)
  print("|cffe5b84bRollkeeper:|r " .. text)
end

-- Every client language ends a roll with its range, in plain or full-width brackets.
local function IsRoll(message)
  return message:find("%d[^%d]+%d+%-%d+%)%.?$") or message:find("%d[^%d]+%d+%-%d+）$")
end

local function IsRecent(moment)
  return moment ~= nil and time() - moment <= RECENT_SECONDS
end

local function IsChatHidden()
  local inLockdown = C_ChatInfo and C_ChatInfo.InChatMessagingLockdown
  return inLockdown and inLockdown() or IsRecent(hiddenAt)
end

local function RecentLines()
  local lines = {}
  for _, roll in ipairs(rolls) do
    if IsRecent(roll.at) then
      lines[#lines + 1] = roll.line
    end
  end
  return lines
end

local function Refresh()
  local lines = RecentLines()
  local advice = #lines > 0 and "Press Ctrl+C, then paste into Rollkeeper." or "Nobody has rolled lately."
  window.advice:SetText(IsChatHidden() and HIDDEN or advice)
  window.box:SetText(table.concat(lines, "\n"))
  window.box:HighlightText()
end

local function MakeWindow()
  window = CreateFrame("Frame", "RollkeeperLinkWindow", UIParent, "BasicFrameTemplateWithInset")
  window:SetSize(460, 260)
  window:SetPoint("CENTER")
  window:SetFrameStrata("DIALOG")
  table.insert(UISpecialFrames, "RollkeeperLinkWindow")

  window.advice = window:CreateFontString(nil, "OVERLAY", "GameFontNormal")
  window.advice:SetPoint("TOPLEFT", 14, -32)
  window.advice:SetPoint("TOPRIGHT", -14, -32)

  local scroll = CreateFrame("ScrollFrame", nil, window, "UIPanelScrollFrameTemplate")
  scroll:SetPoint("TOPLEFT", 14, -64)
  scroll:SetPoint("BOTTOMRIGHT", -32, 12)

  local box = CreateFrame("EditBox", nil, scroll)
  box:SetMultiLine(true)
  box:SetAutoFocus(false)
  box:SetFontObject(ChatFontNormal)
  box:SetWidth(410)
  box:SetScript("OnEscapePressed", function() window:Hide() end)
  box:SetScript("OnTextChanged", function(_, byTyping)
    -- The bound key can land in the box as a letter.
    if byTyping then Refresh() end
  end)
  box:SetScript("OnKeyDown", function(_, key)
    if key == "C" and (IsControlKeyDown() or (IsMetaKeyDown and IsMetaKeyDown())) then
      -- A moment later, so that the copy is made first.
      C_Timer.After(0.1, function() window:Hide() end)
    end
  end)
  scroll:SetScrollChild(box)
  window.box = box
end

function Link.ShowRolls()
  if not window then MakeWindow() end
  window:Show()
  window.box:SetFocus()
  Refresh()
end

local listener = CreateFrame("Frame")
listener:RegisterEvent("CHAT_MSG_SYSTEM")
listener:SetScript("OnEvent", function(_, _, message)
  if issecretvalue and issecretvalue(message) then
    if not IsRecent(hiddenAt) then Link.Say(HIDDEN) end
    hiddenAt = time()
  elseif IsRoll(message) then
    lastNumber = lastNumber + 1
    rolls[#rolls + 1] = { at = time(), line = ("RK#%d-%d %s"):format(loadedAt, lastNumber, message) }
    if #rolls > MOST_KEPT then table.remove(rolls, 1) end
  else
    return
  end
  if window and window:IsShown() then Refresh() end
end)
