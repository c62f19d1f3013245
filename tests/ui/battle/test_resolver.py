"""These tests check what the middle of the Battle page shows."""


def test_a_victory_is_told_once_and_later_results_still_show(host):
    resolver = host.battle.resolver
    host.command("damage g1 99", "damage g2 99")
    assert resolver.victory.text() == "The party has won."
    assert "Gnoll 2" in resolver.result.text()
    assert "has won" not in resolver.result.text()
    host.command("damage Aria 1")
    assert "Aria" in resolver.result.text()
