"""A bookmark as a short piece of an address, and back. It can't be read by eye."""

import base64
import re
import zlib
from urllib.parse import unquote

from ..engine import DamagedSave, saves
from ..locale import gettext

MAX_LINK = 60_000


def pack(data: object) -> str:
    return base64.urlsafe_b64encode(zlib.compress(saves.dumps(data).encode())).decode().rstrip("=")


def data_in(address: str, key: str) -> str:
    """The data of a pasted link, which an email may have wrapped and Binder's form encodes."""
    whole = unquote(unquote(re.sub(r"[\s>\ufeff\u200b-\u200f]", "", address)))
    found = re.search(rf"(?:[#?&]{re.escape(key)}=|^(?=[\w-]+$))([\w-]+)", whole, re.ASCII)
    if not found:
        raise DamagedSave(gettext("That is not the right kind of link, or its end is missing."))
    # Any words after it are joined on. They do no harm, at a length that base 64 allows.
    return found[1] + "A" * (len(found[1]) % 4 == 1)


def unpack(link: str) -> object:
    if len(link) > MAX_LINK:
        raise DamagedSave(
            gettext("That link is too long: the limit is {limit:,} characters.", limit=MAX_LINK)
        )
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(base64.urlsafe_b64decode(link + "=="), saves.MAX_BYTES + 1)
    except (ValueError, zlib.error) as error:
        raise DamagedSave(
            gettext("That link is damaged: some of it was changed or lost.")
        ) from error
    if not inflater.eof and len(text) <= saves.MAX_BYTES:
        raise DamagedSave(gettext("That link is cut short. Copy the whole of it and try again."))
    return saves.loads(text)
