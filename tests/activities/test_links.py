"""Links, as mail and chat deliver them."""

import base64
import json
import re
import zlib
from random import Random
from urllib.parse import quote

import pytest

from gofish_core.activities import links
from gofish_core.activities.homework.codes import HandIn
from gofish_core.activities.homework.pasted import codes_in
from gofish_core.activities.homework.results import Cell
from gofish_core.engine import DamagedSave, saves
from gofish_core.hosts.rooms import invites

PAGE = "https://school.example/go-fish/own_lesson.html"


def released(data, level=-1):
    """As links were written before they had escapes."""
    packed = zlib.compress(saves.dumps(data).encode(), level)
    return base64.urlsafe_b64encode(packed).decode().rstrip("=")


def bookmarks(count):
    random = Random(count)
    for _ in range(count):
        yield {"format": "any", "deck": random.randbytes(random.randrange(1, 200)).hex()}


def safe_links(link):
    return f"https://eur01.safelinks.example/?url={quote(link, safe='')}&data=05%7C02&reserved=0"


def google(link):
    return f"https://google.example/url?q={quote(link, safe=':/')}&sa=D&usg=AOv-_3"


def proofpoint_1(link):
    return f"https://urldefense.example/v1/url?u={quote(link, safe=':/')}&k=oIv%3D%0A"


def proofpoint_2(link):
    coded = re.sub(r"[^A-Za-z0-9./]", lambda it: f"-{ord(it[0]):02X}", link).replace("/", "_")
    return f"https://urldefense.example/v2/url?u={coded}&d=DwMF-g&c=a_b&e="


def proofpoint_3(link):
    taken = base64.urlsafe_b64encode("".join(re.findall("[#%*]", link)).encode()).decode()
    starred = re.sub("[#%*]+", lambda it: f"**{chr(63 + len(it[0]))}" if it[0][1:] else "*", link)
    return f"https://urldefense.example/v3/__{starred}__;{taken.rstrip('=')}!!Ab-c!d_e$"


def in_a_reply(link):
    lines = (link[at : at + 70] for at in range(0, len(link), 70))
    return "Miss wrote:\r\n> <" + "\r\n> ".join(lines) + ">\r\n> See you on Monday"


FILTERS = [safe_links, google, proofpoint_1, proofpoint_2, proofpoint_3]
FORMS = [
    lambda data: f"{PAGE}#lesson={data}",
    lambda data: f"{PAGE}%23lesson%3D{data}",
    lambda data: (
        f"https://binder.example/v2/gh/a/b/HEAD?urlpath=own_lesson.ipynb%3Flesson%3D{data}"
    ),
]
SENTENCES = ["{}".format, "({}).".format, "_{}_".format, "«{}», ¡gracias!".format, in_a_reply]


def test_a_link_has_nothing_that_chat_takes_for_punctuation_or_markup():
    for data in bookmarks(500):
        link = links.pack(data)
        assert re.fullmatch("[A-Za-z0-9]+", link)
        assert links.unpack(link) == data
        assert links.size(data) == len(released(data))


@pytest.mark.parametrize("written", [links.pack, released])
def test_a_pasted_link_opens_through_any_filters(written):
    random = Random(1)
    for data in bookmarks(600):
        link = random.choice(FORMS)(written(data))
        for wrap in random.sample(FILTERS, random.randrange(4)):
            link = wrap(link)
        pasted = random.choice(SENTENCES)(link)
        assert links.unpack(links.data_in(pasted, "lesson")) == data, pasted


@pytest.mark.parametrize("written", [links.pack, released])
def test_a_clicked_link_opens_with_more_at_its_end_or_a_little_less(written):
    for data in bookmarks(300):
        link = written(data)
        for end in ".", ").", "_", "”", "*", "?utm_source=mail":
            assert links.unpack(link + end) == data
        assert links.unpack(link[:-1]) == links.unpack(link[:-2]) == data


def test_a_hand_in_is_found_on_its_line_through_any_filters():
    random = Random(5)
    for sitting in range(200):
        work = HandIn("Zoë", 7, sitting, (Cell(1),) * random.randint(1, 20))
        link = f"{PAGE}#hand-ins={work.code()}"
        for wrap in random.sample(FILTERS, random.randrange(4)):
            link = wrap(link)
        found = codes_in(f"{link}\n{random.choice(SENTENCES[:-1])(link)}")
        assert [(it.line, it.what) for it in found] == [(1, work), (2, work)]


def test_a_rooms_code_is_found_in_a_pasted_invite():
    random = Random(4)
    for _ in range(200):
        code = "".join(random.choices(invites.ALPHABET, k=invites.CODE_LENGTH))
        link = f"https://hub.example/user/a-b/gofish/join/{code}"
        for wrap in random.sample(FILTERS, random.randrange(3)):
            link = wrap(link)
        assert invites.tidy_code(random.choice(SENTENCES[:-1])(link)) == code


def test_a_link_that_a_program_made_opens_however_it_was_compressed():
    for level in range(10):
        assert links.unpack(released({"a": 1}, level)) == {"a": 1}


@pytest.mark.parametrize("written", [links.pack, released])
def test_a_changed_link_never_opens_as_something_else(written):
    random, refused = Random(2), 0
    for data in bookmarks(1000):
        link = written(data)
        at = random.randrange(len(link))
        changed = link[:at] + random.choice(["", "a", "Z", "7q"]) + link[at + 1 :]
        try:
            assert links.unpack(changed[: random.choice([None, -1, -2])]) == data
        except DamagedSave:
            refused += 1
        with pytest.raises(DamagedSave, match="cut short"):
            links.unpack(link[: random.randrange(len(link) - 8)])
    assert refused > 900


def test_the_longest_released_link_still_fits_with_its_escapes():
    data = {"text": base64.b64encode(Random(3).randbytes(44_000)).decode()}
    assert links.size(data) <= links.MAX_LINK < len(links.pack(data))
    assert links.unpack(links.pack(data)) == data


def test_unwrapping_leaves_other_text_and_its_lines_alone():
    text = json.dumps(["Zoë-Ann_2: 100% sure", "GFA-245KFGQ", "a*b"], indent=1)
    assert links.unwrapped(text) == text


def test_a_filter_that_hides_the_link_gets_advice():
    with pytest.raises(DamagedSave, match="copy the address from the browser"):
        links.data_in("https://protect.example/s/Ab3dE?domain=school.example", "lesson")
