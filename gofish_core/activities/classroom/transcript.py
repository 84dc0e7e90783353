"""What was said at a real table, as people type it: "Ann asks Bo for 7s: go fish"."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ...engine import Rules, Unreadable
from ...engine.cards import plural
from ...engine.following import Drawn, Laid, Said
from ...engine.notation import plain, read_rank
from ...render.narration import listed, one

MAX_LINES = 500
MAX_LINE = 200
EXAMPLE = "{0} asks {1} for {2}: go fish"

# The patterns work on `_words(line)`, where every word, and every run of punctuation (as a
# comma), is followed by one space.
_GAP = "(?:, )?"
_NUMBERING = r"(?:, )?(?:(?:move |turn )?\d+ (?:, )?)?"
_COUNTS = {"a": 1, "an": 1, "no": 0, "none": 0, "one": 1, "two": 2, "three": 3, "four": 4}
_RANK = (
    r"(?:(?:10|[1-9atjqk]|ace|one|two|deuce|three|four|five|six|seven|eight|nine|ten|jack|knave"
    r"|queen|king)(?:e?s)?)"
)
_SOME = "(?:(?:a|an|any|some|the|all|his|her|their) )*"
_CLAUSES = {
    "fish": "(?:(?:says|said) (?:, )?)?(?:go (?:, )?fish|gofish|goes fishing|fish|nope|miss) ",
    "unlucky": "(?:not lucky|no luck|unlucky) ",
    "lucky": "(?:(?:is|was|gets|got|a) )?lucky (?:draw )?",
    "draws": f"(?:draws|drew) {_GAP}{_SOME}(?P<rank>{_RANK}) ",
    "book": (
        "(?:(?:(?:lays|laid|puts|put) down|makes|made) (?:a )?(?:(?:book|set|pair) )?"
        f"|(?:a )?(?:books|booked|book|set|pair) )(?:of )?(?:{_GAP}{_SOME}(?P<rank>{_RANK}) )?"
    ),
    "count": (
        "(?:(?:(?P<gets>gets|got)|gives|gave|(?:hands|handed)(?: over)?|has|had|says|said) "
        f"(?:her |him |them )?{_GAP})?(?P<count>\\d|{'|'.join(_COUNTS)}) "
        f"(?:cards? |(?P<rank>{_RANK}) )?"
    ),
    "filler": "(?:,|and|then|yes|he|she|they|goes again) ",
}
_ASKING = re.compile(rf"\b(?:ask|asks|asked|for {_SOME}{_RANK}) ")
_NEWS = re.compile(r"\b(?:books|booked|draws|drew|gives|gave|lucky) ")


class Problem(NamedTuple):
    line: int  # from 1, as an editor counts
    text: str


class Transcript(NamedTuple):
    """Everything up to the first line that can't be read."""

    opening: tuple[Drawn | Laid, ...]  # what followed the deal
    moves: tuple[Said, ...]
    lines: tuple[int, ...]  # where each move starts
    problem: Problem | None = None
    title: str = ""


def read_ask(line: str, names: Sequence[str], rules: Rules) -> Said:
    """One ask, with or without its answer. Raises `Unreadable`, naming the cause."""
    reader = _reader(tuple(names), rules)
    if said := reader.ask(_words(line)):
        return said
    raise reader.puzzled(line)


def read_transcript(text: str, names: Sequence[str], rules: Rules) -> Transcript:
    reader = _reader(tuple(names), rules)
    opening: list[Drawn | Laid] = []
    moves: list[Said] = []
    starts: list[int] = []
    problem, title, begun = None, "", False
    for number, line in enumerate(text.splitlines(), 1):
        try:
            if number > MAX_LINES and line.strip():
                raise Unreadable(f"A transcript can have {MAX_LINES} lines at most.")
            words = _words(line)
            if line.lstrip().startswith("#") or re.fullmatch(_NUMBERING, words):
                continue
            if said := reader.ask(words):
                if moves and moves[-1].given is None:
                    break
                moves.append(said)
                starts.append(number)
            elif moves:
                moves[-1] = reader.more(moves[-1], reader.unnumbered(words), line)
            elif news := reader.opening(words):
                opening += news
            elif begun or reader.looks_like_play(words):
                raise reader.puzzled(line)
            else:
                title = line.strip()
            begun = True
        except Unreadable as error:
            problem = Problem(number, str(error))
            break
    if moves and moves[-1].given is None:
        moves.pop()
        unanswered = Problem(starts.pop(), "What was the answer? Add “go fish” or “gives 2”.")
        problem = problem or unanswered
    return Transcript(tuple(opening), tuple(moves), tuple(starts), problem, title)


def write_ask(said: Said, names: Sequence[str]) -> str:
    """The line that `read_ask` reads back."""
    line = f"{names[said.asker]} asks {names[said.target]} for {plural(said.wanted)}"
    if said.given is None:
        return line
    answer = f"gives {said.given}" if said.given else "go fish"
    return ", ".join([f"{line}: {answer}", *(write_news(news, names, said) for news in said.then)])


def write_news(news: Drawn | Laid, names: Sequence[str], after: Said | None = None) -> str:
    if isinstance(news, Laid):
        return f"{names[news.player]} books {plural(news.book)}"
    if after and not after.given and news == Drawn(after.asker, after.wanted):
        return "lucky"
    return f"{names[news.player]} draws {one(news.rank)}"


def check_names(names: Sequence[str], rules: Rules) -> None:
    """Raises `Unreadable` unless a typed line could tell these players apart."""
    _reader(tuple(names), rules)


def _words(line: str) -> str:
    if len(line.strip()) > MAX_LINE:
        raise Unreadable(f"A line can have {MAX_LINE} characters at most.")
    text = re.sub("['’\u2018`]", "", plain(line.strip()))
    marked = "".join(" , " if _is_punctuation(letter) else letter for letter in text)
    return re.sub("(?:, )+", ", ", "".join(f"{word} " for word in marked.split()))


def _is_punctuation(letter: str) -> bool:
    return unicodedata.category(letter).startswith(("P", "Sm"))


def _unaccented(words: str) -> str:
    letters = unicodedata.normalize("NFD", words)
    return unicodedata.normalize("NFC", "".join(c for c in letters if not unicodedata.combining(c)))


class _Reader:
    """The patterns for one table's names."""

    def __init__(self, names: tuple[str, ...], rules: Rules) -> None:
        self.names, self.rules = names, rules
        spelled = [_words(name).replace(", ", "") for name in names]
        for name, spelling in zip(names, spelled, strict=True):
            if not spelling or spelled.count(spelling) > 1:
                raise Unreadable(f"A typed line couldn't tell who “{name}” is. Change that name.")
        # Accents may be left out, unless they are all that tells two players apart.
        bare = [_unaccented(spelling) for spelling in spelled]
        self.seats = {word: seat for seat, word in enumerate(bare) if bare.count(word) == 1}
        self.seats |= {word: seat for seat, word in enumerate(spelled)}
        name = "|".join(
            f" {_GAP}".join(map(re.escape, spelling.split())) + " "
            for spelling in sorted(self.seats, key=len, reverse=True)
        )
        self.start = re.compile(f"{_NUMBERING}(?=(?:{name}))|{_GAP}(?:\\d+ , (?=\\w))?")
        self.name = re.compile(f"{_NUMBERING}(?:{name})")
        self.asking = re.compile(
            f"{_NUMBERING}(?P<asker>{name}){_GAP}(?:asks|asked|ask) {_GAP}(?P<target>{name})"
            f"{_GAP}(?:for {_GAP})?{_SOME}(?P<rank>{_RANK}) "
        )
        self.clauses = [
            (kind, re.compile(f"(?:(?P<who>{name}){_GAP})?{pattern}"))
            for kind, pattern in _CLAUSES.items()
        ]

    def ask(self, words: str) -> Said | None:
        if not (found := self.asking.match(words)):
            return None
        said = Said(self._seat(found["asker"]), self._seat(found["target"]), self._rank(found))
        return self.more(said, words[found.end() :])

    def more(self, said: Said, words: str, line: str = "") -> Said:
        """The move, with the answer, draws and books that these words add to it."""
        if line and (_ASKING.search(words) or not self._clause(words)):
            raise self.puzzled(line)
        while words:
            if not (clause := self._clause(words)):
                raise Unreadable(
                    f"“{words.replace(' ,', ',').strip(', ')}” isn't clear. After an ask, write "
                    "“go fish”, “gives 2”, “lucky”, “draws a King” or “books 7s”."
                )
            kind, found = clause
            words = words[found.end() :]
            who = self._seat(found["who"]) if found["who"] else None
            player = said.asker if who is None else who
            if kind in ("fish", "count"):
                said = self._answered(said, found, who)
            elif kind in ("lucky", "draws"):
                rank = said.wanted if kind == "lucky" else self._rank(found)
                said = said.and_then(Drawn(player, rank))
            elif kind == "book":
                said = said.and_then(Laid(player, self._book(said, found)))
        return said

    def opening(self, words: str) -> list[Drawn | Laid]:
        """Books and draws before the first ask. Nothing, unless the line is all about those."""
        words, who = self.unnumbered(words), None
        news: list[Drawn | Laid] = []
        while words:
            if not (clause := self._clause(words)):
                return []
            kind, found = clause
            words, who = words[found.end() :], found["who"] or who
            if kind in ("book", "draws") and who and found["rank"]:
                news.append((Laid if kind == "book" else Drawn)(self._seat(who), self._rank(found)))
            elif kind != "filler":
                return []
        return news

    def unnumbered(self, words: str) -> str:
        found = self.start.match(words)
        return words[found.end() :] if found else words

    def looks_like_play(self, words: str) -> bool:
        """A first line that does is a slip, not a title."""
        fished = re.search(rf"\b{_RANK} {_GAP}go fish (?:, )?$", words)
        return bool(
            (fished and self.name.match(words)) or _ASKING.search(words) or _NEWS.search(words)
        )

    def puzzled(self, line: str) -> Unreadable:
        words = _words(line)
        example = EXAMPLE.format(*self.names[:2], plural(self.rules.ranks[-1]))
        shape = f"{_NUMBERING}(.+?) (?:asks|asked|ask) (.+?) for {_SOME}(\\w+) "
        if parts := re.match(shape, words):
            for name in (parts[1], parts[2]):
                if not self.name.fullmatch(f"{name.strip(', ')} "):
                    players = listed(self.names)
                    return Unreadable(f"Who is “{name.strip(', ')}”? The players are {players}.")
            return Unreadable(f"“{parts[3]}” is not a rank. Try A, 2 to 10, J, Q or K.")
        return Unreadable(f"“{line.strip()}” isn't clear. Write it like “{example}”.")

    def _clause(self, words: str) -> tuple[str, re.Match[str]] | None:
        matches = ((kind, pattern.match(words)) for kind, pattern in self.clauses)
        return next(((kind, found) for kind, found in matches if found), None)

    def _answered(self, said: Said, found: re.Match[str], who: int | None) -> Said:
        parts = found.groupdict()
        count = parts.get("count", "0")
        given = _COUNTS[count] if count in _COUNTS else int(count)
        if parts.get("rank") and self._rank(found) != said.wanted:
            raise Unreadable(f"The ask is for {plural(said.wanted)}, but the answer isn't.")
        expected = said.asker if parts.get("gets") or "fishing" in found[0] else said.target
        if who not in (None, expected):
            raise Unreadable(f"It is {self.names[said.target]} who answers this ask.")
        if said.given not in (None, given):
            raise Unreadable("That gives the ask two different answers.")
        return said._replace(given=given)

    def _book(self, said: Said, found: re.Match[str]) -> str:
        if found["rank"]:
            return self._rank(found)
        if said.given:
            return said.wanted
        for news in said.then:
            if isinstance(news, Drawn):
                return news.rank
        raise Unreadable(f"A book of what? Write it like “books {plural(said.wanted)}”.")

    def _seat(self, words: str) -> int:
        return self.seats[words.replace(", ", "")]

    def _rank(self, found: re.Match[str]) -> str:
        rank = read_rank(found["rank"])
        if rank not in self.rules.ranks:
            raise Unreadable(f"This deck has no {plural(rank)}.")
        return rank


_reader = lru_cache(maxsize=16)(_Reader)
