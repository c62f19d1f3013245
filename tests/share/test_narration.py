from rollkeeper.share import chat, narration


def test_pages_of_prose_are_split_between_sentences_and_nothing_is_lost():
    prose = " ".join(f'"Is it {number}?" asks Dr. Brén, who waits by the ford.' for number in range(400))
    lines = narration.chat_lines(prose)
    assert " ".join(lines) == prose
    assert all(line.endswith("ford.") and len(line.encode()) <= chat.LONGEST for line in lines)


def test_a_sentence_too_long_for_a_line_is_split_between_words():
    lines = narration.chat_lines("колокол " * 100)
    assert " ".join(lines).split() == ["колокол"] * 100
    assert max(len(narration.addressed(line, "raid").encode()) for line in lines) <= 255


def test_a_paragraph_begins_a_line_but_a_break_in_mid_sentence_does_not():
    prose = "The ropes\r\ngroan.\r\nDusk\r\n\r\nfalls."
    assert narration.chat_lines(prose) == ["The ropes groan.", "Dusk", "falls."]


def test_prose_is_never_a_command_or_an_escape_code():
    assert narration.chat_lines("/gquit |cffff0000now") == ["> /gquit ¦cffff0000now"]
