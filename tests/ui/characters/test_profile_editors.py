import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from rollkeeper import systems
from rollkeeper.app.library import character_file, importing
from rollkeeper.core.model import profile
from rollkeeper.ui.characters.profile import additions, kinds, outline
from rollkeeper.ui.characters.profile.entry_list import EntryList
from tests.ui.driver import LEFT, settle
from tests.ui.shell.test_screen import out_of_reach, text_size  # noqa: F401
from tests.wow.lua import load_save
from tests.wow.test_profiles import FREE_FORM, THORGAR

BUFF = ("traits", 2, "effects", "buff")
WHETSTONE = ("inventory", 3)


def differences(old, new, path=()):
    """Unlike ==, this tells 0 from False."""
    if profile.is_table(old) and profile.is_table(new):
        old, new = profile.fields(old), profile.fields(new)
        return {p: v for key in old | new for p, v in differences(old.get(key), new.get(key), (*path, key)).items()}
    return {} if repr(old) == repr(new) else {path: new}


class Editing:
    def __init__(self, user, character):
        self.user, self.page, self.before = user, user.characters, json.loads(json.dumps(character.profile))
        self.page.key = self.page.workspace.library.add(character)
        self.page.activate()
        self.editor = self.page.editor.profile

    @property
    def character(self):
        return self.page.workspace.library.characters[self.page.key]

    @property
    def changes(self):
        return differences(self.before, self.character.profile)

    @property
    def preview(self):
        return self.user.find("Tooltip preview").accessibleDescription()

    def stored(self, *path):
        return profile.stored(self.character.profile, *path)

    def open(self, section, *path):
        self.user.click(section)
        listed = self.user.find("Entries", EntryList)
        listed.setCurrentItem(listed.rows[[entry.path for entry in listed.entries].index(path)])

    def every_entry(self):
        for section in outline.SECTIONS:
            self.user.click(section)
            for row in list(self.editor.list.rows):
                self.editor.list.setCurrentItem(row)
                settle()
                yield self.editor.entry


@pytest.fixture
def thorgar(user):
    def open_him(*edits):
        character = importing.read_file(FREE_FORM).characters[1]
        for path, value in edits:
            character.profile = profile.changed(character.profile, path, value)
        return Editing(user, character)

    return open_him


ODD_VALUES = [
    (("healthMax",), 10**12),
    (("armor",), 2.5),
    (("manaType",), {"[bytes]": "%FF"}),
    (("traits", 2, "name"), "𝔸\n" * 40),
    (("traits", 2, "desc"), {"[bytes]": "a%FF%0D%0Ab"}),
    (("traits", 2, "range"), "7YD"),
    (("traits", 3, "effects", "future"), {"a": 1}),
    (("skills", 2, "skillModifiers"), ["0B7C41E2_18F2AF44", "gone"]),
    (("skills", 3), ["not a record"]),
    (("inventory", 2, "effects"), "none"),
    (("inventory", 2, "quality"), 99),
    (("inventory", 60), {"effects": [{"type": "book"}, {"type": "recipe", "item": 3}]}),
    (("charges", "color"), "red"),
    (("shop",), [{"price": "12", "currency": 4}]),
    (("pet",), 7),
]


@pytest.mark.parametrize("odd", [[], ODD_VALUES], ids=["as saved", "odd values"])
def test_opening_every_editor_and_tabbing_through_it_changes_nothing(user, thorgar, odd):
    his, seen = thorgar(*odd), set()
    for entry in his.every_entry():
        if entry.kind not in seen:
            seen.add(entry.kind)
            for control in his.editor.forms[entry.kind].controls:
                control.setFocus()
                user.press("Tab")
    user.fill("Search this character", "e")
    assert len(seen) > 20
    assert json.dumps(his.character.profile) == json.dumps(his.before)
    assert not his.page.workspace.history.can_undo


@pytest.mark.parametrize(
    ("section", "path", "title", "typed", "key", "value"),
    [
        ("Traits", BUFF, "Bonus to it", "-3", "skillRank", "-3"),
        ("Traits", BUFF, "Range in yards", "15", "range", "15"),
        ("Traits", BUFF, "Icon", "135248", "icon", 135248),
        ("Traits", ("traits", 2, "effects", "sound"), "Range in yards", "15", "range", 15),
        ("Traits", ("traits", 3), "Name", "x" * 45, "name", "x" * 40),
        ("Skills", ("skills", 2), "Rank", "9", "rank", 5),
        ("Bars", (), "Most health", "25", "healthMax", 25),
        ("Inventory", ("inventory", 17), "Name", "Eel", "name", "Eel"),
        ("Currencies", ("currency", 1), "Amount held", "40", "value", 40),
        ("Recipes", ("recipes", 2, "reagents", 1), "Number needed", "4", "count", 4),
        ("Recipes", ("recipes", 2), "Ranks gained", "2", "skill.amount", "2"),
    ],
)
def test_an_edit_changes_one_value_in_its_own_type_and_is_one_undo(
    user, thorgar, section, path, title, typed, key, value
):
    his = thorgar()
    his.open(section, *path)
    user.fill(title, typed)
    assert repr(his.changes) == repr({(*path, *key.split(".")): value})
    assert his.stored("warbandNotes") == his.before["warbandNotes"]
    user.click("Pet", "Undo")
    assert json.dumps(his.character.profile) == json.dumps(his.before)
    assert (his.editor.section, his.editor.entry.path) == (section, path)


def test_a_value_past_its_limit_is_kept_and_marked(user, thorgar):
    his = thorgar((("traits", 2, "name"), "n" * 50), (("armor",), 5000))
    his.open("Traits", "traits", 2)
    user.choose("Cooldown", "3 turns")
    assert user.sees("50 / 40")
    assert "3 turn cooldown" in his.preview
    user.click("Bars")
    assert (user.find("Armour").value(), user.sees("allows 0 to 1000")) == (5000, True)
    assert his.changes == {("traits", 2, "cooldown"): "3T"}


def test_typing_a_default_back_stores_nothing_and_a_colour_keeps_its_hole(user, thorgar):
    his = thorgar()
    his.open("Bars", "morale")
    user.fill("Name", "Progress Bar")
    his.open("Bars", "charges")
    user.fill("Colour", "#ff40ff")
    assert his.character.profile == his.before | {"charges": his.before["charges"] | {"color": [None, 0.25, 1.0]}}


def test_an_approved_trait_is_locked_and_a_passive_has_no_range(user, thorgar):
    his = thorgar()
    assert (user.sees("Durga and Velanne"), user.find("Name").isEnabled()) == (True, False)
    user.click("Unlock")
    user.choose("Use or cost", "Passive")
    expected = dict.fromkeys(("range", "castTime", "cooldown"), "NONE") | {"usage": "PASSIVE", "approved": 0}
    assert his.changes == {("traits", 1, key): value for key, value in (expected | {"officers": None}).items()}


def test_skills_show_their_whole_bonus_and_refuse_a_circle(user, thorgar):
    his = thorgar()
    his.open("Skills", "skills", 2)
    user.click("Menace")
    assert "Menace already adds the bonus of Brawn" in user.notice
    assert (his.changes, user.find("Menace").isChecked()) == ({}, False)
    user.click("Smithing")
    assert his.editor.list.entries[5].detail == "+17"  # Menace is 1, less 1 for Wits, and 2 + 3 + 12 for Axes.
    assert "Whole bonus\n+15" in his.preview
    user.click("Remove this entry")
    assert his.stored("skills", 4, "skillModifiers") == []


def test_stacks_share_an_edit_but_not_their_count(user, thorgar):
    his = thorgar()
    user.click("Inventory", "New stack of")
    user.pick("Thorgar's Whetstone")
    user.type("Hone")
    user.fill("In this stack", "4")
    user.click("Add an effect")
    user.pick("Send a message")
    user.type("Scrape.")
    assert his.stored(*WHETSTONE) == his.stored("inventory", 4) | {"stackCount": 1}
    assert (his.stored(*WHETSTONE, "name"), his.stored(*WHETSTONE, "effects", 2, "message")) == ("Hone", "Scrape.")
    assert (his.stored("inventory", 4, "stackCount"), his.stored("recipes")) == (4, his.before["recipes"])


def test_the_bag_moves_items_and_stops_at_42(user, thorgar):
    his = thorgar(*((("inventory", slot), {"name": "Rock"}) for slot in range(4, 42) if slot != 17))
    user.click("Inventory")
    bag = user.find("Bag slots")
    QTest.mousePress(bag, LEFT, pos=bag.box(17).center().toPoint())
    QTest.mouseRelease(bag, LEFT, pos=bag.box(42).center().toPoint())
    assert (his.stored("inventory", 42, "name"), his.stored("inventory", 17)) == ("Smoked Eel", None)
    QTest.mouseDClick(bag, LEFT, pos=bag.box(17).center().toPoint())
    assert (his.stored("inventory", 17, "name"), user.find("New item").isEnabled()) == ("New item", False)


@pytest.mark.parametrize(("section", "path"), [("Traits", ("traits", 5)), ("Inventory", ("inventory", 2))])
def test_every_kind_of_effect_can_be_added_and_is_sound(user, thorgar, section, path):
    his = thorgar()
    his.open(section, *path)
    for each in {
        each.group or each.title: each for each in additions.inside(his.editor.subject, his.editor.entry)[1]
    }.values():
        his.open(section, *path)
        user.click("Add an effect")
        user.pick(*filter(None, (each.group, each.title)))
        assert his.editor.entry.kind.title == (each.group or each.title)
    added = [effect.get("type", key) for key, effect in profile.fields(his.stored(*path, "effects")).items()]
    assert tuple(added) == (kinds.TRAIT_EFFECTS if section == "Traits" else kinds.ITEM_EFFECTS)
    assert character_file.problems(his.character) == []


def test_a_secret_is_given_a_condition(user, thorgar):
    his = thorgar()
    his.open("Traits", *(path := ("traits", 4, "effects", "secret")))
    user.menu("Add a condition: Secret 2 is revealed when", "the DM rolls for", "Wits")
    user.click("I reach 0 health")
    assert his.changes == {
        (*path, "conditions2", "the DM rolls for Wits"): True,
        (*path, "conditions1", "I reach 0 health"): None,
    }


def test_the_active_currency_follows_its_place(user, thorgar):
    his = thorgar()
    user.click("Currencies", "New currency", "Move up")
    assert his.stored("currencyActive") == 3
    user.click("Remove this entry")
    assert his.changes == {}
    his.open("Currencies", "currency", 2)
    user.click("Remove this entry")
    assert (his.stored("currency"), his.stored("currencyActive")) == ([{"value": 37}], 1)


def test_search_finds_a_script_and_a_page_and_leads_there(user, thorgar):
    his = thorgar()
    user.press("Ctrl+Shift+F")
    user.type("OMENS")
    assert [entry.title for entry in his.editor.list.entries] == ["Script, in Knucklebones"]
    assert user.sees("never run here")
    assert user.find("Lua code").toPlainText().startswith("-- the bones answer\n")
    user.fill("Search this character", "no such words")
    assert user.sees("Nothing found")
    user.fill("Search this character", "riders dawn\n")
    assert (his.editor.section, QApplication.focusWidget().accessibleName()) == ("Books", "Text")
    assert "Three riders came at dawn & would not pay." in his.preview


def test_a_character_is_made_from_nothing(user):
    hers = Editing(user, systems.load("dicemaster").new_character({}).model_copy(update={"name": "Wren"}))
    assert (list(hers.editor.forms), user.find_all("Extras")) == ([kinds.TRAIT], [])
    hers.editor.list.setFocus()
    user.type("\nJab")
    user.fill("Description", "A <b>quick</b> blow.")
    assert "A <b>quick</b> blow." in hers.preview
    user.click("Skills", "New header", "New skill")
    user.type("Fists")
    user.click("Books", "New book", "Add a page")
    user.type("The end.")
    user.click("Move up", "Recipes", "New recipe")
    user.pick("New book")
    user.click("Add a reagent")
    user.pick("A new item")
    user.click("Shop", "Sell an item")
    user.pick("New book")
    user.fill("In stock", "0")
    user.fill("Only for these guild ranks", "Knight, Squire")
    user.click("Pet", "Has a pet")
    user.fill("Size in percent", "35")
    user.click("Level")
    user.choose("Alignment", "True Neutral")
    assert hers.stored("traits") == [{"name": "Jab", "desc": "A <b>quick</b> blow."}]
    assert [(each["name"], each["author"]) for each in hers.stored("skills")] == [
        ("New header", "Wren"),
        ("Fists", "Wren"),
    ]
    assert hers.stored("inventory", 1, "effects", 1, "pages") == ["The end.", ""]
    assert hers.stored("recipes", 1, "reagents", 1, "count") == 1
    assert repr(hers.stored("shop", 1, "numAvailable")) == "0"
    assert hers.stored("shop", 1, "requiredRank") == {"Knight": True, "Squire": True}
    assert (hers.stored("pet"), hers.stored("alignment")) == ({"enable": True, "scale": 0.35}, "True Neutral")
    assert character_file.problems(hers.character) == []


def test_the_keyboard_undoes_from_inside_a_form_and_tabs_in_order(user, thorgar):
    his = thorgar()
    user.click("Inventory", "New item")
    user.press("Ctrl+Z")
    assert his.changes == {}
    user.find("Can be disenchanted").setFocus()
    QTest.keyClick(user.focused(), Qt.Key.Key_Tab)
    assert user.focused().accessibleName() == "Meat"


def test_extras_edit_only_what_the_rules_leave_out(user):
    user.click("Add the sample characters", "Extras")
    assert [title for title in ("Name", "Use or cost", "Description", "Range") if user.find_all(title)] == ["Range"]
    user.choose("Range", "30 yards")
    user.click("Bars")
    assert (user.find_all("Most health"), bool(user.find_all("Armour"))) == ([], True)
    assert user.characters.editor.profile.character.profile == {"traits": [{"range": "30YD"}]}


@pytest.mark.parametrize("text_size", [100, 150], indirect=True)
def test_every_editor_fits_1280_by_720(text_size, user, thorgar):  # noqa: F811
    his = thorgar()
    for entry in his.every_entry():
        assert (entry.path, out_of_reach(user.window)) == (entry.path, [])
    user.fill("Search this character", "whetstone")
    settle()
    assert out_of_reach(user.window) == []


def test_extras_follow_their_trait_when_the_build_changes(user):
    user.click("Build a character", "Heal", "Rally", "Extras")
    user.choose("Range", "Melee")
    editor = user.characters.editor.profile
    editor.go_to(("traits", 2))
    user.choose("Range", "30 yards")
    editor.go_to(("traits", 3))
    user.fill("Name", "Whistle")
    user.click("Build", "Heal")
    assert "What Extras held for Heal is gone" in user.notice
    assert user.library[0].profile["traits"] == [{"range": "30YD"}, None, {"name": "Whistle"}]
    user.click("Taunt", "Assault")
    assert user.library[0].profile["traits"] == [{"range": "30YD"}, None, None, {"name": "Whistle"}]
    user.click("Undo", "Undo", "Undo")
    assert user.library[0].profile["traits"] == [{"range": "MELEE"}, {"range": "30YD"}, {"name": "Whistle"}]


@pytest.mark.parametrize("key", systems.available())
def test_every_section_opens_for_a_blank_character_of_any_system(user, key):
    blank = Editing(user, systems.load(key).new_character({}))
    if not blank.character.is_free_form:
        user.click("Extras")
    assert {kinds.TRAIT, kinds.BARS, kinds.PET, kinds.SHOP} <= {entry.kind for entry in blank.every_entry()}
    assert blank.character.profile == {}


def test_edits_reach_the_save_and_nothing_else_changes(user, thorgar, game, monkeypatch):
    game.save.write_bytes(FREE_FORM.read_bytes())
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(game.client))
    his = thorgar()
    his.open("Traits", *BUFF)
    user.fill("Bonus to it", "3")
    his.open("Skills", "skills", 3)
    user.click("Move up", "Pet")
    user.fill("Name", "Swede")
    user.click("Send to DiceMaster", "Install", "Find the game…", "Install to DiceMaster")
    expected = load_save(FREE_FORM.read_bytes())["profiles"][THORGAR] | {"dm5Imported": True}
    expected["traits"][1]["effects"]["buff"]["skillRank"] = "3"
    expected["skills"][1:3] = reversed(expected["skills"][1:3])
    expected["pet"]["name"] = "Swede"
    assert load_save(game.save.read_bytes())["profiles"][THORGAR] == expected
