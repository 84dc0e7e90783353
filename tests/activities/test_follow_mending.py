"""A slip in a followed game is put right by pressing what the page draws."""

from itertools import islice, product
from random import Random

import pytest

from gofish_core.deduction import certainties
from gofish_core.engine.card_names import plural
from gofish_core.engine.following import Laid
from tests.activities.test_follow import at_table, table
from tests.hearing import record_of, without_suits, written
from tests.playing import TABLES, random_games
from tests.pressing import Page


def offered(page):
    return [it.labels[0] for it in page.controls if it.name == "mend"]


def slips(seating, opening, moves):
    """(opening, moves, the answers that tell the truth) for every one slip, by kind."""

    def without(book, told):
        at = told.index(book)
        return told[:at] + told[at + 1 :]

    def answers(book, when):
        return f"Book for {seating.names[book.player]}", book.book, when

    books = [
        (without(it, opening), moves, answers(it, "The deal"))
        for it in opening
        if isinstance(it, Laid)
    ]
    counts = []
    for at, said in enumerate(moves):
        when, before, after = f"{at + 1} ({plural(said.wanted)})", moves[:at], moves[at + 1 :]
        for book in (it for it in said.then if isinstance(it, Laid)):
            slip = said._replace(then=without(book, said.then))
            books.append((opening, (*before, slip, *after), answers(book, when)))
        for count in range(1, seating.rules.book_size):
            if said.given and count != said.given:
                truth = "Wrong count", when, f"Gives {said.given}"
                counts.append((opening, (*before, said._replace(given=count), *after), truth))
    return books, counts


def assert_true_at_every_move(followed, game):
    real = game.view(followed.seating.known).events
    assert without_suits(followed.view.events) == without_suits(real[: len(followed.view.events)])
    for move in range(followed.reached + 1):
        sure, hands = certainties(followed.on_jump(move).view), game.rewind(move).hands
        for player, rank in product(range(game.players), game.rules.ranks):
            held = sum(card.rank == rank for card in hands[player])
            assert sure.least(player, rank) <= held <= sure.most(player, rank)


@pytest.mark.parametrize("tables", [TABLES[1:2], TABLES[6:10], TABLES[-1:]])
@pytest.mark.slow
def test_the_true_mend_is_offered_and_then_the_grid_fits_the_real_hands(tables):
    rng, mended = Random(0), set()
    for number, game in enumerate(random_games(2, tables)):
        seating, opening, moves = record_of(game, 0 if number % 2 else None)
        for kind in slips(seating, opening, moves):
            pages = (
                (at_table(seating, written(seating, *record)), record, answers)
                for *record, answers in rng.sample(kind, len(kind))
            )
            caught = (it for it in pages if it[0].heard.conflict)
            for live, (pasted, (dealt, told), answers) in enumerate(islice(caught, 2)):
                followed = pasted
                if live:  # The class stops at the first move that can't be right.
                    told = told[: followed.reached + 1]
                    followed = at_table(seating, written(seating, dealt, told))
                page = Page(followed)
                for answer in answers:
                    assert page.activity.text == followed.text
                    assert answer in offered(page)
                    page.press(answer, do="mend")
                assert (page.activity.trouble, page.activity.reached) == (None, len(told))
                assert_true_at_every_move(page.activity, game)
                mended.add(answers[0].split()[0])
    # Only one card is ever handed over in Pairs.
    assert mended == ({"Book", "Wrong"} if game.rules.book_size == 4 else {"Book"})


def test_a_book_is_not_inferred_while_an_earlier_move_may_have_made_one():
    asks = (
        "Bo Ann 4 0|Cy Bo 6 0|Ann Bo 6 0,lucky|Ann Bo A 1|Ann Cy 6 1|Ann Cy A 0|Bo Ann 4 0,lucky|"
        "Bo Ann 4 0|Cy Ann 4 0|Ann Cy A 0|Bo Ann 5 1|Bo Ann 4 0,lucky|Bo Ann 5 0|Cy Bo 4 3|"
        "Cy Bo 3 0|Ann Bo 2 2|Ann Cy 2 1|Ann Bo 6 0|Bo Cy 5 1,book|Bo Cy A 0|Cy Ann 3 1|Cy Bo 3 1|"
        "Cy Bo 6 0"
    )
    lines = ("{} asks {} for {}s: gives {}\n".format(*it.split()) for it in asks.split("|"))
    setup = {"names": "Ann, Bo, Cy", "first": "1", "ranks": "A 2 3 4 5 6", "hand_size": "3"}
    page = Page(table("".join(lines), **setup))
    assert offered(page.press("Book for Cy").press("3", do="mend")) == ["22 (3s)", "23 (6s)"]


MISCOUNTED = (
    "Friday\nAnn: Bo, any sevens?\n# a pause\nBo: Yes, two\n"
    "Ann asks Bo for Kings: go fish\nBo asks Ann for 2s: go fish\n"
    "Ann asks Bo for 8s: go fish\nBo asks Ann for 7s: gives 2\nBo mumbles\n"
)


def test_a_new_count_changes_only_its_move_and_can_be_undone():
    page = Page(table(MISCOUNTED))
    assert "this grid may be wrong" in page.text
    assert offered(page.press("Wrong count")) == ["1 (7s)", "5 (7s)"]
    assert offered(page.press("1 (7s)").press("Undo")) == ["1 (7s)", "5 (7s)"]
    page.press("1 (7s)").press("Gives 1")
    assert page.activity.text == MISCOUNTED.replace(
        "Ann: Bo, any sevens?\n# a pause\nBo: Yes, two", "Ann asks Bo for 7s: gives 1\n# a pause"
    )
    assert "this grid may be wrong" not in page.text
    assert page.press("Undo").activity.text == MISCOUNTED
