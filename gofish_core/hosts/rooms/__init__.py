"""The rooms' server: Tornado handlers for `gofish serve`, and a Jupyter server extension.

The protocol
------------

Addresses are below the server's base URL. Requests that another web site sends are refused.

- `GET gofish/join`, `gofish/join/CODE`: The guest page
- `GET gofish/alive`: 204, so that a page can tell this server from whatever answers after it
- `POST gofish/rooms`: `{"kind": "friends" or "class", "wishes": …}` gives `{"code", "secret"}` or
  `{"notice"}`. Under Jupyter it takes the login and the XSRF token.
- `WS gofish/rooms/CODE/socket`: First `{"name"}` or `{"secret"}`, answered by `{"welcome"}` (with a
  new guest's `"secret"`, or a `"notice"` for the host), `{"notice"}` or `{"gone", "cause"}`. The
  cause is `closed` (by the host), `lost`, `removed` or `elsewhere`. With `"invited": true`, a
  teacher gets the pupils' view. Then a page's usual messages, and drawings marked `"pushed"`.

Each connection has its own language: that of the request's cookie or `Accept-Language`, and then
the `"language"` of any message. Its drawings, notices and closing message are in it.

A teacher's page sends its class the action `show`, drawn in every language, so a pupil who joins or
switches language waits for nothing. It has these arguments:

- `html`, `question`: The English page, and its question as JSON or `""`. This question's `id` names
  the vote. Its `right` choices, `reason` and `replies` stay empty until it is `revealed`.
- `other_pages`, `other_questions`: The same by language, as in `{"es": …}`. Each question must have
  as many choices as the English, and the same right ones. A missing language reads the English.

A vote is the position of a choice. A stored room holds each text as a string if every language
reads the same, and otherwise as `{"en": …, "es": …}`.

When something goes wrong
-------------------------

- A reload, a dropped connection or a restarted server: Pages reconnect by themselves, with everyone
  in their place and the teacher's panel as it was. An answer tapped meanwhile is sent then, and
  counts if its question is still open. After any other press, the page says that it wasn't sent.
- The Binder session ends, or the server stops: Guests are told, after 8 s of redirects or "not
  found", or two minutes of silence. Pages keep trying, and get back in if it returns.
- `rooms.sqlite3` is damaged: It is set aside as `rooms.sqlite3.damaged-1`, and deleted after 24
  hours. Rooms in use, and those that can still be read, go on in a new file. The log and the next
  host to come in are told.
- One room's record is damaged: Its members are told to ask for a new room. The others go on.
- Two clicks at once: One move is made; the other is refused.
- The disk is full, or the file is locked or read-only: The move is refused with the cause, and
  nothing changes.
- A slow connection: That guest skips to the latest picture. Nobody waits for them.
- Another browser, or cleared site data: The place is held by a secret in the browser's storage, so
  that person joins as a new guest. In a friends' game, the others can hand them their seat.

A move is written to disk before it is acknowledged, so killing the server loses none. A power cut
can lose the last moves, but doesn't damage the file.

The Leave button takes a friend to the front page: on Binder by a launch link, since guests have no
token. Under `lab` only the host has it.
"""

from typing import Any

from .routes import handlers, mount_in_jupyter

__all__ = ["handlers"]

_load_jupyter_server_extension = mount_in_jupyter


def _jupyter_server_extension_points() -> list[dict[str, Any]]:
    return [{"module": __name__}]
