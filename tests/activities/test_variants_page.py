"""The variants page: its lessons, its comparison and its links, without a browser."""

import html
import re
from itertools import product

import pytest

from gofish_core import Game, ImpossibleGame, Refusal, Rule, Rules
from gofish_core.activities import links
from gofish_core.activities.lessons.task import worth_trying
from gofish_core.activities.variants.comparison import compare
from gofish_core.activities.variants.page import HOUSE_RULES, OVERVIEW, WORD_DECKS
from gofish_core.engine.literature import overclaimed
from gofish_core.engine.moves import Claim
from gofish_core.engine.rules import VARIANTS
from gofish_core.notebook import Do, Predict, Watch, play, variant, variants
from tests.browser.learner import actions_for, solution
from tests.notebook_cells import activities

(PAGE,) = activities("11_variants")
ROWS = {row.lesson.title: row for row in PAGE.current.rows}
each_variant = pytest.mark.parametrize("title", ROWS)


def act(state, do, **arguments):
    return state.act({"do": do, **arguments})


def each_step(kind):
    found = [
        pytest.param(row.lesson.on_step(index), id=f"{title}-{index + 1}")
        for title, row in ROWS.items()
        for index, step in enumerate(row.lesson.steps)
        if isinstance(step, kind)
    ]
    return pytest.mark.parametrize("state", found)


def after(state, move):
    """The lesson once the learner has tapped this move in, and watched what follows."""
    for action in actions_for(state.chooser, move):
        state = state.act(action)
    while not state.line.all_shown:
        state = act(state, "next")
    return state


def table_behind(link):
    page, _, packed = html.unescape(link).partition("#game=")
    assert page == "05_play.ipynb"
    return play().resume(links.unpack(packed))


def test_every_named_variant_has_a_row():
    assert [row.rules for row in ROWS.values()] == [Rules.named(it) for it in list(VARIANTS)[1:]]


@each_variant
def test_a_lesson_is_short_and_played_by_its_own_rules(title):
    rules, _, lesson = ROWS[title]
    assert {type(step) for step in lesson.steps} == {Watch, Predict, Do}
    assert title == "Literature" or 3 <= len(lesson.steps) <= 5
    for step in lesson.steps:
        assert len(step.text.split()) <= 30
        assert step.game.rules.but(ranks=rules.ranks, book_size=rules.book_size) == rules


@each_step(Do)
def test_a_task_can_be_solved_and_failed(state):
    moves = worth_trying(state.line.game)
    for claim in [move for move in moves if isinstance(move, Claim)]:
        moves += [Claim(claim.book, claim.holders[:4] + it) for it in product((0, 2, 4), repeat=2)]
        moves.append(Claim(claim.book, claim.holders[:2] + claim.holders[:1:-1]))
    tones = set()
    for move in moves:
        end = after(state, move)
        cue = end.cue()
        if isinstance(move, Claim) and overclaimed(move, state.chooser.hand_sizes) is not None:
            assert (end.line, end.choosing.claim) == (state.line, move)
            assert cue.reply.startswith("Count again")
            continue
        assert end.line.game.moves[-1] == move
        assert cue.reply in html.unescape(end.html())
        assert (state.index in end.solved) == (cue.tone == "right")
        assert (cue.again == "Try again") == (cue.tone == "wrong")
        assert act(end, "step", index=state.index).line == state.line
        tones.add(cue.tone)
    assert tones == {"right", "wrong"}


@each_step(Predict)
def test_a_prediction_can_be_right_or_wrong(state):
    step = state.step
    assert step.right < set(step.choices)
    for label, reply in step.choices.items():
        chosen = act(state, "choose", label=label)
        assert reply in html.unescape(chosen.html())
        assert (state.index in chosen.solved) == (label in step.right)


def test_the_predictions_have_the_answers_that_the_rules_give():
    answers = {
        title: [min(step.right) for step in row.lesson.steps if isinstance(step, Predict)]
        for title, row in ROWS.items()
    }
    assert answers == {
        "Pairs": ["1"],
        "With suits": ["K♥", "Bo"],
        "Authors": ["Bo", "I am out"],
        "Happy Families": ["Cy"],
        "Literature": ["Di", "Their team", "Nobody", "One of us claims"],
        "Literature-54": ["Their team"],
        "Make ten": ["4", "1"],
    }


def test_literature_shows_every_kind_of_claim_and_the_ending():
    seen = {now.sight.last.rule for _, now in solution(ROWS["Literature"].lesson)}
    claims = {Rule.RIGHT_CLAIM, Rule.STOLEN_CLAIM, Rule.MUDDLED_CLAIM}
    assert seen >= {Rule.ASK, Rule.PASS_TO_ASKED, *claims, Rule.CHOSEN, Rule.CLAIM_THE_REST}


@each_variant
def test_a_lesson_keeps_its_place_in_a_link_and_ends_in_a_game_by_its_rules(title):
    page = act(PAGE, "variants_mode", name=title)
    for action, _ in solution(page.current):
        assert "Play this" not in page.html()
        page = page.act(action)
        reloaded = PAGE.resume(links.unpack(links.pack(page.bookmark())))
        assert reloaded.mode == title
        assert reloaded.position == page.position
    tasks = {at for at, step in enumerate(page.current.steps) if not isinstance(step, Watch)}
    assert page.current.solved == tasks
    (link,) = re.findall(r'href="(.*?)" data-notebook>Play this', page.html())
    assert table_behind(link).line.game.rules == ROWS[title].rules


def test_each_link_of_the_overview_opens_a_table_with_those_rules():
    quick, *others = map(table_behind, re.findall(r'href="(05_play.*?)"', PAGE.html()))
    assert [it.line.game.rules for it in others] == [Rules.named(name) for name in VARIANTS]
    assert quick.is_small
    assert quick.line.game.rules.book_size == 2


def test_the_comparison_marks_just_what_differs():
    def marked(rules):
        return {cell.heading: cell.text for cell in compare(rules) if cell.differs}

    assert marked(Rules()) == {}
    assert marked(Rules.named("pairs")) == {"A book is": "2 of a rank", "Books": "26"}
    assert marked(Rules.named("suits")) == {"Ask for": "one exact card"}
    assert marked(Rules.named("literature")) == {
        "Players": "6 or 8, in teams",
        "Cards dealt": "all 48",
        "Ask for": "one exact card",
        "After a miss": "pass to the one asked",
        "A book is": "6 that you claim",
        "Books": "up to 8",
    }
    assert len({tuple(compare(Rules.named(name))) for name in VARIANTS}) == len(VARIANTS)


def test_the_comparison_follows_an_authors_own_rules():
    rules = Rules("2 3 4 5 6 7", hand_size=3, after_miss="asked")
    ours = variant("<b>Ours</b>", rules, Watch("Look.", Game.deal(2, 0, rules)))
    drawn = variants(ours).html()
    marks = re.findall("<mark>(.*?)</mark>", drawn)[1:]
    assert marks == ["3 each, of 24", "go fish, pass to the one asked", "6"]
    assert "<b>Ours" not in drawn
    with pytest.raises(ImpossibleGame, match="on this page already"):
        variants(ours, ours)


def test_saudi_fish_claims_no_rules_and_leads_to_the_form():
    row = html.unescape(re.search("Saudi Fish.*?</tr>", PAGE.html(), re.DOTALL)[0])
    assert "found none published" in row
    assert f'"name": "{HOUSE_RULES}"' in row
    assert "Play this" not in row


def test_each_mode_keeps_its_place_while_another_is_open():
    page = act(act(PAGE, "variants_mode", name="Authors"), "step", index=2)
    page = act(act(page, "variants_mode", name=HOUSE_RULES), "start_from", value="pairs")
    for name in (WORD_DECKS, OVERVIEW):
        page = PAGE.resume(act(page, "variants_mode", name=name).bookmark())
        assert page.mode == name
    assert page.modes["Authors"].index == 2
    assert page.modes[HOUSE_RULES].rules == Rules.named("pairs")


def test_an_unknown_mode_is_refused_and_a_link_to_one_opens_the_overview():
    with pytest.raises(Refusal, match="no such variant"):
        act(PAGE, "variants_mode", name="Snap")
    assert PAGE.resume(PAGE.bookmark() | {"mode": "Snap"}).mode == OVERVIEW


def test_a_link_to_house_rules_leaves_the_word_list_behind():
    page = act(PAGE, "variants_mode", name=WORD_DECKS)
    page = page.showing(page.current.resume(page.current.bookmark() | {"form": {"words": "zèbre"}}))
    assert "zèbre" in repr(page.bookmark())
    page = act(page, "variants_mode", name=HOUSE_RULES)
    assert "zèbre" in repr(page.bookmark())  # A reload loses nothing.
    link = page.shared()
    assert "zèbre" not in repr(link)
    assert PAGE.resume(link).mode == HOUSE_RULES
