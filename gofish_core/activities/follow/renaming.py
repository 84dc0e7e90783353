"""A transcript under its players' new names, and otherwise as it was typed."""

from collections.abc import Mapping, Sequence

from ...engine import Rules, Unreadable
from ...engine.following import Said
from ...locale.likeness import unaccented
from ..shorthand import write_news
from .transcript import Transcript, notes, read_transcript, rewritten
from .wording import MAX_LINE, word_spans, words_of

Names = Sequence[str]


def renamed(text: str, old: Names, new: Names, rules: Rules) -> str:
    """`text` was written for the players `old`, who are now listed as `new`."""
    names = _successors(old, new)
    if names == list(old):
        return text
    # A new name that is there already stays whole, even if it begins with an old one.
    spellings = _spellings(new, new) | _spellings(old, names)
    typed = text.split("\n")
    lines = [_swapped(line, spellings, set(names) - set(old)) for line in typed]
    before = read_transcript(text, old, rules)
    try:
        _mend(lines, typed, before, names, rules)
    except Unreadable:  # A line couldn't tell a new name from that of a player who has gone.
        return text
    return "\n".join(lines)


def _successors(old: Names, new: Names) -> list[str]:
    """Each old player's name now. Whoever only moved in the list, or left it, keeps theirs."""
    gone, come = [it for it in old if it not in new], [it for it in new if it not in old]
    if len(gone) == len(come):
        heirs = dict(zip(gone, come, strict=True))
    else:
        heirs = {a: b for a, b in zip(old, new, strict=False) if a in gone and b in come}
    return [heirs.get(name, name) for name in old]


def _spelling(words: str) -> str:
    return words_of(words).replace(", ", "")


def _spellings(names: Names, meant: Names) -> dict[str, str]:
    exact = dict(zip(map(_spelling, names), meant, strict=True))
    return {unaccented(spelling): name for spelling, name in exact.items()} | exact


def _swapped(line: str, spellings: Mapping[str, str], changed: set[str]) -> str:
    if len(line) > MAX_LINE:
        return line
    spans, longest = word_spans(line), max(spelling.count(" ") for spelling in spellings)
    swapped, done = "", 0
    for at, (start, _) in enumerate(spans):
        for _, end in reversed(spans[at : at + longest] if start >= done else []):
            if name := spellings.get(_spelling(line[start:end])):
                swapped += line[done:start] + name if name in changed else line[done:end]
                done = end
                break
    return swapped + line[done:]


def _mend(lines: list[str], typed: Names, before: Transcript, names: Names, rules: Rules) -> None:
    """Write afresh any move whose sense has changed, as when Jack had drawn a Jack."""
    told: list[Said | None] = [None, *before.moves]
    for said, part in reversed(list(zip(told, before.parts(len(lines)), strict=True))):
        now = read_transcript("\n".join(lines[part]), names, rules)
        meant = ((), (said,)) if said else (before.opening, ())
        if not now.problem and (now.opening, now.moves) == meant:
            continue
        if said:
            lines[part] = rewritten(typed[part], said, names)
        else:
            title = [f"# {before.title}"] * bool(before.title)
            news = (write_news(it, names) for it in before.opening)
            lines[part] = [*title, *news, *notes(typed[part])]
