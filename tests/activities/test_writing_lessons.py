"""Steps as a beginner writes them."""

from fractions import Fraction

import pytest
from markupsafe import escape

from gofish_core import Ask, Card, Game, HandedOver, Refusal, Rules, bots
from gofish_core.notebook import (
    CrossOut,
    DealOut,
    Do,
    Experiment,
    Explore,
    Fill,
    Predict,
    Sample,
    SureAsk,
    Trial,
    Trick,
    Watch,
    lesson,
)

GAME = Game.arrange(["7 K", "7 7 2"], ocean="4 ...")
SHORT = Game.arrange(["A K", "K Q"], ocean="J J ...", rules=Rules(ranks="A J Q K"), first=1)
HEARD = SHORT.ask(0, "Q")
TRIAL = Trial({"Memory": bots.memory, "Random": bots.random}, games=10)


def after(step, *actions):
    state = lesson("Mine", step)
    for action in actions:
        state = state.act(action)
    assert state.html()
    return state


def choose(label):
    return {"do": "choose", "label": label}


def asking(step, rank):
    state = after(step, {"do": "pick", "wanted": rank}, {"do": "ask", "target": 1})
    while state.verdict is None:
        state = state.on_next()
    return state.cue()


@pytest.mark.parametrize(
    ("choices", "answer", "right"),
    [
        (["Kings", "7s"], "Kings", {"Kings"}),
        (["Kings", "7s"], " KINGS\u00a0", {"Kings"}),
        (("Kings", "7s", "2s"), ["kings", "7S"], {"Kings", "7s"}),
        ({"Kings", "7s", "2s"}, {"kings", "7s"}, {"Kings", "7s"}),
        ([0, 1, 2], 0, {"0"}),
        (range(3), "2", {"2"}),
        ({1: "No.", 2: "Yes."}, 4 / 2, {"2"}),
        (["1/2", "1/3"], Fraction(1, 3), {"1/3"}),
        (["Yes", "No"], lambda game: game.over, {"No"}),
        (["Yes", "No"], True, {"Yes"}),
        (["a", "A"], "A", {"A"}),
        (["7♠", "7", "♠"], Card("7", "♠"), {"7♠"}),
        (["7", "K", "2"], lambda game: (card.rank for card in game.hands[0]), {"7", "K"}),
    ],
)
def test_an_answer_is_read_as_it_was_meant(choices, answer, right):
    step = Predict("Which?", GAME, choices=choices, answer=answer)
    assert after(step).question.right == right
    for label in map(str, choices):
        cue = after(step, choose(label)).cue()
        assert cue.reply
        assert cue.tone == ("right" if label in right else "wrong")


def test_a_choice_without_a_reply_is_told_the_answer():
    step = Predict("Which?", GAME, choices={"7s": "", "2s": "", "4s": "Never."}, answer="7s")
    assert [after(step, choose(label)).cue().reply for label in step.choices] == [
        "The answer is “7s”.",
        "Not quite. The answer is “7s”.",
        "Never.",
    ]


@pytest.mark.parametrize("asks", [1, 2])
@pytest.mark.parametrize(
    "won",
    [HandedOver, Ask(1, "sevens"), [Ask(1, 7)], lambda game: game.hands[0][2:] and not game.turn],
)
def test_a_task_needs_only_its_goal(won, asks):
    step = Do("Win some cards.", GAME, won=won, asks=asks)
    assert asking(step, "7").reply == "Well done!"
    assert asking(step, "K").reply == "Not quite. Bo has no Kings. “Go fish!”"


def test_marks_need_no_moral():
    step = Fill("What does Bo hold?", HEARD, cells={"bo": "queens"})
    mark, check = {"do": "mark", "index": 0}, choose("Check")
    assert after(step, mark, check).cue().reply == "Well done!"
    assert after(step, mark, mark, check).cue().reply == "Not quite. Here is how it goes."
    assert after(step, {"do": "next"}).cue().reply == "Here is how it goes."
    small = Game.arrange(["A K", "K K"], rules=Rules(ranks="A K"))
    assert after(CrossOut("Which?", small, rank="kings"), check).cue().reply == "Well done!"


def test_dealing_starts_with_the_first_card():
    state = after(
        DealOut("Deal!", GAME), *({"do": "deal_to", "target": at} for at in (0, 1, 0, 1, 1))
    )
    assert state.on_next().cue().reply == "Well done!"


def test_options_may_be_names_in_any_case():
    assert Watch("Look", GAME, Ask(1, "7"), seen_by="Everything", tab="log") == Watch(
        "Look", GAME, [Ask(1, "7")], seen_by="everything", tab="Log"
    )
    assert Watch("Look", GAME, seen_by="bo").seen_by == 1
    assert Do("Ask", GAME, won=HandedOver, guide=Ask(1, "kings")).guide == Ask(1, "K")
    for kind in Trick, Sample:
        step = kind("Look", HEARD, player="Bo", rank="queens")
        assert step == kind("Look", HEARD, player=1, rank="Q")
    tables = {players: Game.deal(players, seed=1) for players in (2, 3)}
    assert after(Explore("Try", tables[2], games=tables), choose("3")).line.game == tables[3]
    assert after(Experiment("Who wins?", trial=TRIAL)).question.choices


def test_directions_are_for_whoever_has_the_buttons():
    text = "Press your luck: which rank is likeliest?"
    state = after(Predict(text, GAME, choices=["7", "K"], answer=7, how="Choose below."))
    assert f"{text} Choose below." in state.html()
    assert state.audience().question.text == text
    assert "Choose below" not in str(state.audience().action())
    assert text in after(Watch(text, GAME)).audience().html


def test_pupils_are_not_prompted_to_ask():
    state = after(Do("Win.", GAME, won=HandedOver))
    assert state.prompt
    assert state.prompt in state.cue().narration
    assert escape(state.prompt) not in state.audience().html


def test_an_experiment_has_no_table_to_picture():
    step = Experiment("Who wins?", trial=TRIAL)
    assert step._repr_mimebundle_() == {"text/plain": "Who wins?"}
    assert after(step).scene() is None


def test_a_task_is_skipped_only_after_a_warning():
    warned = after(Do("Win.", GAME, won=HandedOver), {"do": "next"})
    assert "still yours" in warned.cue().reply
    assert warned.on_next().finished
    assert not warned.on_step(0).on_next().finished


def test_a_step_or_a_puzzle_is_drawn_as_its_learner_first_sees_it():
    step = Watch("Look here.", GAME, Ask(1, "7"))
    drawn = step._repr_mimebundle_()
    assert "Look here." in drawn["image/svg+xml"]
    other = Game.arrange(["7 K", "3 5 9"], ocean="Q ...")
    assert drawn == Watch("Look here.", other)._repr_mimebundle_()
    assert drawn != Watch("Look here.", GAME, seen_by="everything")._repr_mimebundle_()
    heard = Game.arrange(["6 K", "4 J", "6 Q"], ocean="3 10 ...", first=2)
    puzzle = SureAsk("sixes", heard, [Ask(1, "6")])
    assert puzzle.text in puzzle._repr_mimebundle_()["text/plain"]


def test_steps_may_come_in_lists():
    one, two, three = (Watch(text, GAME) for text in "abc")
    assert lesson("Mine", [one, two], three).steps == (one, two, three)


@pytest.mark.parametrize(
    ("write", "cause"),
    [
        (
            lambda: Predict("Which?", GAME, choices=["7s", "2s"], answer="Kings"),
            "“Which.”: the answer “Kings” is not a choice. The choices are “7s” and “2s”.",
        ),
        (lambda: Predict("Which?", GAME, choices=["7s"], answer=["7s", "8s"]), "“8s” is not a"),
        (lambda: Predict("Which?", GAME, choices=["7s"], answer=[]), "answer is empty"),
        (lambda: Predict("Which?", GAME, choices=["Aa", "aA"], answer="aa"), "not a choice"),
        (
            lambda: Predict("Which?", GAME, choices="7s, 2s", answer="7s"),
            "choices should be .* a list",
        ),
        (lambda: Watch(GAME, "Look"), "words first"),
        (lambda: Watch("Look", ["7 K", "7 2"]), "position should be a game"),
        (lambda: Watch("Look", GAME, "Bo 7"), "moves should be a list"),
        (lambda: Watch("Look", GAME, stop="HandedOver"), "no quotes"),
        (lambda: Do("Win", GAME, won="Kings"), "won should be .* an ask"),
        (lambda: Do("Win", GAME, won=True), "won should be .* an ask"),
        (lambda: Do("Win", GAME, won=Ask(1, "Q")), "hold"),
        (lambda: Explore("Try", GAME, games=[GAME]), "games should be a dict"),
        (lambda: Sample("Deal", HEARD, player="Cy", rank="K"), "players are You, Bo"),
        (lambda: Sample("Deal", HEARD, player=1, rank=7), "ranks are A, J, Q, K"),
        (lambda: Fill("Mark", HEARD, cells="K Q"), "cells should be a dict"),
        (lambda: Experiment("Bet", trial=TRIAL, bets=["Yes", "No"]), "three labels"),
        (lambda: lesson("Mine", GAME), "not a Game"),
        (lambda: lesson(Watch("Look", GAME)), "title first"),
    ],
)
def test_a_slip_is_named_at_once(write, cause):
    with pytest.raises(Refusal, match=cause):
        write()
