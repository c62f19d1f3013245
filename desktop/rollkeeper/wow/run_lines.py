"""`/run` lines that set a character up while the player is logged in.

The lines build one string of data and a few small functions. Only the last touches the profile, and only if
every other arrived exactly once, so a missed paste changes nothing.
"""

from collections.abc import Iterator

from rollkeeper.core.model.export_sheet import ExportSheet
from rollkeeper.wow import dicemaster, profile_steps
from rollkeeper.wow.lua_writer import for_chat, literal
from rollkeeper.wow.steps import Section, Step

_PREFIX = "/run "
_ROOM = 255 - len(_PREFIX)
_SEPARATORS = "~^;#@$\x01"

# In these, n() gives the next field of the data, p is the profile and s its skills. As in `traits.py`, t holds the
# stored traits, o is one of them, and w is what we want.
_ICON = 'function RKi(v)return(v:find("/")or tonumber(v))and v or"Interface/Icons/"..v end'
_BARE = 'function RKq(v)local b=tostring(v or""):lower():gsub("[%s%p]","")return b~=""and b or v end'
_ARRANGE = (
    "function RKo(t,w)local f={}for s=3,1,-1 do for i=1,#w do for k=0,4 do local j=(i+k-1)%5+1 "
    "if not(f[i]or f[j])and RKm(t[j]or{},w[i])>=s then t[i],t[j],f[i]=t[j],t[i],1 end end end end return f end"
)
_UPDATE_TRAIT = (
    'function RKw(o,w)if o.name~=w.name or o.desc~=w.desc or(o.usage or"USE1")~=w.usage or RKq(o.icon)~=RKq(w.icon)'
    "then o.name,o.desc,o.usage,o.icon,o.approved,o.officers=w.name,w.desc,w.usage,w.icon,false,{}end return o end"
)
_TRAITS = (
    "function RKt(t,n)local w={}for i=1,n()do w[i]={name=n(),usage=n(),desc=n(),icon=RKi(n()),m=n()}end "
    'local f=RKo(t,w)for i=1,#w do t[i]=RKw(f[i]and t[i]or{range="NONE",castTime="INSTANT",cooldown="NONE",effects={}},'
    "w[i])end end"
)
_UPDATE_SKILL = (
    'function RKu(s,k)local f for _,o in pairs(s)do if(o.type=="header")==not k.rank and o.name:lower()==k.name:lower()'
    "then f=1 if k.rank then o.rank,o.maxRank,o.expanded,o.skillModifiers,o.guid=k.rank,0,true,{},o.guid or k.guid "
    "end end end return f end"
)
_READ_SKILL = (
    'function RKk(n,a)local m=n()return{name=m,guid="RK_"..m,desc=n(),icon=RKi(n()),rank=n()+0,maxRank=0,'
    "skillModifiers={},expanded=true,showOnMenu=true,canEdit=true,author=a}end"
)
_SKILLS = (
    'function RKs(s,n)local a=n()for _=1,n()do local h={name=n(),type="header",author=a}for _=1,n()do '
    "local k=RKk(n,a)if not RKu(s,k)then if not RKu(s,h)then s[#s+1]=h end s[#s+1]=k end end end end"
)
# It forgets the two functions that differ by character, so that they cannot stand in for a missed line next time.
_FINISH = (
    "function RKf(d)DiceMasterSkillFrame.statusBarClickedPosition=nil d.ApplyConfig()d.SkillFrame_UpdateSkills()"
    'd.configOptions.args.resetUses.func()print("Rollkeeper: done.")RKb,RKm=nil end'
)
_ALL_THERE = (
    "function RKc()return RKi and RKq and RKm and RKo and RKw and RKt and RKu and RKk and RKs and RKb and RKf end"
)


def _fields(sheet: ExportSheet, tidy: bool) -> Iterator[object]:
    def icon(path: object) -> str:
        bare = str(path).removeprefix(dicemaster.ICON_FOLDER)
        # A bare name that Lua reads as a number, such as 1e5, keeps its folder.
        return bare if "_" in bare and "/" not in bare else str(path)

    slots = sheet.slots[: dicemaster.SLOTS]
    yield len(slots)
    for slot in slots:
        trait = dicemaster.trait_table(slot, tidy=tidy)
        yield from (trait["name"], trait["usage"], trait["desc"], icon(trait["icon"]), dicemaster.mark(slot))
    yield from (sheet.name, len(sheet.skill_groups))
    for group in sheet.skill_groups:
        yield from (dicemaster.header_table(sheet, group.title)["name"], len(group.skills))
        for skill in (dicemaster.skill_table(sheet, skill) for skill in group.skills):
            yield from (skill["name"], skill["desc"], icon(skill["icon"]), skill["rank"])
    yield from (value for value in dicemaster.charge_fields(sheet).values() if isinstance(value, str))


def _likeness(sheet: ExportSheet) -> str:
    no_sign = "".join(f" and not d:find({literal(sign)},1,true)" for sign in sheet.rule_signs)
    return (
        'function RKm(o,w)local d,n="\\n"..(o.desc or""),RKq(o.name)n=n==RKq(w.name)or n==RKq(w.m)'
        f"return d:find(w.m,1,true)and(n and 3 or 2)or n{no_sign} and 1 or 0 end"
    )


def _bars(sheet: ExportSheet) -> str:
    own = [f"p.{key}={literal(value)}" for key, value in dicemaster.bar_fields(sheet).items()]
    charges = dicemaster.charge_fields(sheet).items()
    own += [f"c.{key}={'n()' if isinstance(value, str) else literal(value)}" for key, value in charges]
    return f"function RKb(p,c,n){' '.join(own)} p.dm5Imported=true end"


def _size(text: str) -> int:
    return len(text.encode())


def run_lines(sheet: ExportSheet, *, tidy: bool = False) -> list[str]:
    return [*([] if sheet.is_free_form else _build_lines(sheet, tidy)), *profile_steps.run_lines(sheet)]


def _build_lines(sheet: ExportSheet, tidy: bool) -> list[str]:
    fields = [str(field).replace("\0", "").replace(_SEPARATORS[-1], "") for field in _fields(sheet, tidy)]
    separator = next(each for each in _SEPARATORS if not any(each in field for field in fields))
    data, mark = "".join(field + separator for field in fields), for_chat(separator)

    lines: list[str] = []
    for_traits = (_BARE, _likeness(sheet), _ARRANGE, _UPDATE_TRAIT, _TRAITS)
    functions = (_ICON, *for_traits, _UPDATE_SKILL, _READ_SKILL, _SKILLS, _bars(sheet), _FINISH, _ALL_THERE)
    for function in sorted(functions, key=len, reverse=True):
        fitting = next((i for i, line in enumerate(lines) if _size(f"{line} {function}") <= _ROOM), None)
        if fitting is None:
            lines.append(function)
        else:
            lines[fitting] += f" {function}"

    # The data fills the room left on those lines, then lines of its own.
    letters, index, opening = [for_chat(letter) for letter in reversed(data)], 0, 'RK_="'
    while letters:
        if index == len(lines):
            lines.append("")
        line = f"{lines[index]} {opening}".lstrip()
        if _size(line + letters[-1]) < _ROOM:
            while letters and _size(line + letters[-1]) < _ROOM:
                line += letters.pop()
            lines[index], opening = line + '"', 'RK_=RK_.."'
        index += 1

    lines.append(
        f'if #(RK_ or"")=={_size(data)} and RKc and RKc()then '
        f'local d,n=DiceMaster4,RK_:gmatch("(.-){"%" if separator in "^$" else ""}{mark}")local p=d.Profile '
        'RKt(p.traits,n)RKs(p.skills,n)RKb(p,p.charges,n)RKf(d)else print("A line was missed.")end'
    )
    return [_PREFIX + line for line in lines]


def sections(sheet: ExportSheet, *, tidy: bool = False) -> list[Section]:
    steps = tuple(Step(f"Line {number}", line) for number, line in enumerate(run_lines(sheet, tidy=tidy), 1))
    advice = (
        "Paste each into the game's chat box, in order, and press Enter. The game may ask you to allow scripts: "
        'if it does, begin again afterwards. Only a line that answers "Rollkeeper: done." changes anything.'
    )
    kept = "" if sheet.is_free_form else dicemaster.WHAT_IS_KEPT
    return [Section("Chat lines", advice, steps, f"{kept} {profile_steps.run_note(sheet)}".strip())]
