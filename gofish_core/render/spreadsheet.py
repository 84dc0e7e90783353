"""A teacher's spreadsheet, as an .xlsx workbook (ECMA-376).

Unlike a CSV, it opens in columns in every region, and each cell says whether it is text. It is
written here because XlsxWriter would take the static site over its size limit.
"""

import io
import re
import zipfile
from collections.abc import Sequence
from html import escape
from itertools import zip_longest

Value = str | int
Rows = Sequence[Sequence[Value]]

_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f"{_SCHEMAS}/spreadsheetml/2006/main"
_RELATIONS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats"
_NUMBER, _TEXT, _HEADING = range(3)  # the order of cellXfs
# Format 49 is Text, so that a cell stays text when it is edited too.
_STYLES = f"""<styleSheet xmlns="{_MAIN}">
<fonts><font><sz val="11"/><name val="Calibri"/></font>
<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills><fill><patternFill patternType="none"/></fill>
<fill><patternFill patternType="gray125"/></fill></fills>
<borders><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
<xf numFmtId="49" fontId="1" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>
</cellXfs><cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>"""
_CONTENT_TYPES = f"""<Types xmlns="{_SCHEMAS}/package/2006/content-types">
<Default Extension="rels" ContentType="{_TYPE}-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
<Override PartName="/xl/workbook.xml"
 ContentType="{_TYPE}-officedocument.spreadsheetml.sheet.main+xml"/>
<Override PartName="/xl/worksheets/sheet1.xml"
 ContentType="{_TYPE}-officedocument.spreadsheetml.worksheet+xml"/>
<Override PartName="/xl/styles.xml" ContentType="{_TYPE}-officedocument.spreadsheetml.styles+xml"/>
</Types>"""
_WORKBOOK = f"""<workbook xmlns="{_MAIN}" xmlns:r="{_RELATIONS}">
<bookViews><workbookView/></bookViews>
<sheets><sheet name="1" sheetId="1" r:id="worksheet"/></sheets></workbook>"""
_FROZEN_HEADINGS = """<sheetViews><sheetView workbookViewId="0">
<pane xSplit="1" ySplit="1" topLeftCell="B2" activePane="bottomRight" state="frozen"/>
</sheetView></sheetViews>"""
# What XML can't hold is written as _xHHHH_, and so is an underscore that would read as that.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_WIDEST = 28  # characters


def spreadsheet(rows: Rows) -> bytes:
    """One sheet, whose first row is its headings. A string is always text."""
    parts = {
        "[Content_Types].xml": _CONTENT_TYPES,
        "_rels/.rels": _relationships(officeDocument="xl/workbook.xml"),
        "xl/workbook.xml": _WORKBOOK,
        "xl/_rels/workbook.xml.rels": _relationships(
            worksheet="worksheets/sheet1.xml", styles="styles.xml"
        ),
        "xl/styles.xml": _STYLES,
        "xl/worksheets/sheet1.xml": _sheet(rows),
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as out:
        for name, xml in parts.items():
            document = f'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n{xml}'
            out.writestr(zipfile.ZipInfo(name), document, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def file_name(*parts: str) -> str:
    """The parts' words, in a name that any file system takes."""
    plain = (" ".join(re.sub(r'[\\/:*?"<>|.]', " ", it).split()) for it in parts)
    printable = ("".join(filter(str.isprintable, it)) for it in plain)
    short = (it.encode()[:70].decode(errors="ignore").strip() for it in printable)
    return " - ".join(filter(None, short)) + ".xlsx"


def _relationships(**targets: str) -> str:
    listed = "".join(
        f'<Relationship Id="{kind}" Type="{_RELATIONS}/{kind}" Target="{target}"/>'
        for kind, target in targets.items()
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{listed}</Relationships>'


def _sheet(rows: Rows) -> str:
    longest = (max(len(str(it)) for it in column) for column in zip_longest(*rows, fillvalue=""))
    widths = "".join(
        f'<col min="{at}" max="{at}" width="{min(length, _WIDEST) + 2}" customWidth="1"/>'
        for at, length in enumerate(longest, 1)
    )
    data = "".join(_row(number, row) for number, row in enumerate(rows, 1))
    body = f"{_FROZEN_HEADINGS}<cols>{widths}</cols><sheetData>{data}</sheetData>"
    return f'<worksheet xmlns="{_MAIN}">{body}</worksheet>'


def _row(number: int, values: Sequence[Value]) -> str:
    cells = (
        _cell(f"{_letters(at)}{number}", value, _HEADING if number == 1 else _TEXT)
        for at, value in enumerate(values)
        if value != ""
    )
    return f'<row r="{number}">{"".join(cells)}</row>'


def _cell(address: str, value: Value, text_style: int) -> str:
    if isinstance(value, int):
        return f'<c r="{address}" s="{_NUMBER}"><v>{value}</v></c>'
    text = escape(_UNWRITABLE.sub(lambda it: f"_x{ord(it[0]):04X}_", str(value)))
    inline = f'<is><t xml:space="preserve">{text}</t></is>'
    return f'<c r="{address}" s="{text_style}" t="inlineStr">{inline}</c>'


def _letters(column: int) -> str:
    before, last = divmod(column, 26)
    return (_letters(before - 1) if before else "") + chr(ord("A") + last)
