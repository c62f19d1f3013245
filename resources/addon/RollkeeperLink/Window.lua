-- The box from which the host copies, and into which they paste Rollkeeper's answer.
local _, Link = ...

local POLL_SECONDS, MOST_POLLS = 1, 60
local LONGEST_KEY = 4 -- One typed letter has at most this many bytes.
local MOST_NAMED = 5
local window
local raidReading -- It is set while the box shows the raid, and not the rolls.
local expectsAnswers

local function Fill(text, advice)
  window.advice:SetText(advice)
  window.box:SetText(text)
  window.box:HighlightText()
end

local function FillWithRaid()
  local text, size, awaited = Link.RaidText()
  local advice = "Members read: " .. size .. ". Press Ctrl+C, then paste into Rollkeeper."
  if not DiceMaster4 then
    advice = advice .. " DiceMaster is not loaded, so there are only names."
  elseif Link.IsLockedDown() then
    advice = advice .. " The game locks chat down here, so sheets cannot be asked for."
  elseif awaited[1] then
    local named = table.concat(awaited, ", ", 1, math.min(#awaited, MOST_NAMED))
    advice = ("%s No answer yet from %d: %s%s"):format(advice, #awaited, named, #awaited > MOST_NAMED and "..." or ".")
  end
  if text ~= window.box:GetText() then Fill(text, advice) else window.advice:SetText(advice) end
end

local function Refresh()
  if raidReading then return FillWithRaid() end
  local lines = Link.RecentLines()
  local advice = #lines > 0 and "Press Ctrl+C, then paste into Rollkeeper." or "Nobody has rolled lately."
  Fill(table.concat(lines, "\n"), Link.IsChatHidden() and Link.HIDDEN or advice .. " Ctrl+V here tells the raid.")
end

local function OnTyped()
  local text = window.box:GetText()
  -- The bound key can land in the box as a letter.
  if #text <= LONGEST_KEY then return Refresh() end
  local refusal = Link.TakePaste(text)
  if refusal then
    Refresh()
    window.advice:SetText(refusal)
    Link.Say(refusal)
  else
    expectsAnswers = true
    window:Hide()
  end
end

local function OnCopy()
  if not raidReading then Link.NoteCopy() end
  if expectsAnswers and not raidReading then
    window.advice:SetText("Copied. Press Ctrl+V once Rollkeeper has answered, or Esc.")
  else
    -- A moment later, so that the copy is made first.
    C_Timer.After(0.1, function() window:Hide() end)
  end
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
  scroll:SetPoint("TOPLEFT", 14, -76)
  scroll:SetPoint("BOTTOMRIGHT", -32, 12)

  local box = CreateFrame("EditBox", nil, scroll)
  box:SetAutoFocus(false)
  box:SetMaxLetters(0)
  box:SetFontObject(ChatFontNormal)
  box:SetSize(410, 20)
  box:SetScript("OnEscapePressed", function() window:Hide() end)
  -- A paste has to replace all that is in the box.
  box:SetScript("OnMouseUp", function() box:HighlightText() end)
  box:SetScript("OnTextChanged", function(_, byTyping)
    if byTyping then OnTyped() end
  end)
  box:SetScript("OnKeyDown", function(_, key)
    if key == "C" and (IsControlKeyDown() or (IsMetaKeyDown and IsMetaKeyDown())) then OnCopy() end
  end)
  scroll:SetScrollChild(box)
  window.box = box
end

local function Show(reading)
  if not window then MakeWindow() end
  raidReading = reading
  window.box:SetText("")
  -- A raid's sheets are long enough to freeze a box of several lines.
  window.box:SetMultiLine(not reading)
  window:Show()
  window.box:SetFocus()
  Refresh()
end

function Link.ShowRolls()
  Show(nil)
end

function Link.RefreshRolls()
  if window and window:IsShown() and not raidReading then Refresh() end
end

-- DiceMaster does not say when an answer has come, so the box looks again every second.
function Link.ShowRaid()
  local reading = { polls = 0 }
  local function Poll()
    if raidReading ~= reading or not window:IsShown() then return end
    FillWithRaid()
    reading.polls = reading.polls + 1
    if reading.polls < MOST_POLLS then C_Timer.After(POLL_SECONDS, Poll) end
  end
  for _, member in ipairs(Link.Members()) do Link.AskForSheet(member) end
  Show(reading)
  C_Timer.After(POLL_SECONDS, Poll)
end
