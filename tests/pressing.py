"""A page without a browser: press what its HTML draws, and send what table/controls.js would.

    page = Page(play(seed=1), language="en")
    page.press("New game")                       # a button, by its label
    page.submit("New deal", deals="3")           # a form, by its button, with some fields changed
    page.choose("Pace", "Slow")                  # a list or a slider
    page.upload("Open a file", b"...")
    page.let_run()                               # whatever sends itself: `data-after`
    assert "Your turn" in page.text and not page.notice
    page = page.reloaded()

An action that the page doesn't understand, or that ends in an error, raises `Broken`.
"""

import json
import logging
from base64 import b64encode
from dataclasses import dataclass
from functools import cached_property

from bs4 import BeautifulSoup, Tag

from gofish_core.hosts import session
from gofish_core.hosts.session import Session
from gofish_core.locale import gettext, speaking

MOST_BY_ITSELF = 2000


class Broken(AssertionError):
    pass


def words(element):
    return " ".join(element.get_text(" ").split())


def _is_disabled(element):
    around = element.find_parents("fieldset")
    return any(it.has_attr("disabled") for it in (element, *around))


def _value(option):
    return option.get("value", words(option))


def options(select):
    """{value: label} of what can be chosen in a list."""
    found = select.find_all("option")
    return {_value(it): words(it) for it in found if not it.has_attr("disabled")}


def _chosen(select, wanted):
    """The value of the option that has this value or label."""
    offered = options(select)
    found = [it for it, label in offered.items() if str(wanted) in (it, label)]
    assert found, f"{wanted!r} is not among {offered}"
    return found[0]


@dataclass(frozen=True, eq=False)
class Control:
    """`kind` is button, form, select, slider, file or timer. A form is one for each button."""

    kind: str
    element: Tag  # what has the `data-do`
    button: Tag | None = None  # what submits the form

    @cached_property
    def action(self):
        return json.loads(self.element["data-do"])

    @property
    def name(self):
        return self.action["do"]

    @cached_property
    def labels(self):
        """What a screen reader calls it, and what is written on it."""
        shown = self.button or self.element
        found = [shown.get("aria-label")]
        if shown.name == "button":
            found.append(words(shown))
        elif shown.name != "form" and (label := shown.find_parent("label")):
            texts = (it for it in label.strings if it.find_parent("select") is None)
            found.append(" ".join(" ".join(texts).split()))
        return [it for it in (*found, shown.get("title")) if it]

    @property
    def fields(self):
        found = self.element.find_all(["input", "select", "textarea"], attrs={"name": True})
        return [it for it in found if not _is_disabled(it)]

    def form(self, changes):
        """As `FormData`. A checkbox is changed with True or False."""
        form, names = {}, {field["name"] for field in self.fields}
        assert set(changes) <= names, f"The form's fields are {sorted(names)}"
        for field in self.fields:
            name = field["name"]
            if field.name == "select" and name in changes:
                form[name] = _chosen(field, changes[name])
            elif field.name == "select":
                selected = field.find_all("option", selected=True)
                if values := [*map(_value, selected[-1:]), *options(field)]:
                    form[name] = values[0]
            elif field.name == "textarea":
                form[name] = str(changes.get(name, field.get_text().removeprefix("\n")))
            elif field.get("type") in ("checkbox", "radio"):
                value, wanted = (
                    field.get("value", "on"),
                    changes.get(name, field.has_attr("checked")),
                )
                if wanted is True or str(wanted) == value:
                    form[name] = value
            else:
                form[name] = str(changes.get(name, field.get("value", "")))
        if self.button and self.button.get("name"):
            form[self.button["name"]] = self.button.get("value", "")
        return form

    def sending(self, value=None):
        """The action. `value` is a form's changes, an option, a number or a file's bytes."""
        match self.kind:
            case "form":
                return {**self.action, "form": self.form(value or {})}
            case "select":
                return {**self.action, "value": _chosen(self.element, value)}
            case "slider":
                assert int(self.element.get("min", 0)) <= value <= int(self.element["max"])
                return {**self.action, "value": value}
            case "file":
                return {**self.action, "value": b64encode(value).decode()}
        return self.action

    def __repr__(self):
        return f"<{self.kind} {self.labels[:1]} {self.action}>"


def _controls_of(element):
    if element.has_attr("data-after"):
        return [Control("timer", element)]
    if element.has_attr("hidden") or element.get("aria-disabled") == "true":
        return []
    if element.name == "form":
        buttons = [it for it in element.find_all("button") if it.get("type", "submit") == "submit"]
        buttons = [it for it in buttons if not _is_disabled(it)]
        typing = [None] if element.has_attr("data-live") or not buttons else []
        return [Control("form", element, it) for it in (*buttons, *typing)]
    kind = {"range": "slider", "file": "file"}.get(element.get("type"), element.name)
    if kind not in ("button", "select", "slider", "file"):
        raise Broken(f"No script hears this element's action: {element}")
    return [Control(kind, element)]


def controls(soup):
    """All that can be used. A dialog is modal, so it leaves only its own, and timers."""
    dialog = next((it for it in soup.find_all("dialog") if not _is_disabled(it)), None)
    found = []
    for element in soup.find_all(attrs={"data-do": True}):
        is_behind = dialog and not any(it is dialog for it in element.parents)
        if not _is_disabled(element) and (not is_behind or element.has_attr("data-after")):
            found += _controls_of(element)
    return found


class _Errors(logging.Handler):
    """Hears what a session logs when it says "Something went wrong"."""

    error = None

    def emit(self, record):
        self.error = record.exc_info[1]


class Page:
    """`link` is the place in the address, and `private` the records that the browser keeps."""

    def __init__(self, activity, language="en", link="", private=()):
        self.first, self.language, self.link = activity, language, link
        self.private = dict(private)
        self.session = Session(activity)
        self.html, self.moment, self.reply = "", 0, {}
        self.open(link)

    def open(self, link):
        """As when the address changes: the place that the page was at is replaced."""
        kept = {"private": self.private} if self.private else {}
        if self.link != link:
            kept["replaces"] = self.link
        return self.send({"open": link, "language": self.language, **kept})

    def reloaded(self):
        return Page(self.first, self.language, self.link, self.private)

    @property
    def activity(self):
        return self.session.activity

    @property
    def notice(self):
        return self.reply.get("notice", "")

    @property
    def download(self):
        return self.reply.get("download")

    @cached_property
    def soup(self):
        return BeautifulSoup(self.html, "html.parser")

    @cached_property
    def controls(self):
        return controls(self.soup)

    @property
    def text(self):
        return words(self.soup)

    def offers(self, label):
        return any(label in it.labels for it in self.controls)

    def find(self, label=None, *, kinds=None, **action):
        """The first control with this label, or else with part of it. Or say `do="ask"`."""
        found = [it for it in self.controls if not kinds or it.kind in kinds]
        found = [it for it in found if action.items() <= it.action.items()]
        if label is not None:
            exact = [it for it in found if label in it.labels]
            found = exact or [it for it in found if any(label in text for text in it.labels)]
        assert found, f"No {label or action} among {self.controls}"
        return found[0]

    def press(self, label=None, **action):
        return self.use(self.find(label, kinds=("button", "form"), **action))

    def submit(self, label=None, /, *, do=None, **fields):
        return self.use(self.find(label, kinds=("form",), **({"do": do} if do else {})), fields)

    def choose(self, label, value, **action):
        return self.use(self.find(label, kinds=("select", "slider"), **action), value)

    def upload(self, label, content, **action):
        return self.use(self.find(label, kinds=("file",), **action), content)

    def use(self, control, value=None):
        return self.send({"action": control.sending(value), "moment": self.moment})

    def let_run(self):
        """Until the page waits for its user."""
        for _ in range(MOST_BY_ITSELF):
            timers = [it for it in self.controls if it.kind == "timer"]
            if self.notice or not timers:
                return self
            self.use(min(timers, key=lambda it: int(it.element["data-after"])))
        raise Broken("The page never stops.")

    def finish_chores(self):
        while self.reply.get("chore"):
            self.work()
        return self

    def work(self):
        """One slice of the page's slow work."""
        return self._take(lambda: self.session.work()(), "a chore")

    def send(self, message):
        return self._take(lambda: self.session.receive(json.loads(json.dumps(message))), message)

    def _take(self, answer, cause):
        errors = _Errors()
        session.log.addHandler(errors)
        try:
            self.reply = json.loads(json.dumps(answer()))
        finally:
            session.log.removeHandler(errors)
        if errors.error:
            raise Broken(f"Something went wrong after {cause}") from errors.error
        if self.notice in self._not_understood():
            raise Broken(f"{self.notice} {cause}")
        self.link = self.reply.get("link", self.link)
        records = self.private | self.reply.get("private", {})
        self.private = {key: text for key, text in records.items() if text is not None}
        self.show(self.reply)
        return self

    def show(self, drawing):
        self.moment = drawing.get("moment", self.moment)
        if drawing.get("html", self.html) != self.html:
            self.html = drawing["html"]
            vars(self).pop("soup", None)
            vars(self).pop("controls", None)

    def _not_understood(self):
        with speaking(self.language):
            return (
                gettext("This page doesn't understand that action. Reload it and try again."),
                gettext("The page sent something that can't be understood. Reload it."),
            )
