import copy

from rollkeeper.wow.lua_reader import read_variables
from rollkeeper.wow.lua_table import LuaTable
from rollkeeper.wow.lua_writer import saved_variables
from tests.support import FIXTURES


def full_save(count):
    """Copies of the sample free-form character, each with all 42 slots of its bag filled."""
    variables = read_variables((FIXTURES / "saves" / "free-form.lua").read_bytes())
    own = variables["DiceMaster4_Saved"]["profiles"]["Thorgar - Moon Guard"]
    items = own["inventory"].in_order()
    own["inventory"] = LuaTable({slot: items[slot % len(items)] for slot in range(1, 43)})
    profiles = LuaTable({f"Alt{number} - Moon Guard": copy.copy(own) for number in range(count)})
    return saved_variables(LuaTable(DiceMaster4_Saved=LuaTable(profiles=profiles)))
