from datetime import date
from io import BytesIO

from openpyxl import load_workbook
from python_calamine import CalamineWorkbook

from fairtable.foundation import spreadsheets

TEXTS = ["=SUM(A1)", "-2", "007", "TRUE", "#N/A", "a_x0041_", "Zoé"]


def test_text_stays_text_in_a_workbook_and_numbers_and_dates_are_values():
    values = [1, 2.5, date(2027, 1, 5)]
    content = spreadsheets.download("x", "xlsx", [TEXTS, values]).content
    assert {cell.data_type for cell in load_workbook(BytesIO(content)).active[1]} == {"s"}
    book = CalamineWorkbook.from_filelike(BytesIO(content))
    texts, read = book.get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert (texts, read[:3]) == (TEXTS, values)


def test_a_character_that_xml_cannot_hold_does_not_spoil_a_workbook():
    content = spreadsheets.download("x", "xlsx", [["a\uffff\x01", "b"]]).content
    assert load_workbook(BytesIO(content)).active["B1"].value == "b"
