"""One page's conversation with an activity: a message comes in, and a reply goes out."""

import logging
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from ..activities import links
from ..activities.activity import Activity, Download
from ..activities.present.link import opens_presenting
from ..engine import Refusal
from ..locale import best_language, gettext, language, speaking
from .records import Records

log = logging.getLogger(__name__)

Reply = dict[str, Any]


def _presented(activity: Activity) -> Activity:
    from ..activities.present.presenter import presented  # A page opens without it.

    return presented(activity)


def _keeping(opened: Activity, first: Activity, replaced: object) -> Activity | None:
    """The activity with its own way back to the place that it replaces, if it has one."""
    if not replaced or not isinstance(replaced, str):
        return None
    try:
        return opened.setting_aside(first.opened(replaced))
    except Refusal:  # The browser goes on keeping a place that can't be read.
        return None


def _not_understood() -> Refusal:
    return Refusal("The page sent something that can't be understood. Reload it.")


class Session:
    """Whatever goes wrong, the reply says so and the activity stays as it was."""

    def __init__(self, activity: Activity, *, explains_errors: bool = True) -> None:
        self.activity = activity
        self.moment = 0
        self.language = language()  # until the page says which it reads
        self._first = activity
        self._records = Records()
        self._explains_errors = explains_errors  # An error's own words may name hidden cards.

    def follow(self, activity: Activity) -> None:
        """Move on to another state of the activity. Moves chosen in an old position go stale."""
        if activity.position != self.activity.position:
            self.moment += 1
        self.activity = activity

    def drawing(self) -> Reply:
        with speaking(self.language):
            return self._drawing(self.activity)

    def receive(self, message: object) -> Reply:
        if isinstance(message, dict) and "language" in message:
            self.language = best_language([message["language"]])
        return self._guarded(lambda: self._answer(message))

    def go_to(self, step: int) -> Reply:
        return self._guarded(lambda: self._show(self.activity.at_step(step)))

    def work(self) -> Callable[[], Reply]:
        """Do the activity's chore, on any thread. Call the result, in turn, for the reply."""
        outcome: Future[None] = Future()
        try:
            with speaking(self.language):
                chore = self.activity.chore()
                outcome.set_result(chore() if chore else None)
        except Exception as error:
            outcome.set_exception(error)

        def redraw() -> Reply:
            outcome.result()
            return self.drawing()

        return lambda: {**self._guarded(redraw), "worked": True}

    def _guarded(self, answer: Callable[[], Reply]) -> Reply:
        with speaking(self.language):
            return self._tried(answer)

    def _tried(self, answer: Callable[[], Reply]) -> Reply:
        try:
            return answer()
        except Refusal as refusal:
            notice = str(refusal)
        except Exception as error:
            log.exception("The page could not handle a click")
            cause = f"{type(error).__name__}: {error}"
            notice = (
                gettext("Something went wrong ({cause}). Nothing was changed.", cause=cause)
                if self._explains_errors
                else gettext("Something went wrong. Nothing was changed.")
            )
        try:
            # With no link in the reply, a link that failed to open stays in the address bar.
            return {"notice": notice, "html": str(self.activity.html()), "moment": self.moment}
        except Exception:
            return {"notice": notice}

    def _answer(self, message: object) -> Reply:
        match message:
            case {"ping": True}:
                return {}
            case {"open": str(link), "kept": list(kept), **rest}:
                unfit = [it for it in map(str, kept) if not self._first.may_keep(it)]
                is_leftover = link in unfit and not rest.get("in_address")
                opening = {**rest, "open": "" if is_leftover else link}
                return {**self._answer(opening), "discard": unfit}
            case {"open": str(link), **rest}:
                return self._open(link, rest.get("private", {}), rest.get("replaces"))
            case {"action": {"do": "present", "first": dict(action)}}:
                ready = self.activity.act(action)
                return self._show(
                    _presented(ready if isinstance(ready, Activity) else self.activity)
                )
            case {"action": {"do": "present"}}:
                return self._show(_presented(self.activity))
            case {"action": {"do": str(name)} as action, "moment": int(moment)}:
                if name in self.activity.moves and moment != self.moment:
                    raise Refusal("The table had already moved on, so that click was left out.")
                result = self.activity.act(action)
                if isinstance(result, Download):
                    return {"download": result._asdict()}
                return self._show(result)
        raise _not_understood()

    def _open(self, link: str, stored: object, replaces: object) -> Reply:
        if not isinstance(stored, dict) or not all(isinstance(it, str) for it in stored.values()):
            raise _not_understood()
        records, first = Records.recalled(self._first, stored)
        # Even if the link fails, or the next click would delete what was kept.
        is_first = self.activity is self._first
        self.activity = first if is_first else self.activity.recall(records.read)
        self._records = records
        opened = first.opened(link) if link else self.activity
        opened = _presented(opened) if opens_presenting(link) else opened
        keeping = _keeping(opened, first, replaces)
        reply = {**self._show(keeping or opened), "start": links.pack(self._first.bookmark())}
        if keeping:
            reply["set_aside"] = True
        return {**reply, "unread": sorted(records.unread)} if records.unread else reply

    def _drawing(self, activity: Activity) -> Reply:
        # Asked first: a chore that ends meanwhile then costs a redraw, and never loses one.
        unfinished = activity.chore() is not None
        return {"html": str(activity.html()), "moment": self.moment, "chore": unfinished}

    def _show(self, activity: Activity) -> Reply:
        bookmark, shared = activity.bookmark(), activity.shared()
        reply = {**self._drawing(activity), "link": links.pack(bookmark)}
        if shared != bookmark:
            reply["shared"] = links.pack(shared)
        self._records, changes = self._records.after(activity.private())
        if changes:
            reply["private"] = changes
        if subject := bookmark.get("subject"):  # One page opens many, and each keeps a place.
            reply["subject"] = subject
            if subject != shared.get("subject"):  # One pupil's go, which no link returns to.
                reply["sitting"] = True
        self.follow(activity)
        return {**reply, "moment": self.moment}
