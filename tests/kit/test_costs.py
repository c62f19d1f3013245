from rollkeeper.core.model.data import Combatant, Exchange, Meter, Payment
from rollkeeper.core.model.events import FactSet, MeterChanged
from rollkeeper.kit.costs import Cost


def test_only_what_was_really_taken_is_attached_for_a_refund():
    ada, cost = Combatant(1, "Ada", "party", {}, {"actions": Meter(1, 2), "uses": Meter(0, 3)}), Cost()
    assert [*cost.pay(ada, "actions", 2), *cost.pay(ada, "uses")] == [MeterChanged(1, "actions", -1)]
    assert cost.attached_to(Exchange(5, "attack")).paid == (Payment(1, "actions", -1),)


def test_a_changed_fact_keeps_its_old_value_and_an_unchanged_one_is_left_alone():
    ada, cost = Combatant(1, "Ada", "party", {}, facts={"stance": "low", "aim": 1}), Cost()
    assert [*cost.set_fact(ada, "stance", "high"), *cost.set_fact(ada, "aim", 1)] == [FactSet(1, "stance", "high")]
    assert cost.attached_to(Exchange(5, "attack")).facts_before == ((1, "stance", "low"),)
