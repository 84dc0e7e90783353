from html import unescape
from itertools import product
from random import Random

import pytest
from bs4 import BeautifulSoup

from gofish_core import Refusal
from gofish_core.activities import links
from gofish_core.activities.follow.conflicts import checked
from gofish_core.activities.follow.follow import follow
from gofish_core.activities.follow.page import trouble
from gofish_core.activities.follow.transcribing import MAX_TRANSCRIPT
from gofish_core.activities.shelf import MOST
from gofish_core.activities.shorthand import write_ask, write_news
from gofish_core.deduction import deduce
from gofish_core.engine.following import Drawn, Laid, Said
from tests.hearing import record_of, written
from tests.playing import TABLES, random_games


def table(text="", **setup):
    return follow(text, "Ann, Bo").on_setup(setup)


def drawn(page):
    while chore := page.chore():
        chore()
    return page.html()


def tapped(page, *labels):
    for label in labels:
        (button,) = [b for b in (*page.choices()[1], *page.additions()) if b.label == label]
        page = page.act({"do": button.action, **button.arguments})
    return page


def at_table(seating, text):
    rules = seating.rules
    return table(
        text,
        names=", ".join(seating.names),
        first=str(seating.first),
        ranks=" ".join(rules.ranks),
        hand_size=str(rules.hand_size or ""),
        book_size=str(rules.book_size),
        known=str(seating.known),
        hand=" ".join(seating.hand),
    )


def test_a_written_out_game_gives_the_odds_of_the_real_one():
    for number, game in enumerate(random_games(1)):
        for seat in (None, number % game.players):
            seating, opening, moves = record_of(game, seat)
            page = at_table(seating, written(seating, opening, moves))
            assert page.heard.conflict is None
            assert page.view.winners == game.view(seat).winners
            # Early and late, where counting is quick.
            for move in (Random(number).randrange(4), max(len(moves) - 6, 0)):
                view = page.on_jump(move).view
                ours, real = deduce(view), deduce(game.view(seat, len(view.events)))
                for cell in product(range(game.players), game.rules.ranks):
                    close = 0 if real.exact else 0.06
                    assert abs(ours.holds(*cell) - real.holds(*cell)) <= close


def test_clicks_write_the_lines_that_could_be_typed():
    page = tapped(table(), "A dealt book", "Bo", "2", "Bo", "7", "Go fish", "Lucky draw")
    page = tapped(page, "Bo", "8", "Gives 1", "Book for Ann", "Bo", "7", "Go fish")
    page = tapped(page, "Book for Ann", "9")
    assert page.text.splitlines() == [
        "Bo books 2s",
        "Ann asks Bo for 7s: go fish, lucky",
        "Ann asks Bo for 8s: gives 1",
        "Ann books 8s",
        "Ann asks Bo for 7s: go fish",
        "Ann books 9s",
    ]
    assert page.heard.conflict is None
    assert page.view.books == (("8", "9"), ("2",))


def test_a_changed_move_is_never_blamed_on_an_earlier_one():
    rng, conflicts = Random(0), []
    for game in random_games(4, TABLES[5:9] + TABLES[-1:]):
        seating, opening, moves = record_of(game)
        for at, said in enumerate(moves):
            slip = said._replace(
                wanted=rng.choice(game.rules.ranks), given=rng.randrange(2), then=()
            )
            heard = checked(seating, opening, (*moves[:at], slip))
            assert len(heard.ends) == at + (1 if heard.conflict else 2)
            if heard.conflict:
                assert all(move <= at for move in heard.conflict.moves)
                conflicts.append(str(heard.conflict))
    assert any("Something more" in text for text in conflicts)
    assert any("The rest can only be" in text for text in conflicts)


def test_a_known_hand_takes_its_draws_or_says_that_one_is_missing():
    page = tapped(table(hand_size="3", known="0", hand="7♥, sevens K"), "Bo", "7", "Go fish")
    assert "entered: 1" in drawn(page)
    page = tapped(page, "Ann drew…", "A")
    assert [card.rank for card in page.view.hand] == ["A", "7", "7", "K"]
    assert "entered: 1" not in drawn(page)


def test_a_book_that_only_the_count_requires_is_inferred():
    page = table("Ann asks Bo for aces: gives 2", ranks="A K Q", hand_size="6")
    assert (page.heard.conflict, page.view.books) == (None, (("A",), ()))


@pytest.mark.parametrize(
    ("setup", "text", "bad", "against"),
    [
        ({}, "Ann asks Bo for 7s: go fish\nAnn asks Bo for 8s: go fish", 2, (1,)),
        ({}, "Ann asks Bo for 7s: gives 1\nAnn asks Bo for 7s: gives 1", 2, (1,)),
        # With no ocean, Bo holds every card that Ann doesn't.
        (
            {"ranks": "A K Q J", "hand_size": "8"},
            "Ann asks Bo for A: gives 1, books\nAnn asks Bo for K: go fish",
            2,
            (1,),
        ),
    ],
)
def test_an_impossible_move_is_named_and_the_grid_stays(setup, text, bad, against):
    page = table(f"Our game\n{text}\nBo asks Ann for K: go fish\n", **setup)
    assert (page.reached, page.heard.conflict.moves) == (bad - 1, against)
    assert trouble(page.text, page.transcript, page.heard).lines[0] == bad + 1
    assert f"Move {bad} can" in drawn(page)
    assert rows_of(page)[bad][:2] == (str(bad), ["gf-follow-bad"])
    assert "gf-has" in drawn(page) or "gf-gone" in drawn(page)


def test_a_reason_cites_its_move_and_no_suit_is_shown():
    page = tapped(table(), "Bo", "7", "Go fish", "Lucky draw").on_cell(0, "7")
    assert "move 1" in drawn(page)
    assert not set("♠♥♦♣") & set(drawn(page))


def test_undo_and_redo_lose_nothing():
    typed = table().on_type({"text": "Ann asks Bo for 7s: go fish\n"})
    page = tapped(typed, "Ann", "K", "Gives 1")
    assert page.on_undo().text == typed.text
    assert page.on_undo().on_redo().text == page.on_clear().on_undo().text == page.text
    assert follow().resume(page.bookmark()).on_undo().text == typed.text


@pytest.mark.parametrize("names", ["Ann, Bo", "Ann", "<b>, <B>"])
def test_the_link_keeps_what_cannot_be_read_and_it_stays_text(names):
    page = table("\n</textarea><b>Ann asks\n", names=names).on_panel("setup")
    opened = follow().resume(links.unpack(links.pack(page.bookmark())))
    assert (opened.text, opened.setup) == (page.text, page.setup)
    assert "&lt;/textarea&gt;&lt;b&gt;Ann asks" in drawn(page)


def test_too_much_text_and_damaged_links_are_refused():
    with pytest.raises(Refusal, match="25,000"):
        table().on_type({"text": "x" * (MAX_TRANSCRIPT + 1)})
    with pytest.raises(Refusal, match="damaged"):
        follow().resume({**follow().bookmark(), "text": 7})


def a_line_each(seating, opening, moves):
    """(line, what it tells) for every ask, draw and book."""
    lines = [(write_news(news, seating.names), news) for news in opening]
    for said in moves:
        lines.append((write_ask(said._replace(then=()), seating.names), said))
        lines += [(write_news(news, seating.names, said), news) for news in said.then]
    return lines


@pytest.mark.parametrize("number", range(len(TABLES)))
@pytest.mark.slow
def test_any_forgotten_book_is_inferred_or_suggested_and_no_other_line_is_marked(number):
    (game,) = random_games(1, TABLES[number : number + 1])
    seating, opening, moves = record_of(game, 0 if number % 3 == 2 else None)
    lines = a_line_each(seating, opening, moves)
    for at, (_, book) in enumerate(lines):
        if not isinstance(book, Laid):
            continue
        page = at_table(seating, "".join(f"{line}\n" for line, _ in lines[:at] + lines[at + 1 :]))
        if page.heard.conflict:
            truth = sum(isinstance(it, Said) for _, it in lines[:at]), book
            assert page.trouble.headline.startswith(("Is a book missing", "Is a pair missing"))
            assert "gf-follow-bad" not in page.html()
            page = page.act({"do": "mend", "mend": page.mends.index(truth), "step": 2})
            assert (page.trouble, page.view.winners) == (None, game.view(None).winners)
        # A book that nothing contradicts leaves its cards in a hand, for the class to count.
        laid = [sorted(books) for books in page.view.books]
        assert laid == [sorted(books) for books in game.books] or any(page.view.hand_sizes)


def test_the_sizes_of_hands_and_ocean_are_on_the_page():
    page = table("Ann asks Bo for 7s: gives 3\nAnn asks Bo for 8s: go fish\n")
    for count in ("Ann</b> 7 cards, laid down 7s", "Bo</b> 4 cards", "Ocean</b> 37 cards"):
        assert count in page.html()
    assert "Ocean</b> 38 cards" in page.on_back().html()


AWKWARD = (
    "Miss Lee|Miss|Go|Go fish|Fish|Lucky|lucky draw|Jack|King|Queen B|Ace|A|7|10|7s|Two|No|Yes|"
    "And|She|I|Book|Books 7s|Gives 2|Asks|Bo asks Cy|Bo for 7s|For|Bo|Cy|#1|Move 3|1. Al|Al: 2|"
    "Any|Do you have|Draws a King|O'Neil|Zoë|李|🐟|<b>|You"
)


@pytest.mark.parametrize("seed", range(40))
def test_whatever_the_buttons_write_reads_back_for_any_name(seed):
    rng, pool = Random(seed), AWKWARD.split("|")
    names = [pool.pop(seed), *rng.sample(pool, 2)]
    page = table(names=", ".join(names), known="0", hand="A 2 7 7 10 J K")
    assert not page.setup_problem
    for _ in range(40):
        buttons = [*page.choices()[1], *page.additions()]
        if page.heard.conflict or not buttons:
            page = page.on_undo()
            continue
        button = rng.choice(buttons)
        before, page = page, page.act({"do": button.action, **button.arguments})
        assert (page.transcript.problem, page.transcript.title) == (None, "")
        if button.action == "answer":
            given = button.arguments["given"]
            assert page.last == Said(before.asker, before.player, before.wanted, given)
        elif button.action == "news":
            kind = Laid if before.building == "book" else Drawn
            told = page.last.then if page.last else page.transcript.opening
            assert told[-1] == kind(before.player, button.arguments["rank"])


@pytest.mark.parametrize(
    ("names", "problem"),
    [
        ("Ada, Ada\u200b", "Two players are called Ada"),
        ("Ada, \u0410da", "Two players are called"),
        ("Ada, \u3164", "player 2 looks blank"),
        ("Al, Al asks Bo, Bo asks Cy, Cy", "could mean two things"),
    ],
)
def test_names_that_cannot_be_told_apart_are_refused(names, problem):
    assert problem in table(names=names).setup_problem


GAME = "Ann asks Bo for 7s: go fish\nBo asks Ann for 2s: go fish\nAnn asks Bo for 8s: go fish\n"


@pytest.mark.parametrize(
    "press",
    [
        lambda page: page.on_clear(),
        lambda page: page.on_undo(),
        lambda page: tapped(page.on_undo().on_undo(), "Ann", "K", "Go fish"),
        lambda page: page.on_type({"text": "x"}).on_type({"text": "xy"}),
        lambda page: page.resume(follow().bookmark()),
    ],
)
def test_what_a_press_drops_is_brought_back_after_a_reload(press):
    page = follow().resume(links.unpack(links.pack(press(table(GAME)).bookmark())))
    assert page.text != GAME
    assert "Up to “Ann asks Bo for 8s: go fish” (lines: 3)" in unescape(page.html())
    back = page.on_bring_back("0")
    assert back.text == GAME
    assert GAME.startswith(page.text) or back.on_bring_back("0").text == page.text


def test_what_is_kept_to_bring_back_is_bounded():
    page = table()
    for number in range(MOST + 2):
        page = page.on_type({"text": f"# {number}."}).on_clear()
    assert (len(page.shelf), page.shelf[0]) == (MOST, f"# {MOST + 1}.")
    for letter in "abc":
        page = page.on_type({"text": letter * MAX_TRANSCRIPT}).on_clear()
    assert [text[0] for text in page.shelf] == ["c", "b"]


def rows_of(page):
    """Each line of the transcript: its number, its mark, and whether it is in sight."""
    lines = BeautifulSoup(drawn(page), "html.parser").select(".gf-follow-side li")
    return [(it.get("data-move"), it.get("class"), it.has_attr("data-in-sight")) for it in lines]


def in_sight(page):
    return [number for number, row in enumerate(rows_of(page), 1) if row[2]]


def retyped(page, *lists):
    page = page.on_panel("setup")
    for names in lists:
        page = page.on_setup({"names": names})
    return page.on_panel("")


STORY = (
    "Friday\n\nANN: bo, any sevens?\nBo: go fish\n# a pause\n2. Bo asks Ann for Jacks: gives 1\n"
)


def test_the_transcript_numbers_moves_as_reasons_do():
    page = table(STORY)
    assert [row[0] for row in rows_of(page)] == [None, None, "1", None, None, "2", None]
    why = page.on_cell(0, "7")
    assert "move 1" in drawn(why)
    assert [row for row in rows_of(why) if row[1]] == [("1", ["gf-follow-cited"], True)]
    assert "line after move 2 can't be read" in unescape(drawn(table(STORY + "Bo mumbles\n")))


def test_the_line_being_corrected_stays_in_sight():
    broken = STORY.replace("sevens", "elevens")
    page = table().on_type({"text": broken})
    assert in_sight(page) == [3]
    assert in_sight(page.on_type({"text": STORY})) == [3]
    assert in_sight(page.on_type({"text": broken.replace("pause", "long pause")})) == [5]
    assert in_sight(table(STORY).on_back()) == [3]
    assert in_sight(page.on_type({"text": STORY}).on_cell(1, "J")) == [6]
    assert in_sight(tapped(page.on_type({"text": STORY}), "Ann", "K", "Go fish")) == [8]


def test_renaming_letter_by_letter_changes_the_name_and_nothing_else():
    page = retyped(table(STORY), "An, Bo", "A, Bo", ", Bo", "Go, Bo", "Bo, Bo", "Bob Lee, Bo")
    assert page.text == STORY.replace("ANN", "Bob Lee").replace("Ann", "Bob Lee")
    assert page.transcript.moves == table(STORY).transcript.moves
    assert not page.on_undo().transcript.problem
    assert retyped(page.on_clear(), "Mia, Bo").on_bring_back("0").text.count("Mia") == 2


@pytest.mark.parametrize("names", ["Bo, Ann", "Ann, Cy, Bo", "Ann", "Cy, Ann, Bo"])
def test_reordering_or_adding_players_renames_nobody(names):
    assert retyped(table(STORY), names).text == STORY


def test_a_transcript_pasted_before_its_names_were_entered_is_left_alone():
    text = "Ann Lee asks Zed for 7s: go fish\n"
    assert retyped(table(text), "Ann Lee, Zed").text == text


def test_any_renaming_keeps_what_every_move_means():
    names = ["Jack", "A", "Go", "Zoë", "Zoe", "O'Neil", "Mr. B.", "Lucky", "محمد", "7", "Ann Lee"]
    moves = "{0} asks {1} for Jacks: go fish\n{0} draws a Jack\n{0} asks {1} for Aces: gives 1\n"
    rng = Random(0)
    for _ in range(60):
        one, other, *new = rng.sample(names, 4)
        page = follow(f"{other} books 2s\n" + moves.format(one, other), f"{one}, {other}")
        after = retyped(page, ", ".join(new))
        assert len(page.transcript.moves) == 2
        assert not after.transcript.problem, after.text
        assert after.transcript[:2] == page.transcript[:2], after.text
