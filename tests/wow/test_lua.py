import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lupa import lua51

from rollkeeper.wow.lua_reader import DEEPEST, LARGEST, LuaError, read_value, read_variables
from rollkeeper.wow.lua_table import BoolKey
from rollkeeper.wow.lua_writer import saved_variables
from tests.support import SAVE
from tests.wow.lua import fingerprint, runtime

PIECES = st.sampled_from(
    [b"\\n", b"\\r", b"\\t", b"\\\\", b'\\"', b"\\000", b"\\65x", b"\\255", b"\\\r\n", b"\\q", "я".encode()]
)
RAW = st.binary(max_size=4).map(lambda raw: raw.translate(None, b'"\\\r\n'))
STRINGS = st.lists(PIECES | RAW, max_size=4).map(lambda parts: b'"' + b"".join(parts) + b'"')
STRINGS |= st.sampled_from([b"'it\\'s \"'", b"[[\nlong\r\n]]", b"[==[ ]] ]==]", b'"--no comment"', b'"}"'])
NUMBERS = st.floats(allow_nan=False, allow_infinity=False).map(lambda number: b"%.16g" % number)
NUMBERS |= st.sampled_from([b"4.5e-005", b"0x1F", b".5", b"3.", b"9007199254740993", b"1e999", b"-7"])
SCALARS = STRINGS | NUMBERS.filter(lambda text: float.fromhex(text.decode()) if b"x" in text else float(text))
SCALARS |= st.sampled_from([b"true", b"false"])
KEYS = (
    st.just(b"")
    | st.just(b"name_1 = ")
    | (STRINGS | st.sampled_from([b"0", b"-3", b"900", b"1.5", b"true"])).map(b"[ %s ]=".__mod__)
)
GAPS = st.sampled_from([b",", b";", b",\r\n\t", b", -- [1]\n", b" --[[ skipped\nfunction ]],"])
VALUES = st.recursive(
    SCALARS | st.just(b"nil"),
    lambda inner: st.lists(st.tuples(KEYS, inner, GAPS).map(b"".join), max_size=5).map(
        lambda rows: b"{%s}" % b"".join(rows)
    ),
    max_leaves=14,
)


@settings(max_examples=300)
@given(VALUES)
def test_what_is_read_and_written_again_is_the_same_to_lua(value):
    source = b"\r\nSaved = " + value + b"\r\nOther = 1\r\n"
    written = saved_variables(read_variables(source))
    assert fingerprint(written) == fingerprint(source)
    assert saved_variables(read_variables(written)) == written


@settings(max_examples=400)
@given(
    VALUES,
    st.integers(0, 400),
    st.sampled_from([b"", b",", b"}", b"{", b'"', b"=", b"-", b"[", b" x", b"\n", b"("]),
    st.integers(0, 2),
)
def test_nothing_is_accepted_that_lua_refuses_or_reads_otherwise(value, place, inserted, removed):
    place %= len(value)
    source = b"Saved = " + value[:place] + inserted + value[place + removed :]
    try:
        written = saved_variables(read_variables(source))
    except LuaError as error:
        assert str(error).startswith("line ")  # noqa: PT017 (either outcome is right)
        return
    try:
        expected = fingerprint(source)
    except lua51.LuaError as error:
        # Lua 5.1 alone objects to a [[ inside a long string, which is still plain data.
        assert "nesting of [[" in str(error)  # noqa: PT017
    else:
        assert fingerprint(written).replace(b"-0", b"0") == expected.replace(b"-0", b"0")


def test_the_sample_save_keeps_every_oddity():
    variables = read_variables(SAVE.read_bytes())
    odd = variables["DiceMaster4_Saved"]["profiles"]["Default"]["oddKeys"]
    assert (odd[1], odd["1"], odd[BoolKey.TRUE], str(odd[0])) == ("one", "text one", False, "-0.0")
    assert fingerprint(saved_variables(variables)) == fingerprint(SAVE.read_bytes())


def test_holes_keep_the_length_that_lua_sees():
    lua = runtime()
    lua.execute(saved_variables(read_variables(b'A = {nil, nil, "x"} B = {[3] = "x"}')))
    assert lua.eval(b"#A .. #B") == b"30"


def test_every_cut_of_the_sample_is_refused():
    data = SAVE.read_bytes().rstrip()
    for end in range(len(b"\r\nDiceMaster4_Saved"), len(data)):
        with pytest.raises(LuaError):
            read_variables(data[:end])


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        (b"A = {\r\n1,\r\nos.exit(),\r\n}", "line 3: 'os.exit"),
        (b"A = {\nx = function() end}", "line 2: 'function"),
        (b'A = {"a" .. "b"}', "line 1: '.. "),
        (b"A = {1\n2}", "line 2: a comma is missing"),
        (b'A = {\n"open\n}', "line 2: a string is not closed"),
        (b'A = {"\\300"}', "over 255"),
        (b"A = {[nil] = 1}", "a key is nil"),
        (b"A = {}}", "line 1"),
        (b"A = {\n{\n1,\n", "line 4: it stops before its end"),
        (b"A = " + b"{" * (DEEPEST + 1) + b"}" * (DEEPEST + 1), "nested over 200"),
        (b"A = {" + b"--[[" * 100_000, "line 1"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_fault_is_named_with_its_line(source, fault):
    with pytest.raises(LuaError, match=fault.replace(".", r"\.")):
        read_variables(source)


def test_the_limits():
    assert saved_variables(read_variables(b"A = " + b"{" * DEEPEST + b"}" * DEEPEST)).count(b"{") == DEEPEST
    with pytest.raises(LuaError, match="over 64 MB"):
        read_variables(b" " * (LARGEST + 1))
    with pytest.raises(LuaError, match="more after"):
        read_value(b"{} Other = 1")


def test_a_listed_word_is_not_taken_for_the_start_of_a_key():
    assert read_value(b"{nil, true}") == {2: True}
