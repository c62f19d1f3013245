"""How Sentius is played in a forecast."""

from collections.abc import Iterator
from random import Random

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Combatant
from rollkeeper.core.ruleset.system import ATTACK, Context, Events
from rollkeeper.core.ruleset.tactics import Tactics
from rollkeeper.core.turns import phases
from rollkeeper.systems.sentius import actions, ammo, attacks, conditions, fighter, missing, weapons
from rollkeeper.systems.sentius.character import ENTRIES
from rollkeeper.systems.sentius.weapons import Weapon


class SentiusTactics(Tactics):
    about = (
        "Everyone is in reach, and attacks as often as they may with the weapon in hand: one shot, at one target. They "
        "reload, pick up a dropped weapon, drive and swim when they must. Players attack the weakest, and NPCs anyone. "
        "Armor wear, Burning and morale are played, and whoever flees counts as fallen. No other action is used."
    )

    def __init__(self, context: Context, luck: Random) -> None:
        super().__init__(context, luck)
        standing = [each for each in context.state.combatants.values() if not fighter.is_down(each)]
        if lacking := missing.one_of_each_kind(each for each in standing if any(self._gaps(each))):
            needs = (f"{each.name}'s {names.listing(dict.fromkeys(self._gaps(each)))}" for each in lacking)
            raise Refusal(f"A forecast needs {'; '.join(names.shortened(needs, 4))}. Fill that in on the sheet first.")
        if vehicle := next(filter(_may_crash, standing), None):
            raise Refusal(
                f"A forecast needs the results of {vehicle.name}'s Crash Checks, and no rule for them is published. "
                "Take it off the board, or edit its Kind to Creature, to forecast the fight without crashes."
            )

    def _gaps(self, combatant: Combatant) -> Iterator[str]:
        """Names each value that these tactics will need and the sheet lacks."""
        keys = ["health_die", "armor_die" if combatant.meter(fighter.RATING).value else "armor_rating"]
        if phases.chosen(self.context.state) != phases.SIDES:
            keys.append("initiative_die")
        faced = filter(None, map(self._weapon, self.enemies[combatant.side]))
        keys += ("melee_defense" if weapon.is_melee else "ranged_defense" for weapon in faced)
        yield from (ENTRIES[key].label for key in keys if missing.lacks(combatant, key))
        if (weapon := self._weapon(combatant)) and missing.lacks(combatant, weapon.skill):
            yield f"rank in {weapon.skill}"
        elif weapon is None and missing.lacks(combatant, missing.WEAPON):
            yield "weapon"

    def _usable(self, actor: Combatant) -> str | None:
        """Names the weapon in hand or, if that is no use underwater, the first that is."""
        own, among = fighter.weapons(actor), conditions.held(self.context.state, actor)
        labels = (label for label in (fighter.held_label(actor), *own) if label in own)
        return next((label for label in labels if not attacks.underwater_refusal(own[label], among)), None)

    def _weapon(self, actor: Combatant) -> Weapon | None:
        if label := self._usable(actor):
            return fighter.weapons(actor)[label]
        wounds = fighter.sheet(actor).unarmed
        return None if wounds is None else weapons.bare_hands(wounds)

    def _choice(self, actor: Combatant) -> tuple[str, dict[str, str]] | None:
        among, used = conditions.held(self.context.state, actor), actor.facts.get(fighter.USED, {})
        if conditions.DRIVING in among and "Drive" not in used:
            return "Drive", {}
        is_in_water = bool(among & {conditions.SWIMMING, conditions.UNDERWATER})
        if is_in_water and "Swim" not in used and not fighter.sheet(actor).vehicle:
            return "Swim", {}
        if (label := self._usable(actor)) is None:
            return None if missing.lacks(actor, missing.UNARMED) else (actions.UNARMED, {})
        if conditions.DISARMED in among or label != fighter.held_label(actor):
            return actions.CHANGE, {"to": label}
        return actions.RELOAD if ammo.refusal(actor, label) else ATTACK, {}

    def action(self, actor: Combatant) -> Events | None:
        if (choice := self._choice(actor)) is None or actions.refusal(self.context.state, actor, choice[0]):
            return None
        name, options = choice
        is_attack = name in (ATTACK, actions.UNARMED)
        target = self.victim(actor, self.enemies[actor.side], fighter.HEALTH) if is_attack else None
        return actions.begin(self.context, actor, name, target, options)


def _may_crash(combatant: Combatant) -> bool:
    vehicle = fighter.sheet(combatant).vehicle
    return vehicle == "aircraft" or bool(vehicle and fighter.body(combatant).armor_dice(0))


TACTICS = SentiusTactics
