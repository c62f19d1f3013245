"""These tests check what the middle of the Battle page shows."""


def test_a_victory_is_told_once_beside_the_blow_that_won_it(host):
    resolver = host.battle.resolver
    host.command("remove g1", "set g2 hp=1", "g2 15 4")
    assert resolver.victory.text() == "The party has won."
    assert "Gnoll 2" in resolver.result.text()
    assert "has won" not in resolver.result.text()
