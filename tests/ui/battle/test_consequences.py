from tests.support import chat_text


def test_a_roll_call_has_consequences(host):
    host.command("progress Ritual 10")
    host.press("Ctrl+K")
    host.type("m\t12")
    host.fill("Failing brings", "-2, Dazed")
    host.fill("Progress a pass", "3")
    host.click("Ask for the rolls")
    host.paste(chat_text("Aria 3", "Brén 19"))
    controller = host.battle.controller
    assert (host.hp["Aria"], host.hp["Brén"], controller.board.progress.value) == (3, 5, 3)
    assert [effect.name for effect in controller.state.effects.values()] == ["Dazed"]


def test_the_trait_form_makes_a_boss_ability(host):
    host.press("Ctrl+L")
    host.click("New NPC…")
    host.fill("Name", "Drake")
    host.click("New trait…")
    host.fill("Name of the trait", "Breath")
    host.choose("Aimed at", "Aimed at every enemy")
    host.fill("Damage", "2")
    host.fill("How many targets", "3")
    host.choose("Resisted with", "Agility")
    host.fill("Rounds of cooldown", "2")
    host.click("Winds up, and lands next round")
    assert host.sees("Hits up to 3 of the enemies for 2 HP. d20 + Agility resists it at 10 or more. It is wound up")
    host.choose("Resisted with", "No skill roll")
    host.choose("Effect", "Summon")
    host.fill("Name of what is summoned", "Whelp")
    assert host.sees("Summons Whelp x1, with 1 HP.")
