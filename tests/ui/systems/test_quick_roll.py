def test_two_rolls_advantage_and_all_in(user):
    user.click("Quick roll")
    user.type("19\n19")
    assert user.sees("Nothing")
    user.click("All In")
    assert user.sees("1 HP lost, and a follow-up")
    user.click("Disadvantage")
    user.fill("Attack roll", "19 2")
    user.fill("Attacker's name", "/Aria")
    user.click("Copy for chat")
    assert user.clipboard == "Defender outplays /Aria (2 v 19) and counterattacks."
    user.fill("Defense roll", "21")
    assert user.sees("21 is not on a d20")
    assert user.json["combatants"] == {}
