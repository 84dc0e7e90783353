import pytest

from gofish_core import Rules
from gofish_core.activities.follow.transcript import MAX_LINES, read_transcript
from gofish_core.engine.following import Drawn, Laid, Said
from tests.hearing import record_of, written
from tests.playing import random_games

NAMES = ("Ann", "Bo", "Ann-Marie Lée", "Jack")
CLEAN = "Ann books 2s\nAnn asks Bo for 7s: go fish\nBo asks Ann for 7s: gives 2\nBo books 7s\n"


def read(text):
    return read_transcript(text, NAMES, Rules())


def read_ask(line, names, rules):
    told = read_transcript(line, names, rules, answered=False)
    return told.problem.text if told.problem else told.moves[0]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("Ann asks Bo for 7s", Said(0, 1, "7")),
        ("bo asks ann for sevens - gives 2", Said(1, 0, "7", 2)),
        ("Ann asked Bo for a Jack, go fish, lucky", Said(0, 1, "J", 0, (Drawn(0, "J"),))),
        ("  12)\tANN  ASKS JACK FOR JACKS -> Go Fish!", Said(0, 3, "J", 0)),
        ("Move 3: ann marie lee asks Ann for 10’s; Ann gave her two", Said(2, 0, "10", 2)),
        ("Bo asks Ann-Marie Le\u0301e for sixes (no, go fish)", Said(1, 2, "6", 0)),
        ("Ann asks Bo for A: 2", Said(0, 1, "A", 2)),
        ("Ann asks Bo for a 2: gives a 2", Said(0, 1, "2", 1)),
        ("Ann asks Bo for 2s: gives 3 2s and books", Said(0, 1, "2", 3, (Laid(0, "2"),))),
        ("Ann asks Bo for Q: go fish, draws an ace", Said(0, 1, "Q", 0, (Drawn(0, "A"),))),
        ("Ann asks Bo for Q: go fish, not lucky", Said(0, 1, "Q", 0)),
    ],
)
def test_an_ask_as_people_type_it(line, said):
    assert read_ask(line, NAMES, Rules()) == said


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Anne asks Bo for 7s: go fish", "Who is “anne”"),
        ("Ann asks Bo for 11s: go fish", "“11s” is not a rank"),
        ("Ann aks Bo for 7s: go fish", "Write it like"),
        ("Ann asks Bo for 7s: go fish, gives 2", "two different answers"),
        ("Ann asks Bo for 7s: gives 2 Kings", "the answer isn't"),
        ("Ann asks Bo for 7s: Jack gives 2", "Bo who answers"),
        ("Ann asks Bo for 7s: go fish, book", "book of what"),
        ("Ann asks Bo for 7s: maybe", "“maybe” isn't clear"),
        ("Ann asks Bo for 7s", "the answer"),
        ("Ann books 7s 8s", "isn't clear"),
        ("Ann asks Bo for 7s: go fish" + "!" * 400, "400 characters"),
    ],
)
@pytest.mark.parametrize("before", ["", "Bo asks Ann for 2s: go fish\n"])
def test_a_bad_line_is_named_and_what_came_before_it_is_kept(before, line, cause):
    transcript = read(f"{before}\n{line}\nBo asks Ann for 3s: go fish")
    assert transcript.problem.line == before.count("\n") + 2
    assert cause in transcript.problem.text
    assert len(transcript.moves) == before.count("\n")


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffAnn and Bo play Go Fish\n=====\n\n" + CLEAN.upper().replace("\n", " \r\n\r\n"),
        "".join(f"{number}. {line}\n" for number, line in enumerate(CLEAN.splitlines(), 1)),
        "".join(f"- {line}.\n# a note\n" for line in CLEAN.replace(" ", "\u00a0").splitlines()),
        CLEAN.replace(": ", "\n"),
    ],
)
def test_layout_makes_no_difference(text):
    assert read(text).problem is None
    assert (read(text).opening, read(text).moves) == (read(CLEAN).opening, read(CLEAN).moves)
    assert len(read(text).moves) == 2


def test_whatever_is_written_reads_back():
    for game in random_games(1):
        seating, opening, moves = record_of(game, 0)
        back = read_transcript(written(seating, opening, moves), seating.names, game.rules)
        assert (back.opening, back.moves, back.problem) == (opening, moves, None)


def test_accents_count_when_they_alone_tell_two_players_apart():
    assert read_ask("Zoe asks Zoë for 7s", ("Zoë", "Zoe"), Rules()) == Said(1, 0, "7")


def test_a_rank_must_be_in_the_deck():
    assert "no 7s" in read_ask("Ann asks Bo for 7s", NAMES, Rules("A K"))


def test_lines_past_the_limit_are_named():
    transcript = read("Ann asks Bo for 7s: go fish\n" * (MAX_LINES + 5))
    assert (transcript.problem.line, len(transcript.moves)) == (MAX_LINES + 1, MAX_LINES)


@pytest.mark.parametrize(
    "question",
    [
        "Ann: Bo, do you have any sevens?",
        "ann - bo do you have any 7s",
        "Ann: Do you have any 7s, Bo?",
        "Ann: Hey Bo, got any sevens?",
        "Ann: Bo, have you got a seven?",
        "Ann: Bo, sevens?",
        "Ann to Bo: any 7's?",
        "Ann -> Bo: 7s?",
        "Ann said, “Bo, please give me all your sevens.”",
        'Ann asks Bo, "Do you have any sevens?"',
        "Ann asked Bo if he had any sevens.",
        "Ann asks for 7s from Bo.",
        "3. Ann: Bo, can I have your 7s please?",
    ],
)
@pytest.mark.parametrize("between", [" ", "\n"])
def test_speech_is_read(question, between):
    answers = {
        2: ["Yes, two", "Bo: Yes, I have two sevens.", "Bo: Here are 2", "Yes, two of them", "2"],
        1: ["Bo: Yes, just one. Here you go!", "Yep, I've got one", "Bo said, “Yes, a seven.”"],
        0: ["No", "Bo: Go fish!", "Bo: Sorry, I don't have any sevens. Go fish.", "No, I don't"],
    }
    for given, wordings in answers.items():
        for answer in wordings:
            heard = read(f"{question}{between}{answer}")
            assert (heard.moves, heard.problem) == ((Said(0, 1, "7", given),), None), answer


def test_with_two_players_only_the_speaker_need_be_named():
    two = ("Ann", "Bo")
    assert read_ask("Bo: Do you have any Kings? No", two, Rules()) == Said(1, 0, "K", 0)
    assert read_ask("Bo: Any Kings?", two, Rules()) == Said(1, 0, "K")
    assert "Who asks whom" in read_ask("Bo, do you have any Kings?", two, Rules())


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Ann: do you have any sevens? Yes, two", "Who asks whom"),
        ("Ann: Zed, do you have any sevens? No", "Who is “zed”"),
        ("Ann: Bo, do you have any sevens? Jack: Yes, two", "Bo who answers"),
        ("Ann: Bo, do you have any sevens? Yes", "the answer"),
        ("Ann wants Bo's sevens", "isn't clear"),
        ("Ann Bo 7 2", "isn't clear"),
        ("Bo took the 7♥", "isn't clear"),
        ("Kings to Ann", "isn't clear"),
    ],
)
@pytest.mark.parametrize("before", ["", "Bo asks Ann for 2s: go fish\n"])
def test_a_line_with_a_player_and_a_rank_is_never_passed_over(before, line, cause):
    heard = read(before + line)
    assert (heard.title, heard.problem.line) == ("", before.count("\n") + 1)
    assert cause in heard.problem.text


@pytest.mark.parametrize("title", ["Ann and Jack play a game", "Ann v Bo, game 2, 3/4/2026"])
def test_a_title_may_name_players(title):
    assert read(f"{title}\n{CLEAN}")[3:] == (None, title)


def test_a_typed_name_may_start_with_one_of_our_words():
    text = "miss lee asks lucky for 7s - lucky gives 3\nmiss lee books sevens"
    heard = read_transcript(text, ("Miss Lee", "Lucky"), Rules())
    assert (heard.moves, heard.problem) == ((Said(0, 1, "7", 3, (Laid(0, "7"),)),), None)
