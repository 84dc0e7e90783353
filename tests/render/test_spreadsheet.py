import random

import pytest
from openpyxl.utils.escape import unescape

from gofish_core.locale.ordering import alphabetical
from gofish_core.render.spreadsheet import file_name, spreadsheet
from tests.spreadsheets import rows_in

PIECES = [*"=+-@;,\t\r\n\"'<>& \0\x1b\ufffeñ魚🐟", "1/6", "007", "_x0041_", "]]>", "TRUE"]


def test_any_text_stays_as_it_was_and_numbers_stay_numbers():
    rng = random.Random(0)
    texts = [["".join(rng.choices(PIECES, k=4)) for _ in range(60)] for _ in range(10)]
    *read, numbers = rows_in(spreadsheet([*texts, range(60)]))
    assert [list(map(unescape, row)) for row in read] == texts
    assert numbers == list(range(60))


@pytest.mark.parametrize(
    ("parts", "name"),
    [
        (("¿Quién? A/B", "3º", "answers"), "¿Quién A B - 3º - answers.xlsx"),
        (("..\\", "\u202e\n", "answers"), "answers.xlsx"),
        (("魚" * 100, "answers"), f"{'魚' * 23} - answers.xlsx"),
    ],
)
def test_a_file_is_named_as_any_system_allows(parts, name):
    assert file_name(*parts) == name


def test_names_sort_as_a_class_list_does():
    names = (
        "Ana,Ana María,Anabel,Ángel,antonio,Łucja,Luis,Muniz,Munro,Muñoz,Nuria,N\u0303aki,Ñoño,"
        "O'Brien,Olga,Øystein,Pupil 2,Pupil 10,Zoe,Zoë,Ирина,Йордан"
    )
    backwards = names.split(",")[::-1]
    assert ",".join(sorted(backwards, key=alphabetical)) == names
