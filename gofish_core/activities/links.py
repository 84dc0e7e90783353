"""A bookmark as a short piece of an address, and back, whatever mail and chat did to it.

A bookmark's `format` is one of these. Each is listed with its key in the address, and what it
holds.

- `gofish-game` (`game`): A saved game, so whoever opens it can choose to see every card
- `gofish-table` (`game`): Only `rules` and `players`. It deals afresh each time. One marked `young`
  sets the `wording` too (`"pond"` if missing).
- `gofish-lesson` (the lesson's title): The step's `name` and its number (`step`, used if the name
  is missing or unknown), the event, the answer given, the steps solved (names, or numbers for steps
  with none), and the learner's working as `notes`. It holds a game only if the learner made moves,
  so an edited lesson opens with its edits.
- `gofish-puzzles` (`puzzles`): The `puzzle`, the event `shown`, the answers `tried` (their English
  labels, in every language), the `hints` taken, whether it is `revealed`, how much of its catch is
  `played`, the written ones `solved`, a count of the found ones (`new_solved`), and the `next_seed`
  to find one from. A written puzzle is its index, from 0, so edits show. A found one travels whole,
  so it outlasts a change to the bots; its `place`, if any, is how many choices come before the
  right one.
- `gofish-own-lesson` (`lesson`): A teacher's lesson (see docs/formats.md), without its notes. The
  page's own address adds `subject`, a hash under which the browser keeps this lesson's place, and
  `place`: a `gofish-lesson` bookmark whose `choice` is an index, with the hints on show (`hinted`)
  and the `record`, `[first answer, hints]` for each step. An answer is `null` until given, and -1
  if it was revealed first.
- `gofish-first-game` (`first-game`): The short game's `key`, its saved `game`, the bots' seed
  `luck` and the event `shown`. With no `game` it opens at its first deal, or a `fresh` one. With no
  `key` it is the first game, after the ranks in `asks`.
- `gofish-sheet` (`sheets`): Its options, under `sheet`. A link may add a teacher's `lesson`, which
  opens from that link and is never kept, or a plan's `pack`, with its `slides` and `homework`.
- `gofish-replay` (`replay`): The event `shown`
- `gofish-variants` (`variants`): The `mode`, and under `modes` the bookmark of each lesson and form
- `gofish-house-rules`, `gofish-word-deck` (inside another): The `form` as typed. House rules add
  the `rules` and `players`.
- `gofish-desk` (`desk`): The `mode`, and under `modes` the four below
- `gofish-setup` (inside another): The editor's fields as typed
- `gofish-demonstration` (inside another): A ready-made position's title or the teacher's fields,
  any moves played on, the event, the question and whether the grid shows. Never which hands were
  revealed, though an open “Which ask?” (`which_ask`) shows the hand on turn.
- `gofish-follow` (inside another): The `setup` and the `text` as typed, and the move it is `at`
- `gofish-builder` (inside another): The key of the open `draft`, and the place in a preview
  (`playing`). A plan's Edit a copy adds the lesson that it `opens`, notes and all.
"""

import base64
import re
import string
import zlib
from itertools import islice
from urllib.parse import unquote

from ..engine import DamagedSave, saves

MAX_LINK = 60_000

# Chat apps take "-" and "_" for punctuation or markup. No plain zlib stream starts with this mark.
_ESCAPED = "2"
_ESCAPES = {"Z": "Z0", "-": "Z1", "_": "Z2"}
_ZLIB_HEADER_BYTES, _CHECKSUM_BYTES, _FEWEST_CHECKSUM_BYTES = 2, 4, 2

_MOST_WRAPPERS = 6
_PROOFPOINT_2 = re.compile(r"/v2/url\?u=([\w.-]+)", re.ASCII)
_PROOFPOINT_3 = re.compile(r"/v3/__((?:(?!/v3/__)\S)+?)__;([\w-]*)", re.ASCII)
_BASE_64 = f"{string.ascii_uppercase}{string.ascii_lowercase}{string.digits}-_"


def pack(data: object) -> str:
    """Only letters and digits."""
    return _ESCAPED + _in_base_64(data).translate(str.maketrans(_ESCAPES))


def size(data: object) -> int:
    """The characters that count towards a link's limit, which leave out the escapes."""
    return len(_in_base_64(data))


def unpack(link: str) -> object:
    """Ignores whatever follows the data. Half of the checksum at its end may have been lost."""
    digits = re.sub(r"[^\w-]+", "", link, flags=re.ASCII)
    if digits.startswith(_ESCAPED):
        digits = digits.removeprefix(_ESCAPED).removesuffix("Z")
        for plain, escape in reversed(_ESCAPES.items()):
            digits = digits.replace(escape, plain)
    if len(digits) > MAX_LINK:
        raise DamagedSave(
            "That link is too long: the limit is {limit:,} characters.", limit=MAX_LINK
        )
    damaged = DamagedSave("That link is damaged: some of it was changed or lost.")
    stream, inflater = _from_base_64(digits), zlib.decompressobj(-zlib.MAX_WBITS)
    try:
        zlib.decompressobj().decompress(stream[:_ZLIB_HEADER_BYTES])
        text = inflater.decompress(stream[_ZLIB_HEADER_BYTES:], saves.MAX_BYTES + 1)
    except zlib.error as error:
        raise damaged from error
    if len(text) <= saves.MAX_BYTES:  # `loads` refuses more.
        checksum = inflater.unused_data[:_CHECKSUM_BYTES]
        if len(checksum) < _FEWEST_CHECKSUM_BYTES:
            raise DamagedSave("That link is cut short. Copy the whole of it and try again.")
        if not zlib.adler32(text).to_bytes(_CHECKSUM_BYTES).startswith(checksum):
            raise damaged
    return saves.loads(text)


def data_in(address: str, key: str) -> str:
    """The data of a pasted link, which mail may have broken into lines, with any words after it."""
    whole = unwrapped(re.sub(r"[\s>\xad\ufeff\u200b-\u200f]", "", address))
    found = re.search(rf"(?:[#?&]{re.escape(key)}=|^(?=[\w-]+$))([\w-]+)", whole, re.ASCII)
    if not found:
        raise DamagedSave(
            "That is not the right kind of link, or its end is missing. If it came by mail, "
            "open it, and copy the address from the browser."
        )
    return found[1]


def unwrapped(text: str) -> str:
    """The text with its links readable again, after mail filters or Binder have encoded them.

    Most use percent codes: Safe Links, Google and Proofpoint's first form. They may be nested.
    """
    for _ in range(_MOST_WRAPPERS):
        text = _PROOFPOINT_2.sub(_from_proofpoint_2, text)
        text = _PROOFPOINT_3.sub(_from_proofpoint_3, text)
        text = unquote(re.sub("%0[AaDd]", "", text))  # The lines keep their numbers.
    return text


def _from_proofpoint_2(found: re.Match[str]) -> str:
    return "/" + found[1].replace("-", "%").replace("_", "/")


def _from_proofpoint_3(found: re.Match[str]) -> str:
    """A star stands for one of the characters that follow in base 64, and two stars for a run."""
    taken_out = iter(_from_base_64(found[2]).decode(errors="replace"))

    def put_back(stars: re.Match[str]) -> str:
        return "".join(islice(taken_out, _BASE_64.index(stars[1]) + 2 if stars[1] else 1))

    return "/" + re.sub(r"\*(?:\*([\w-]))?", put_back, found[1], flags=re.ASCII)


def _in_base_64(data: object) -> str:
    return base64.urlsafe_b64encode(zlib.compress(saves.dumps(data).encode())).decode().rstrip("=")


def _from_base_64(digits: str) -> bytes:
    # One digit left over is less than a byte.
    return base64.urlsafe_b64decode((digits[:-1] if len(digits) % 4 == 1 else digits) + "==")
