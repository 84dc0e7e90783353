"""A learner who gets every step of a lesson right."""

from gofish_core.activities.lessons.staged import CHECK, Marking
from gofish_core.engine.events import Dealt
from gofish_core.engine.moves import Claim, Pass
from gofish_core.notebook import Choose, DealOut, Do, Explore, Predict, Sample, Trick
from gofish_core.render.families import family_of
from tests.browser import driving


def taps(marks):
    """The taps that turn a blank stage into these marks."""
    return [{"do": "mark", "index": at} for at, mark in enumerate(marks) for _ in range(mark)]


def actions_for(view, move):
    """The taps that make a move, for the player with this view."""
    rules = view.rules
    if isinstance(move, Pass):
        return [{"do": "pass_to", "target": move.target}]
    if isinstance(move, Claim):
        actions = [{"do": "claim_set", "book": ""}] if view.legal_asks() else []
        actions.append({"do": "claim_set", "book": move.book})
        for index, card in enumerate(rules.pack.groups[move.book]):
            # Each tap on a card names the next teammate. One's own cards start out named.
            at = view.team.index(view.seat) if card in view.hand else -1
            while at < 0 or view.team[at] != move.holders[index]:
                at = (at + 1) % len(view.team)
                actions.append({"do": "holder", "index": index, "target": view.team[at]})
        return [*actions, {"do": "claim"}]
    actions = [{"do": "pick", "wanted": move.wanted}, {"do": "ask", "target": move.target}]
    if len(view.hand_sizes) == 2:
        actions = [{"do": "ask_for", "wanted": move.wanted}]
    if rules.exact:
        held = family_of(rules).hand_key(rules.asking.cards[move.wanted])
        return [{"do": "hold", "cards": held}, *actions]
    if rules.cards == "tens":
        return [{"do": "hold", "cards": rules.pack.partner(move.wanted)}, *actions]
    return actions


def solution(lesson):
    """Each action of a learner who gets everything right, with the lesson after it."""
    while not lesson.finished:
        step, line = lesson.step, lesson.line
        actions = [{"do": "next"}]
        if isinstance(step, Predict | Choose) and lesson.choice is None:
            actions = [{"do": "choose", "label": min(step.right)}]
        elif isinstance(step, Explore) and lesson.choice is None:
            actions = [{"do": "choose", "label": list(step.games)[-2]}]
        elif isinstance(step, Marking) and lesson.unanswered:
            actions = [*taps(step.solution), {"do": "choose", "label": CHECK}]
        elif isinstance(step, Trick | Sample) and step.has_task(lesson):
            actions = [{"do": "choose", "label": lesson.cue().choices[0].label}]
        elif isinstance(step, DealOut) and line.shown < step.last:
            if isinstance(event := line.game.events[line.shown], Dealt):
                actions = [{"do": "deal_to", "target": event.player}]
        elif isinstance(step, Do) and lesson.may_ask:
            move = step.win_from(line.game).moves[len(line.game.moves)]
            actions = actions_for(lesson.chooser, move)
        for action in actions:
            lesson = lesson.act(action)
            yield action, lesson


def control_for(page, action):
    match action:
        case {"label": label}:
            return page.locator(".gf-choice").and_(page.get_by_text(label, exact=True))
        case {"do": "holder", "index": index}:
            return page.locator(".gf-holder").nth(index)
        case {"do": "claim"}:
            return driving.button(page, "Claim")
        case {"book": book}:
            return driving.button(page, book or "Claim a set")
        case {"cards": cards}:
            return driving.card(page, cards)
        case {"index": index}:
            return page.locator(f'[data-mark="{index}"]')
        case {"wanted": rank}:
            wish = page.locator(f'[data-wanted="{rank}"]')
            return wish if wish.count() else driving.card(page, rank)
        case {"target": seat}:
            return driving.player(page, seat)
    return page.locator(".gf-steps").get_by_text("Next")
