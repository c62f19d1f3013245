"""Real Lua 5.1, as the judge of what we write."""

import base64

from lupa import lua51


def runtime():
    return lua51.LuaRuntime(encoding=None)


def plain(value):
    """Tables as dictionaries, or lists where their keys are 1 to N; strings decoded, bad bytes and all."""
    if isinstance(value, bytes):
        return value.decode("utf-8", "surrogateescape")
    if lua51.lua_type(value) != "table":
        return value
    items = {plain(key): plain(item) for key, item in value.items()}
    return [items[n + 1] for n in range(len(items))] if set(items) == set(range(1, len(items) + 1)) else items


def load_code(code):
    """As DiceMaster does it, but with no globals, so that any injected call fails."""
    chunk = b"T=" + base64.b64decode(code, validate=True)
    run = runtime().eval(b"function(text) local env = {}; setfenv(assert(loadstring(text)), env)(); return env end")
    loaded = plain(run(chunk))
    assert list(loaded) == ["T"]
    return loaded["T"]


# Tells every value apart: raw bytes, -0, and [1] from ["1"] from [true].
_FINGERPRINT = rb"""
function(text)
  local function show(value)
    if type(value) == "number" then return ("%.17g"):format(value) end
    if type(value) == "string" then return "<" .. table.concat({value:byte(1, -1)}, " ") .. ">" end
    if type(value) ~= "table" then return tostring(value) end
    local entries = {}
    for key, item in pairs(value) do entries[#entries + 1] = show(key) .. "=" .. show(item) end
    table.sort(entries)
    return "{" .. table.concat(entries, ",") .. "}"
  end
  local env = {}
  setfenv(assert(loadstring(text)), env)()
  return show(env)
end
"""


def fingerprint(data):
    return runtime().eval(_FINGERPRINT)(data)


def load_save(data):
    lua = runtime()
    lua.execute(data)
    return plain(lua.globals().DiceMaster4_Saved)
