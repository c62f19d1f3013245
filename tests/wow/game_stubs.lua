-- As much of the game and of DiceMaster as the /run lines and Rollkeeper Link touch.
printed, calls, frames, timers = {}, {}, {}, {}
target, group = {}, {}
now, player, control = 1800000000, "Aria", false
SlashCmdList, UISpecialFrames, UIParent, ChatFontNormal = {}, {}, {}, {}

function print(text) table.insert(printed, text) end
function time() return now end
function UnitName(unit) if unit == "target" then return target.name end return player end
function IsControlKeyDown() return control end
function GetTime() return now end
C_Timer = { After = function(seconds, callback) table.insert(timers, { at = now + seconds, run = callback }) end }

function wait(seconds)
  local finish = now + seconds
  while true do
    local first
    for place, timer in ipairs(timers) do
      if timer.at <= finish and (not first or timer.at < timers[first].at) then first = place end
    end
    if not first then break end
    local timer = table.remove(timers, first)
    now = math.max(now, timer.at)
    timer.run()
  end
  now = finish
end

-- A method that is not listed here is an error, as a misspelt one would be in the game.
local Widget = {}
for name in ("SetSize SetPoint SetFrameStrata SetMultiLine SetAutoFocus SetFontObject SetMaxLetters SetScrollChild"):gmatch("%S+") do
  Widget[name] = function() end
end
function Widget:SetScript(name, script) self.scripts[name] = script end
function Widget:RegisterEvent(name) self.events[name] = true end
function Widget:SetText(text) self.text, self.selected = text, false end
function Widget:GetText() return self.text end
function Widget:HighlightText() self.selected = true end
function Widget:SetFocus() self.focused = true end
function Widget:Show() self.shown = true end
function Widget:Hide() self.shown = false end
function Widget:IsShown() return self.shown end
function CreateFrame(_, name)
  local frame = setmetatable({ scripts = {}, events = {} }, { __index = Widget })
  table.insert(frames, frame)
  if name then _G[name] = frame end
  return frame
end
function Widget:CreateFontString() return CreateFrame("FontString") end

function fire(event, ...)
  for _, frame in ipairs(frames) do
    if frame.events[event] then frame.scripts.OnEvent(frame, event, ...) end
  end
end

function log_in_with(profile)
  local function recorded(name) return function() table.insert(calls, name) end end
  profile.charges = profile.charges or {}
  DiceMasterSkillFrame = { statusBarClickedPosition = 3 }
  DiceMaster4 = {
    Profile = setmetatable({}, { __index = profile, __newindex = profile }),
    ApplyConfig = recorded("ApplyConfig"),
    SkillFrame_UpdateSkills = recorded("UpdateSkills"),
    configOptions = { args = { resetUses = { func = recorded("resetUses") } } },
  }
end
