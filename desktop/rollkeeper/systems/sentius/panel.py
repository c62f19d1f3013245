"""Lists what a Sentius player rolls, and settles it with the same functions as a battle."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Combatant, Roll
from rollkeeper.core.model.state import State
from rollkeeper.core.rolls import dice
from rollkeeper.core.ruleset.display import Field
from rollkeeper.core.ruleset.panel import OwnRoll, PanelRules, Settled, Tick
from rollkeeper.systems.sentius import (
    ammo,
    attacks,
    checks,
    conditions,
    fighter,
    missing,
    outcome,
    rolls,
    turns,
    wounds,
)
from rollkeeper.systems.sentius.outcome import Blow, Body, Harm, HouseRules
from rollkeeper.systems.sentius.payloads import CheckRoll
from rollkeeper.systems.sentius.rolls import Check
from rollkeeper.systems.sentius.tables import PROVISIONAL_SKILLS, RULES
from rollkeeper.systems.sentius.weapons import Weapon, bare_hands

_HEAD, _HEAVY = "Head shot", "Hit by a Heavy Weapon"
_SHIFTS = {
    "Upgrade": (1, "On any check, or against a bigger target."),
    "Downgrade": (-1, "On any check; a smaller target, two weapons, or a shot at arms or legs."),
}
_TICKED = (conditions.AIMING, conditions.ARM_HIT, conditions.MOVING, conditions.UNDERWATER)
_DICE = Field("dice", "Dice, or =total")
_DIFFICULTY = Field("difficulty", "Difficulty", RULES.difficulties, required=True)
_THEIR_AR = Field("ar", "Their AR", tuple(map(str, range(21))), required=True)
_TRAITS = ("none", "Deadly", "Disintegration", "both")
_HIT_ASKS = (
    Field("numbers", "Wounds, dice"),
    Field("kind", "Hit", ("plain", "critical"), required=True),
    Field("trait", "Trait", _TRAITS, required=True),
    Field("piercing", "Piercing", tuple(map(str, range(10))), required=True),
)


def _own_check(state: State, player: Combatant, name: str, ticked: frozenset[str]) -> Check:
    check = fighter.check(state, player, name)
    return check.shifted(sum(by for tick, (by, _) in _SHIFTS.items() if tick in ticked), "your tick")


def _shown(roll: Roll) -> Roll:
    """Takes the bonus off a roll, because the panel adds it itself."""
    return replace(CheckRoll.of(roll), bonus=0).into(roll)


class SentiusPanel(PanelRules):
    def ticks(self, state: State, player: Combatant) -> Sequence[Tick]:
        return [
            *(Tick(name, tip) for name, (_, tip) in _SHIFTS.items()),
            Tick(_HEAD, f"A Downgrade, for {outcome.HEAD_WOUNDS} more Wounds."),
            *(Tick(name, RULES.conditions[name].text) for name in _TICKED),
            *([Tick(_HEAVY, RULES.traits["Heavy Weapon"])] if fighter.sheet(player).heavy_armor else []),
        ]

    def in_battle(self, state: State, player: Combatant, ticked: frozenset[str]) -> Sequence[OwnRoll]:
        rules, own, body = fighter.rules(state), fighter.sheet(player), fighter.body(player)
        found = [_attack(state, player, ticked, *each) for each in fighter.weapons(player).items()]
        if own.unarmed is not None:
            found.append(_attack(state, player, ticked, "Unarmed", bare_hands(own.unarmed)))
        if body.health and not missing.lacks(player, "health_die"):
            armor = rolls.plain_dice(player.id, "Armor", rules.ladder[body.armor]) if body.armor_dice(0) else None
            health = rolls.plain_dice(player.id, "Health", body.checked_die(rules))
            note = f"{fighter.defenses_text(own, ticked)}. Type the Wounds first."
            settle = partial(_settle_hit, body, rules, _HEAVY in ticked)
            found.append(OwnRoll("Hit taken", armor or health, note=note, asks=_HIT_ASKS, settle=settle))
            settle, asks = partial(_settle_health_check, body, rules), (Field("die", "Your die"),)
            found.append(OwnRoll("Health check", health, note="For Burning, or a crash.", asks=asks, settle=settle))
        bonus = own.initiative_bonus if rules.adds_initiative_bonus else 0
        if own.initiative_die:
            roll = turns.initiative_roll(state, player)
            found.append(OwnRoll("Initiative", roll, bonus, "It is rolled again each round."))
        else:
            found.append(OwnRoll("Initiative", None, note="Your sheet has no Initiative die: ask your host for it."))
        if own.stride_die and own.stride is not None:
            run = rolls.plain_dice(player.id, "Stride", own.stride_die)
            found.append(OwnRoll("Run", run, own.stride, "It takes both actions."))
        return found

    def skills(self, state: State, player: Combatant, ticked: frozenset[str]) -> Sequence[OwnRoll]:
        return [_skill(player, name, _own_check(state, player, name, ticked)) for name in checks.TESTED]


def _skill(player: Combatant, name: str, check: Check) -> OwnRoll:
    roll, settle = _shown(check.roll(player.id, name)), partial(_settle_check, name, check)
    note = "A provisional skill." if name in PROVISIONAL_SKILLS else ""
    return OwnRoll(name, roll, check.bonus, note, asks=(_DICE, _DIFFICULTY), settle=settle)


def _settle_check(name: str, check: Check, given: Mapping[str, str]) -> Settled:
    roll = rolls.read(checks.at_difficulty(check, given["difficulty"]).roll(0, name), given[_DICE.key])
    return Settled(f"{name}: {rolls.graded(roll)}.", rolls.mood(roll))


def _attack(state: State, player: Combatant, ticked: frozenset[str], label: str, weapon: Weapon) -> OwnRoll:
    check = attacks.combat_check(_own_check(state, player, weapon.skill, ticked), weapon, ticked)
    roll = check.shifted(-(_HEAD in ticked), "a called shot").roll(player.id, attacks.PURPOSE)
    title = f"Attack: {label[:20]}"
    if refusal := attacks.underwater_refusal(weapon, ticked):
        return OwnRoll(title, None, note=refusal)
    blow = attacks.blow_of(weapon, at_head=_HEAD in ticked)
    asks = (_DICE, Field("defense", "Their Defense"), _THEIR_AR)
    spent = {ammo.meter(label): 1} if weapon.capacity else {}
    if ammo.refusal(player, label):
        return OwnRoll(title, None, note="It is empty. Reload, and fill its ammo bar.")
    settle = partial(_settle_attack, roll, blow, fighter.rules(state), spent)
    return OwnRoll(title, _shown(roll), CheckRoll.of(roll).bonus, f"{weapon.effects}.", asks, settle)


def _settle_attack(
    roll: Roll, blow: Blow, rules: HouseRules, spent: dict[str, int], given: Mapping[str, str]
) -> Settled:
    roll, defense = rolls.read(roll, given[_DICE.key]), names.whole_number(given["defense"], "Their Defense", 0, 999)
    landing = outcome.landing(rolls.total(roll), defense, rules, rolls.flag(roll))
    text = f"{rolls.total(roll)} against Defense {defense}: a {landing}."
    if landing == "miss":
        return replace(Settled(text), losses=spent)
    blow = replace(blow, critical=landing == "critical")
    net = Body(0, armor_rating=int(given["ar"])).net(blow)
    harm = outcome.harm(blow, net, rules)
    parts = [f"{names.counted(harm.steps, 'step')} at once"] if harm.steps else []
    costs = names.listing([*parts, names.counted(harm.checks, "Health check")] if harm.checks else parts)
    return Settled(f"{text} {wounds.net_text(blow, net)}{f', for {costs}' if costs else ''}.", "good", spent)


def _take(faces: list[int], roll: Roll) -> list[int] | None:
    """Takes the roll's dice from `faces`, or returns None if they are not typed yet."""
    if len(faces) < roll.count:
        return None
    taken = [faces.pop(0) for _ in range(roll.count)]
    dice.check_faces(roll, taken)
    return taken


def _settle_hit(before: Body, rules: HouseRules, heavy: bool, given: Mapping[str, str]) -> Settled:
    dealt, *faces = names.read_dice(given["numbers"], pool=False) or [0]
    deadly, disintegrates = (given["trait"] in (trait, "both") for trait in _TRAITS[1:3])
    dealt = names.whole_number(str(dealt), "The Wounds", 0)
    blow = Blow(dealt, int(given["piercing"]), given["kind"] == "critical", deadly, disintegrates, heavy)
    body, net = before, before.net(blow)
    text = f"{wounds.net_text(blow, net)}."
    if count := body.armor_dice(net):
        if (taken := _take(faces, rolls.plain_dice(0, "Armor", rules.ladder[body.armor], count))) is None:
            return Settled(f"{text} Now roll {count}d{rules.ladder[body.armor]} for Armor, and type that next.")
        body, is_low = body.worn(taken, rules), outcome.is_low(taken)
        text += f" Armor wears: {wounds.armor_text(body, rules)}." if is_low else " No wear."
    return _settle_harm(before, body, outcome.harm(blow, net, rules), rules, faces, text)


def _settle_health_check(body: Body, rules: HouseRules, given: Mapping[str, str]) -> Settled:
    return _settle_harm(body, body, Harm(checks=1), rules, names.read_dice(given["die"], pool=False), "")


def _settle_harm(before: Body, body: Body, harm: Harm, rules: HouseRules, faces: list[int], text: str) -> Settled:
    body = body.shrunk(harm.steps)
    for _ in range(harm.checks):
        if not body.health:
            break
        if (taken := _take(faces, rolls.plain_dice(0, "Health", body.checked_die(rules)))) is None:
            return Settled(f"{text} Now roll d{body.checked_die(rules)} for Health, and type that next.".strip())
        body = body.shrunk(outcome.is_low(taken))
    if faces:
        raise Refusal(f"Nothing more is rolled, so {names.listing(map(str, faces))} is left over.")
    losses = fighter.losses(before, body)
    text += f" That leaves {wounds.dice_text(body, rules, cybernetic=bool(before.cybernetic))}."
    return Settled(text.strip(), "bad" if losses else "good", losses)
