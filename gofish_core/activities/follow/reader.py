"""One line of a transcript, read for one table's names."""

import re
from collections.abc import Iterator
from itertools import permutations, product

from ...engine import Rules, Unreadable
from ...engine.card_names import plural
from ...engine.following import Drawn, Laid, Said
from ...engine.notation import read_rank
from ...render.narration import listed
from ..shorthand import write_ask, write_news
from . import wording
from .wording import ASKS, GAP, NUMBERING, POLITE, RANK, REQUEST, SAYS, SOME, words_of

EXAMPLE = "{0} asks {1} for {2}: go fish"


class Reader:
    """The patterns for one table's names."""

    def __init__(self, names: tuple[str, ...], rules: Rules) -> None:
        self.names, self.rules = names, rules
        spelled = [words_of(name).replace(", ", "") for name in names]
        for name, spelling in zip(names, spelled, strict=True):
            if not spelling or spelled.count(spelling) > 1:
                raise Unreadable(f"A typed line couldn't tell who “{name}” is. Change that name.")
        # Accents may be left out, unless they are all that tells two players apart.
        bare = [wording.unaccented(spelling) for spelling in spelled]
        self.seats = {word: seat for seat, word in enumerate(bare) if bare.count(word) == 1}
        self.seats |= {word: seat for seat, word in enumerate(spelled)}
        name = "|".join(
            f" {GAP}".join(map(re.escape, spelling.split())) + " "
            for spelling in sorted(self.seats, key=len, reverse=True)
        )
        self.start = re.compile(f"{NUMBERING}(?=(?:{name}))|{GAP}(?:\\d+ , (?=\\w))?")
        self.name = re.compile(f"{NUMBERING}(?:{name})")
        self.any_name = re.compile(f"(?<![^ ])(?:{name})")
        asker, target = f"{NUMBERING}(?P<asker>{name}){GAP}", f"(?P<target>{name}){GAP}"
        wanted = f"{SOME}(?P<rank>{RANK}) "
        speaker = f"{asker}(?P<says>(?:{SAYS}|{ASKS}){GAP})?"
        request = f"{POLITE}{REQUEST}{wanted}"
        self.askings = [
            re.compile(pattern)
            for pattern in (
                f"{asker}{ASKS}{GAP}{target}(?:for {GAP})?{wanted}",
                f"{asker}{ASKS}for {wanted}from {target}",
                f"{speaker}(?:to )?{POLITE}{target}{request}",
                f"{speaker}{request}{GAP}{POLITE}{target}",
                f"{speaker}(?:to )?{POLITE}{target}(?P<bare>got )?{wanted}",
                f"{speaker}{request}",
            )
        ]
        self.written = self._written()
        self.clauses = [
            (kind, re.compile(f"(?:(?P<who>{name}){GAP})?(?:{pattern})"))
            for kind, pattern in wording.CLAUSES.items()
        ]

    def _written(self) -> dict[str, Said | Drawn | Laid]:
        """Every line that a button writes. These mean one thing, whatever words a name holds."""
        lines: dict[str, Said | Drawn | Laid] = {}
        for meaning in self._meanings():
            if isinstance(meaning, Said):
                line = write_ask(meaning, self.names)
            else:
                line = write_news(meaning, self.names)
            if lines.setdefault(line, meaning) != meaning:
                raise Unreadable(f"“{line}” could mean two things. Change one of those names.")
        return lines

    def _meanings(self) -> Iterator[Said | Drawn | Laid]:
        seats, ranks = range(len(self.names)), self.rules.ranks
        for (asker, target), rank in product(permutations(seats, 2), ranks):
            yield Said(asker, target, rank, 0, (Drawn(asker, rank),))
            for given in (None, *range(self.rules.book_size)):
                yield Said(asker, target, rank, given)
        for seat, rank in product(seats, ranks):
            yield from (Drawn(seat, rank), Laid(seat, rank))

    def ask(self, line: str) -> Said | None:
        if written := self.written.get(line.strip()):
            return written if isinstance(written, Said) else None
        words = words_of(line)
        for found in filter(None, (pattern.match(words) for pattern in self.askings)):
            parts, asker = found.groupdict(), self._seat(found["asker"])
            rest = words[found.end() :]
            if "bare" in parts and not re.search("[?\uff1f]", line):
                continue  # "Bo: Ann, two" is an answer
            if "target" not in parts:
                target = self._only_other(asker, found, line)
            elif found.end("target") > found.end("rank") and self._answers(found, line):
                continue
            else:
                target = self._seat(found["target"])
            return self.more(Said(asker, target, self._rank(found)), rest)
        return None

    def _answers(self, found: re.Match[str], line: str) -> bool:
        """A name after the question mark is of whoever answers, not of whoever was asked."""
        question, mark, _ = line.partition("?")
        return bool(mark) and len(words_of(question)) < found.end("target")

    def _only_other(self, asker: int, found: re.Match[str], line: str) -> int:
        """Who is asked, when only one player is named: "Ann: any 7s?", but not "Bo, any 7s?"."""
        speaks = any(words_of(part).endswith(found["asker"]) for part in line.split(":")[:-1])
        if len(self.names) == 2 and (speaks or found["says"]):
            return 1 - asker
        raise Unreadable(
            f"Who asks whom? Name both, like “{self.names[0]}: {self.names[1]}, do you have any "
            f"{plural(self._rank(found))}?”"
        )

    def more(self, said: Said, words: str, line: str = "") -> Said:
        """The move, with the answer, draws and books that these words add to it."""
        if isinstance(written := self.written.get(line.strip()), Drawn | Laid):
            return said.and_then(written)
        unnamed = re.sub(wording.CLAUSES["fish"], "", self.any_name.sub("", words))
        if line and (wording.ASKING.search(unnamed) or not self._clause(words)):
            raise self.puzzled(line)
        speaker = None
        while words:
            if not (clause := self._clause(words)):
                raise Unreadable(
                    f"“{words.replace(' ,', ',').strip(', ')}” isn't clear. After an ask, write "
                    "“go fish”, “gives 2”, “lucky”, “draws a King” or “books 7s”."
                )
            kind, found = clause
            words = words[found.end() :]
            who = self._seat(found["who"]) if found["who"] else speaker
            speaker = who if kind == "filler" else None
            player = said.asker if who is None else who
            if kind in ("fish", "count"):
                said = self._answered(said, found, who)
            elif kind in ("lucky", "draws"):
                rank = said.wanted if kind == "lucky" else self._rank(found)
                said = said.and_then(Drawn(player, rank))
            elif kind == "book":
                said = said.and_then(Laid(player, self._book(said, found)))
        return said

    def opening(self, line: str) -> list[Drawn | Laid]:
        """Books and draws before the first ask. Nothing, unless the line is all about those."""
        if isinstance(written := self.written.get(line.strip()), Drawn | Laid):
            return [written]
        words, who = self.unnumbered(words_of(line)), None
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
        unnamed, named = self.any_name.subn("", words)
        rank = rf"\b{RANK}[cdhs♣♦♥♠]? "
        ranked = re.search(rank, wording.NO_RANK.sub("", self.unnumbered(unnamed)))
        fished = self.name.match(words) and re.search(rf"\b{RANK} {GAP}go fish {GAP}$", words)
        playing = wording.ASKING.search(unnamed) or wording.NEWS.search(unnamed)
        return bool((named and ranked) or fished or playing)

    def puzzled(self, line: str) -> Unreadable:
        words = words_of(line)
        example = EXAMPLE.format(*self.names[:2], plural(self.rules.ranks[-1]))
        told = re.match(f"{NUMBERING}(.+?) {ASKS}(.+?) for {SOME}(\\w+) ", words)
        spoken = re.match(f"{NUMBERING}(.+?) , {POLITE}(.+?) , {REQUEST}{SOME}(\\w+) ", words)
        if parts := told or spoken:
            for name in (parts[1].strip(", "), parts[2].strip(", ")):
                if not self.name.fullmatch(f"{name} "):
                    return Unreadable(f"Who is “{name}”? The players are {listed(self.names)}.")
            return Unreadable(f"“{parts[3]}” is not a rank. Try A, 2 to 10, J, Q or K.")
        return Unreadable(
            f"“{line.strip()}” isn't clear. Write it like “{example}”, or start a note with #."
        )

    def _clause(self, words: str) -> tuple[str, re.Match[str]] | None:
        """The longest that starts these words, so that "Miss Lee books 7s" is no miss."""
        matches = [(kind, it) for kind, pattern in self.clauses if (it := pattern.match(words))]
        return max(matches, key=lambda match: match[1].end(), default=None)

    def _answered(self, said: Said, found: re.Match[str], who: int | None) -> Said:
        parts = found.groupdict()
        count = parts.get("count", "0")
        given = wording.COUNTS[count] if count in wording.COUNTS else int(count)
        if parts.get("rank") and self._rank(found) != said.wanted:
            raise Unreadable(f"The ask is for {plural(said.wanted)}, but the answer isn't.")
        expected = said.asker if parts.get("gets") or "goes fishing" in found[0] else said.target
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
