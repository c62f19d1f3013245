import pickle
from dataclasses import field, replace

from rollkeeper.core.common.values import plain_data


@plain_data
class Blow:
    who: str
    damage: int = 1
    remark: str = field(default="", compare=False)


@plain_data
class Heal:
    who: str
    damage: int = 1


def test_plain_data_is_compared_hashed_and_shown_by_its_fields():
    blow = Blow("Aria", 2, "glancing")
    assert {blow, Blow("Aria", 2), pickle.loads(pickle.dumps(blow))} == {blow}
    assert blow not in (replace(blow, damage=3), Heal("Aria", 2), ("Aria", 2))
    assert repr(blow) == "Blow(who='Aria', damage=2, remark='glancing')"
