"""The sets and hand-ins that a teacher's browser keeps, as the records in `__init__.py`.

A year of codes takes seconds to decode, so only those of the set on show are.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import NamedTuple, Self

from ...engine import Refusal, saves
from ...render.narration import say
from ..own_lesson.own_lesson import OwnLesson
from ..own_lesson.setting import Setting
from .codes import ALPHABET, GROUP, PREFIX, BadCode, HandIn, decode, is_known_version
from .filing import Fate, Filed, Receipt, row_for
from .pasted import Found, codes_in

SET_FORMAT, RELEASED_FORMAT = "gofish-set", "gofish-hand-ins"
MAX_HAND_INS = 10_000
MAX_IN_SET = 500

_CODE_KEY = re.compile(r"code ([0-9a-f]{1,12}) ([0-9a-f]{1,4}) ")
_CODE_TEXT = re.compile(rf"([0-9]{{1,9}}) {PREFIX}([{ALPHABET}]+)")


class HomeworkSet(NamedTuple):
    """What the list shows of a set. Its lesson is left unread: reading one replays its games."""

    tag: int
    title: str = ""
    setting: Setting | None = None  # none if its link was made with no class
    lesson_key: str = ""  # none if only its codes have come


@dataclass(frozen=True)
class Collection:
    records: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def recalled(cls, stored: Mapping[str, str]) -> Self:
        """Without whatever can't be read."""
        kept = cls({key: text for key, text in stored.items() if _is_readable(key, text)})
        return kept._with_released(stored[""]) if "" in stored else kept

    def _with_released(self, text: str) -> Self:
        with saves.reading("list of hand-ins"):
            saved = saves.check_stamp(saves.loads(text), RELEASED_FORMAT)
            codes = codes_in("\n".join(saved["codes"]))
            lessons = [OwnLesson.from_link(link) for _, link in saved["lessons"]]
        merged, _ = self._filing(codes)
        for own in lessons:
            merged = merged.knowing(own)
        return merged

    # Sets

    @cached_property
    def _set_records(self) -> dict[str, HomeworkSet]:
        keys = sorted(key for key in self.records if key.startswith("set "))
        return {key: _read_set(self.records[key]) for key in keys}

    @cached_property
    def known(self) -> dict[int, HomeworkSet]:
        found = reversed(self._set_records.values())
        return {it.tag: it for it in found if it.lesson_key in self.records}

    @cached_property
    def sets(self) -> list[HomeworkSet]:
        """Those that wait for their lesson, and then the latest first."""
        waiting = [HomeworkSet(tag) for tag in sorted(self._code_keys) if tag not in self.known]
        return waiting + sorted(self.known.values(), key=_latest_first)

    @property
    def classes(self) -> list[str]:
        """The latest to be set anything comes first."""
        return list(dict.fromkeys(it.setting.label for it in self.sets if it.setting))

    def lesson(self, tag: int) -> OwnLesson:
        """As it was set."""
        known = self.known[tag]
        return replace(OwnLesson.from_link(self.records[known.lesson_key]), setting=known.setting)

    def knowing(self, own: OwnLesson) -> Self:
        if own.tag in self.known:
            return self
        # Five classes share one copy of a lesson.
        lesson = replace(own, setting=None)
        key = f"lesson {lesson.content_hash}"
        setting = own.setting and own.setting.to_data()
        listed = saves.stamped(SET_FORMAT, tag=own.tag, title=own.title, set=setting, lesson=key)
        added = {key: lesson.link(), f"set {own.tag:x}": saves.dumps(listed)}
        return type(self)({**self.records, **added})

    def without_set(self, tag: int) -> Self:
        its = {key: it for key, it in self._set_records.items() if it.tag == tag}
        needed = {it.lesson_key for it in self._set_records.values() if it.tag != tag}
        lessons = {it.lesson_key for it in its.values()} - needed
        return self.without([*its, *lessons, *self._code_keys.get(tag, ())])

    # Hand-ins

    @cached_property
    def _code_keys(self) -> dict[int, list[str]]:
        keys: dict[int, list[str]] = {}
        for key in self.records:
            if key.startswith("code "):
                keys.setdefault(int(key.split()[1], 16), []).append(key)
        return keys

    def rows(self, tag: int) -> list[Filed]:
        """In the order that they came."""
        stored = ((_read_code(self.records[key]), key) for key in self._code_keys.get(tag, ()))
        rows: list[Filed] = []
        for (arrival, work), key in sorted(stored, key=lambda it: (it[0][0], it[1])):
            if isinstance(work, BadCode):
                continue
            fate, at = row_for(work, rows)
            if at == len(rows):
                rows.append(Filed(work, arrival, (key,)))
            else:
                latest = work if fate is Fate.LATER else rows[at].work
                rows[at] = rows[at]._replace(work=latest, keys=(*rows[at].keys, key))
        return rows

    def some_names(self, tag: int, most: int) -> list[str]:
        codes = (self.records[key] for key in sorted(self._code_keys[tag])[:most])
        return list(dict.fromkeys(_read_code(it)[1].name for it in codes))

    def count(self, tag: int) -> int:
        """Of a set's rows. Only records of one sitting can share a row."""
        keys = self._code_keys.get(tag, ())
        sittings = {key.split()[2] for key in keys}
        return len(keys) if len(sittings) == len(keys) else len(self.rows(tag))

    @cached_property
    def total(self) -> int:
        return sum(map(self.count, self._code_keys))

    def adding(self, codes: Iterable[Found]) -> tuple[Self, list[Receipt]]:
        added, receipts = self._filing(codes, most_in_set=MAX_IN_SET)
        if added.total > MAX_HAND_INS and added.total > self.total:
            raise Refusal.as_is(say("hand_ins.too_many", most=MAX_HAND_INS))
        return added, receipts

    def _filing(self, codes: Iterable[Found], most_in_set: int = 0) -> tuple[Self, list[Receipt]]:
        records, receipts = dict(self.records), []
        grids: dict[int, list[Filed]] = {}
        for found in codes:
            if isinstance(work := found.what, BadCode):
                receipts.append(Receipt(Fate.UNREADABLE, found))
                continue
            if work.lesson not in grids:
                grids[work.lesson] = self.rows(work.lesson)
            rows = grids[work.lesson]
            fate, at = row_for(work, rows)
            receipts.append(Receipt(fate, found))
            if fate in (Fate.REPEATED, Fate.EARLIER):
                continue
            if fate is Fate.LATER:
                arrival = rows[at].arrival
                for key in rows[at].keys:
                    del records[key]
            elif 0 < most_in_set <= at:
                raise Refusal.as_is(say("hand_ins.too_many_in_set", most=most_in_set))
            else:
                arrival = rows[-1].arrival + 1 if rows else 1
            code = work.code().replace("-", "")
            key = f"code {work.lesson:x} {work.sitting:x} {code[-GROUP:]}"  # its checksum
            records[key] = f"{arrival} {code}"
            rows[at : at + 1] = [Filed(work, arrival, (key,))]
        return type(self)(records), receipts

    def without_names(self) -> Self:
        return self.without(key for keys in self._code_keys.values() for key in keys)

    def without(self, keys: Iterable[str]) -> Self:
        gone = set(keys)
        return type(self)({key: text for key, text in self.records.items() if key not in gone})


def _latest_first(listed: HomeworkSet) -> tuple[int, str, str, int]:
    at, label = (listed.setting.at, listed.setting.label) if listed.setting else (0, "")
    return -at, listed.title, label, listed.tag


def _is_readable(key: str, text: str) -> bool:
    if _CODE_KEY.match(key):
        return bool((parts := _CODE_TEXT.fullmatch(text)) and is_known_version(parts[2]))
    if key.startswith("set "):
        try:
            return bool(_read_set(text))
        except Refusal:
            return False
    return key.startswith("lesson ")


@lru_cache(maxsize=1024)
def _read_set(text: str) -> HomeworkSet:
    with saves.reading("list of hand-ins"):
        saved = saves.check_stamp(saves.loads(text), SET_FORMAT)
        setting = Setting.from_data(saved["set"]) if saved["set"] else None
        return HomeworkSet(int(saved["tag"]), str(saved["title"]), setting, str(saved["lesson"]))


def _read_code(text: str) -> tuple[int, HandIn | BadCode]:
    arrival, code = text.split()
    return int(arrival), decode(code.removeprefix(PREFIX))
