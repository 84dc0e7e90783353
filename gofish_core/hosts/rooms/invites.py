"""Room codes, members' secrets, and the invite that a host passes on."""

import hashlib
import ipaddress
import re
import secrets
import unicodedata
from functools import lru_cache
from urllib.parse import urlsplit

import segno
from markupsafe import Markup

from ...activities.links import unwrapped
from ...rooms.room import Invite

# No vowels, so no words; and of each pair that looks alike (S 5, Z 2, B 8, G 6, U V), only one.
ALPHABET = "BCDFGHJKMNPQRSTVWXZ3479"
CODE_LENGTH = 6
_LOOK_ALIKES = str.maketrans("5286U", "SZBGV")


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(CODE_LENGTH))


def tidy_code(typed: str) -> str:
    """A code from what was typed or pasted, which may be the whole link, as mail delivered it."""
    text = unwrapped(unicodedata.normalize("NFKC", typed))
    linked = re.search(rf"/join/([^\W_]{{{CODE_LENGTH}}})(?![^\W_])", text)
    code = linked[1] if linked else text.strip().rstrip("/").rpartition("/")[2]
    return "".join(filter(str.isalnum, code)).upper().translate(_LOOK_ALIKES)


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def fingerprint(secret: str) -> str:
    """What is stored in a secret's place. Secrets are random, so a quick hash is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


@lru_cache(256)
def invite(origin: str, base_url: str, code: str) -> Invite:
    link = f"{origin.rstrip('/')}{base_url}gofish/join/{code}"
    picture = segno.make_qr(link, error="m").svg_inline(omitsize=True, light="#fff", border=4)
    return Invite(code, link, Markup(picture), _is_this_computer(urlsplit(origin).hostname or ""))


def _is_this_computer(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified
