"""One line of a transcript, read for one table's names."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import permutations, product
from typing import NamedTuple

from ...engine import Rules, Unreadable
from ...engine.card_names import plural
from ...engine.following import Drawn, Laid, Said
from ...engine.notation import read_rank
from ...locale.likeness import unaccented
from ...render.narration import listed, shown
from ..shorthand import write_ask
from ..typed import TYPED
from ..typed.table import GAP, NAME, Typed
from .wording import NUMBERING, pattern, words_of


class Clause(NamedTuple):
    kind: str
    found: re.Match[str]
    table: Typed


def _read_rank(word: str) -> str:
    return next((it.words[word] for it in TYPED.values() if word in it.words), "") or read_rank(
        word
    )


def _comes_before(mark: str, name: str, line: str) -> bool:
    return any(words_of(part).endswith(name) for part in line.split(mark)[:-1])


class Reader:
    """The patterns for one table's names."""

    def __init__(self, names: tuple[str, ...], rules: Rules) -> None:
        self.names, self.rules = names, rules
        spelled = [words_of(name).replace(", ", "") for name in names]
        for name, spelling in zip(names, spelled, strict=True):
            if not spelling or spelled.count(spelling) > 1:
                raise Unreadable(
                    "A typed line couldn't tell who “{name}” is. Change that name.", name=name
                )
        # Accents may be left out, unless they are all that tells two players apart.
        bare = [unaccented(spelling) for spelling in spelled]
        # Whoever is called "You" in one language answers to that in all of them.
        yours = [
            f"{word} " for it in TYPED.values() for word in (*it.you, *map(unaccented, it.you))
        ]
        usual = [f"{it.you[0]} " for it in TYPED.values()]
        self.seats = {word: at for at, it in enumerate(spelled) if it in usual for word in yours}
        self.seats |= {word: seat for seat, word in enumerate(bare) if bare.count(word) == 1}
        self.seats |= {word: seat for seat, word in enumerate(spelled)}
        self.you = self.seats.get(usual[0])
        name = "|".join(
            f" {GAP}".join(map(re.escape, spelling.split())) + " "
            for spelling in sorted(self.seats, key=len, reverse=True)
        )
        self.start = re.compile(f"{NUMBERING}(?=(?:{name}))|{GAP}(?:\\d+ , (?=\\w))?")
        self.name = re.compile(f"{NUMBERING}(?:{name})")
        self.any_name = re.compile(f"(?<![^ ])(?:{name})")
        self._name = name
        self.written = self._written()

    def _compiled(self, written: str) -> re.Pattern[str]:
        return pattern(written, self._name)

    @cached_property
    def askings(self) -> list[re.Pattern[str]]:
        return [self._compiled(NUMBERING + it) for table in TYPED.values() for it in table.asks]

    @cached_property
    def clauses(self) -> list[tuple[str, re.Pattern[str], Typed]]:
        subject = f"(?:(?P<who>{NAME}){GAP})?(?P<you>(?={{}}))?"
        return [
            (kind, self._compiled(f"{subject.format(table.you_do)}(?:{it})"), table)
            for table in TYPED.values()
            for kind, it in table.clauses.items()
        ]

    def _in_any_language(self, part: Callable[[Typed], str]) -> re.Pattern[str]:
        either = "|".join(re.sub(r"\?P<\w+>", "?:", part(table)) for table in TYPED.values())
        return self._compiled(rf"\b(?:{either})")

    def _written(self) -> dict[str, Said | Drawn | Laid]:
        """Every line that a button writes. These mean one thing, whatever words a name holds."""
        lines: dict[str, Said | Drawn | Laid] = {}
        for meaning, table in product(self._meanings(), TYPED.values()):
            if isinstance(meaning, Said):
                line = table.ask(meaning, self.names)
            else:
                line = table.told(meaning, self.names)
            if lines.setdefault(line, meaning) != meaning:
                raise Unreadable(
                    "“{line}” could mean two things. Change one of those names.", line=line
                )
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
        for found in filter(None, (it.match(words) for it in self.askings)):
            parts = found.groupdict()
            if "bare" in parts and not re.search("[?\uff1f]", line):
                continue  # "Bo: Ann, two" is an answer
            if "you" in parts:
                if self.you is None:
                    continue
                asker, target = (
                    self._seat(found[it]) if it in parts else self.you for it in ("asker", "target")
                )
            elif "target" not in parts:
                asker = self._seat(found["asker"])
                speaks = bool(found["says"]) or _comes_before(":", found["asker"], line)
                target = self._only_other(asker, found, speaks)
            elif found.end("target") > found.end("rank") and self._answers(found, line):
                continue
            elif "asker" in parts:
                asker, target = self._seat(found["asker"]), self._seat(found["target"])
            elif found.end("target") > found.end("rank") or _comes_before(
                ",", found["target"], line
            ):
                target = self._seat(found["target"])
                asker = self._only_other(target, found, True)
            else:
                continue
            return self.more(Said(asker, target, self._rank(found)), words[found.end() :])
        return None

    def _answers(self, found: re.Match[str], line: str) -> bool:
        """A name after the question mark is of whoever answers, not of whoever was asked."""
        question, mark, _ = line.partition("?")
        return bool(mark) and len(words_of(question)) < found.end("target")

    def _only_other(self, named: int, found: re.Match[str], is_clear: bool) -> int:
        """When only one player is named: "Ann: any 7s?", but not "Bo, any 7s?"."""
        if len(self.names) == 2 and is_clear:
            return 1 - named
        player, other = map(shown, self.names[:2])
        raise Unreadable(
            "Who asks whom? Name both, like “{player}: {other}, do you have any {wanted}?”",
            player=player,
            other=other,
            wanted=plural(self._rank(found)),
        )

    def more(self, said: Said, words: str, line: str = "") -> Said:
        """The move, with the answer, draws and books that these words add to it."""
        if isinstance(written := self.written.get(line.strip()), Drawn | Laid):
            return said.and_then(written)
        if line and (self._is_asking(words) or not self._clauses(words)):
            raise self.puzzled(line)
        speaker = None
        for kind, found, table in self._parsed(words):
            who = self._subject(found, speaker)
            speaker = who if kind == "filler" else None
            player = said.asker if who is None else who
            if kind in ("fish", "count"):
                said = self._answered(said, found, who, table)
            elif kind in ("lucky", "draws"):
                drawn = Drawn(player, self._rank(found) if found["rank"] else said.wanted)
                # The narration tells of a lucky card as it is drawn, and again as it is shown.
                if kind == "draws" or drawn not in said.then:
                    said = said.and_then(drawn)
            elif kind == "book":
                said = said.and_then(Laid(player, self._book(said, found)))
        return said

    def _subject(self, found: re.Match[str], speaker: int | None) -> int | None:
        if name := found["who"] or found.groupdict().get("by"):
            return self._seat(name)
        return speaker if found["you"] is None or self.you is None else self.you

    def opening(self, line: str) -> list[Drawn | Laid] | None:
        """Books and draws before the first ask. None, unless the line is all about the deal."""
        if isinstance(written := self.written.get(line.strip()), Drawn | Laid):
            return [written]
        words, who = self.unnumbered(words_of(line)), None
        if self._dealt.fullmatch(words):
            return []
        news: list[Drawn | Laid] = []
        try:
            clauses = list(self._parsed(words))
        except Unreadable:
            return None
        for kind, found, _ in clauses:
            who = self._subject(found, who)
            if kind in ("book", "draws") and who is not None and found["rank"]:
                news.append((Laid if kind == "book" else Drawn)(who, self._rank(found)))
            elif kind not in ("filler", "aside", "unlucky"):
                return None
        return news if news or any(it.kind == "aside" for it in clauses) else None

    @cached_property
    def _dealt(self) -> re.Pattern[str]:
        return self._in_any_language(lambda it: f"(?:{NAME}{GAP})?{it.dealt}{GAP}")

    def unnumbered(self, words: str) -> str:
        found = self.start.match(words)
        return words[found.end() :] if found else words

    def looks_like_play(self, words: str) -> bool:
        """A first line that does is a slip, not a title."""
        unnamed, named = self.any_name.subn("", words)
        either = self._in_any_language
        # A number in a date is no rank.
        counting = either(lambda it: rf"{it.no_rank}|\d+ , \d+ , \d+ ")
        rest = counting.sub("", self.unnumbered(unnamed))
        ranked = named and either(lambda it: f"{it.rank}[cdhs♣♦♥♠]? ").search(rest)
        fished = either(lambda it: f"{it.rank} {GAP}(?:{it.clauses['fish']}){GAP}$").search(words)
        playing = either(lambda it: f"{it.asking}|{it.news}").search(unnamed)
        return bool(ranked or (fished and self.name.match(words)) or playing)

    def _is_asking(self, words: str) -> bool:
        answer, asking = self._asking
        return bool(asking.search(answer.sub("", self.any_name.sub("", words))))

    @cached_property
    def _asking(self) -> tuple[re.Pattern[str], re.Pattern[str]]:
        either = self._in_any_language
        answer = either(lambda it: "{fish}|{lucky}".format_map(it.clauses))
        return answer, either(lambda it: it.asking)

    def puzzled(self, line: str) -> Unreadable:
        words = words_of(line)
        loose = (self._compiled(NUMBERING + it) for of in TYPED.values() for it in of.loose_asks)
        if parts := next(filter(None, (it.match(words) for it in loose)), None):
            for name in (parts["asker"].strip(", "), parts["target"].strip(", ")):
                if not self.name.fullmatch(f"{name} "):
                    players = listed([*map(shown, self.names)])
                    return Unreadable(
                        "Who is “{name}”? The players are {players}.", name=name, players=players
                    )
            try:
                _read_rank(parts["rank"])
            except Unreadable as no_rank:
                return no_rank
        example = write_ask(Said(0, 1, self.rules.ranks[-1], 0), self.names)
        return Unreadable(
            "“{line}” isn't clear. Write it like “{example}”, or start a note with #.",
            line=line.strip(),
            example=example,
        )

    def _parsed(self, words: str) -> Iterator[Clause]:
        """The language may change only at punctuation, so no phrase is read as half of each."""
        at, tables = 0, list(TYPED.values())
        while at < len(words):
            if not (clauses := self._clauses(words, at, tables)):
                raise Unreadable(
                    "“{words}” isn't clear. After an ask, write “go fish”, “gives 2”, “lucky”, "
                    "“draws a King” or “books 7s”.",
                    words=words[at:].replace(" ,", ",").strip(", "),
                )
            yield clauses[0]
            at = clauses[0].found.end()
            free = words.endswith(", ", 0, at)
            tables = list(TYPED.values()) if free else [it.table for it in clauses]

    def _clauses(self, words: str, at: int = 0, tables: Sequence[Typed] = ()) -> list[Clause]:
        """The longest that start here, so that "Miss Lee books 7s" is no miss."""
        matches = [
            Clause(kind, found, table)
            for kind, it, table in self.clauses
            if (not tables or table in tables) and (found := it.match(words, at))
        ]
        end = max((it.found.end() for it in matches), default=0)
        return [it for it in matches if it.found.end() == end]

    def _answered(self, said: Said, found: re.Match[str], who: int | None, table: Typed) -> Said:
        parts = found.groupdict()
        count = parts.get("count", "0")
        given = table.counts[count] if count in table.counts else int(count)
        if parts.get("rank") and self._rank(found) != said.wanted:
            raise Unreadable(
                "The ask is for {wanted}, but the answer isn't.", wanted=plural(said.wanted)
            )
        expected = said.asker if parts.get("gets") else said.target
        receiver = parts.get("to") or parts.get("to_first")
        astray = receiver and self._seat(receiver) != said.asker
        if astray or (who not in (None, expected) and not parts.get("either")):
            name = shown(self.names[said.target])
            raise Unreadable("It is {name} who answers this ask.", name=name)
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
        raise Unreadable(
            "A book of what? Write it like “books {wanted}”.", wanted=plural(said.wanted)
        )

    def _seat(self, words: str) -> int:
        return self.seats[words.replace(", ", "")]

    def _rank(self, found: re.Match[str]) -> str:
        rank = _read_rank(found["rank"])
        if rank not in self.rules.ranks:
            raise Unreadable("This deck has no {wanted}.", wanted=plural(rank))
        return rank
