"""Lists of invented people, laid out as services and programs export them."""

from io import BytesIO, StringIO
from zipfile import ZipFile

import pytest
import xlwt
from django.core.management import call_command
from openpyxl import load_workbook

from accounts.models import Member
from fairtable.club.member_list import columns, files, importing
from fairtable.club.models import UploadedList
from tests.club.test_member_list import (
    PEOPLE,
    PLAIN,
    SHARED,
    imported,
    people_in,
    rows_of,
    run,
    summary,
    workbook,
)
from tests.support.refusals import refused
from tests.support.results import signed_in

IDA_AND_TOM = [("Ida", "Moss", "i.moss@example.org"), ("Tom", "Reed", "tr77@example.org")]
# The headings, and a row with the first name, last name and address to fill in.
LAYOUTS = {
    "a form that calls addresses usernames": (
        "Time,Username,What is your name?",
        "9:02,{2},{0} {1}",
    ),
    "an address book": (
        "First Name,Last Name,Display Name,Nickname,Primary Email,Secondary Email",
        "{0},{1},{0} {1},,{2},other@example.org",
    ),
    "a display name the other way round": (
        "Display Name,Full name,Email",
        '"{1}, {0}",{0} {1},{2}',
    ),
    "only a display name": ("Display name,Email", "{0} {1},{2}"),
    "full names headed as usernames": ("Username,Email", "{0} {1},{2}"),
    "a blog's users": ("user_login,user_email,display_name", "{2},{2},{0} {1}"),
    "a mail program": (
        "First Name,Last Name,E-mail Address,E-mail Type,E-mail Display Name",
        "{0},{1},{2},SMTP,{0} {1} ({2})",
    ),
    "a phone's contacts": (
        "First Name,Last Name,Nickname,E-mail 1 - Label,E-mail 1 - Value",
        "{0},{1},,* Home,{2}",
    ),
    "a ticket shop": (
        "Order,Attendee first name,Attendee last name,Attendee email,Buyer email",
        "17,{0},{1},{2},buyer@example.org",
    ),
    "a French till": (
        "Nom adhérent;Prénom adhérent;Nom payeur;Email payeur;Montant (TTC, en €)",
        "{1};{0};Payeur;{2};12,50",
    ),
    "a German club": ("Mitgliedsnr.;Name;Vorname;E-Mail-Adresse", "17;{1};{0};{2}"),
    "a tick headed Mail": ("Name,Mail,Reach at", "{0} {1},yes,{2}"),
    "a number headed Member": ("Member,Name,Email", "1001,{0} {1},{2}"),
    "a date headed Login": ("Name,Login,Email", "{0} {1},5 Jan 2027,{2}"),
    "semicolons in a cell": ("Name,Games,Email", "{0} {1},Hearts;Acquire,{2}"),
    "a recipient in a cell": ("Name,Email", "{0} {1},{0} {1} <{2}>"),
    "recipients with no quotes": ("To:", "{1}, {0} <{2}>;"),
    "a bulleted list": ("", "- {0} {1} <{2}>"),
    "the address first": ("", "{2} ({0} {1})"),
}


@pytest.mark.parametrize(("headings", "row"), LAYOUTS.values(), ids=LAYOUTS)
def test_no_layout_puts_an_address_or_a_family_name_in_a_public_name(db, headings, row):
    text = "\n".join([headings, *(row.format(*person) for person in IDA_AND_TOM)])
    assert columns.guess(rows_of(text)).is_sure
    assert summary(imported(text)) == ["created Ida_M", "created Tom_R"]
    assert [*Member.objects.order_by("pk").values_list("email", flat=True)] == [
        email for _first, _last, email in IDA_AND_TOM
    ]


def test_the_headings_that_the_preview_shows_are_understood(db):
    text = "Name on the site,Real name,Email\nowl,Ida Moss,i@example.org"
    assert summary(imported(text)) == ["created owl"]
    text = "Nom sur le site;Nom complet;Courriel\nlark;Tom Reed;t@example.org"
    assert summary(imported(text)) == ["created lark"]


def test_addresses_alone_give_no_real_name_and_lend_nothing_to_a_public_one(db):
    outcomes = imported("i.moss@example.org tr77@example.org")
    assert summary(outcomes) == ["created member", "created member_2"]
    assert {each.entry.real_name for each in outcomes} == {""}


def test_a_full_name_that_is_written_as_one_word_stays_private(db):
    assert summary(imported("Full name,Email\n山田花子,h@example.org")) == ["created member"]


def test_one_stray_semicolon_does_not_become_the_separator():
    text = "Ida Moss,i@example.org\nTom; Reed,t@example.org\nKim Fox,k@example.org"
    assert [name for name, _email in people_in(text)] == ["Ida Moss", "Tom; Reed", "Kim Fox"]


def test_two_rows_with_one_name_and_no_address_are_two_people_in_each_import(db):
    text = "Name\tUser ID\nKim\tuser 1\nIda Moss\tuser 2\nKim\tuser 3"
    assert summary(imported(text)) == ["created Kim", "created Ida_M", "created Kim_2"]
    assert summary(imported(text)) == ["exists Kim", "exists Ida_M", "exists Kim_2"]


def test_a_member_called_nick_is_no_heading(db):
    text = "Name,Role,Email\nIda,Chair,i@example.org\nNick,Member,"
    assert summary(imported(text)) == ["created Ida", "created Nick"]
    assert columns.guess(rows_of("Ida,i@example.org\nNick,\nTom,t@example.org")).first_row == 1


@pytest.mark.parametrize(
    "text",
    [
        "Dear all\nThe hall is shut on Friday\nSee you soon",
        "Hello\nIda Moss <i@example.org>\nTom Reed <t@example.org>\nBest wishes",
        "Ida\nNick\nTom",
    ],
)
def test_text_that_may_be_no_list_is_asked_about(text):
    assert not columns.guess(rows_of(text)).is_sure


@pytest.mark.parametrize("foot", ["Page 1 of 2", "2 members", "Printed: Monday", "\nKeep private"])
def test_a_note_below_the_list_is_no_member(db, foot):
    assert [each.status for each in imported(PLAIN + foot)] == ["created", "created", "refused"]


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        (b"BEGIN:VCARD\r\nFN:Ida Moss\r\nEND:VCARD", "contact cards"),
        (b"dn: cn=Ida Moss\nmail: i@example.org", "contact cards"),
        (b"<table><tr><td>Ida Moss</td></tr></table>", "a web page or XML"),
        ('<?xml version="1.0"?><Workbook/>'.encode("utf-16"), "a web page or XML"),
        (b'{\n "members": []}', "cannot be read as a list"),
        (b"%PDF-1.7\n", "cannot be read as a list"),
        (b"PK\x03\x04 cut short", "cannot be read as a list"),
    ],
)
def test_a_file_of_another_kind_is_refused_as_what_it_is(content, fault):
    with pytest.raises(files.Unreadable) as caught:
        rows_of(content)
    assert fault in str(caught.value)


WITH_A_LEAVER = [("Full name", "Email"), PEOPLE[0], ("Gone Away", "gone@example.org"), PEOPLE[1]]


def xlsx_with_third_row_hidden():
    book = load_workbook(BytesIO(workbook([["Fees"]], WITH_A_LEAVER)))
    book.worksheets[1].row_dimensions[3].hidden = True
    book.save(file := BytesIO())
    return file.getvalue()


def xls_with_third_row_hidden():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Members")
    for row, cells in enumerate(WITH_A_LEAVER):
        for column, cell in enumerate(cells):
            sheet.write(row, column, cell)
    sheet.row(2).hidden = True
    book.save(file := BytesIO())
    return file.getvalue()


def ods_with_third_row_hidden():
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(
        f'<table:table-row table:visibility="{"filter" if at == 2 else "visible"}">'
        f"{''.join(map(cell.format, cells))}</table:table-row>"
        for at, cells in enumerate(WITH_A_LEAVER)
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    with ZipFile(file := BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Members">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return file.getvalue()


@pytest.mark.parametrize(
    "made", [xlsx_with_third_row_hidden, xls_with_third_row_hidden, ods_with_third_row_hidden]
)
def test_hidden_rows_are_left_out_of_each_kind_of_workbook(made):
    assert people_in(made()) == PEOPLE
    assert files.read(made(), most_megabytes=1).hidden_rows == (3,)


def preview_of(content):
    return f"/owner/invitations/import/{importing.keep_upload(content).pk}/"


def test_the_preview_tells_of_hidden_rows_and_offers_the_other_sheets(new_member, real_child):
    owner, preview = signed_in(new_member(is_owner=True)), preview_of(xlsx_with_third_row_hidden())
    page = owner.get(preview).text
    assert "1 row is hidden in the spreadsheet" in page
    assert "Gone Away" not in page
    assert "Fees" in owner.get(preview, {"sheet": "Sheet"}).text
    assert "no sheet of that name" in owner.get(preview, {"sheet": "Other"}).text


def test_the_owner_chooses_the_encoding_where_it_is_not_certain(new_member):
    owner = signed_in(new_member(is_owner=True))
    preview = preview_of("Full name;Email\nIda Møller;i@example.org".encode("cp850"))
    assert "Are the accents right" in owner.get(preview).text
    assert "Møller</bdi> (MS-DOS 850)" in owner.get(preview, {"encoding": "cp1252"}).text
    assert "no encoding of that name" in owner.get(preview, {"encoding": "zip"}).text
    owner.post(f"{preview}?encoding=cp850")
    assert Member.objects.get(email="i@example.org").real_name == "Ida Møller"
    assert not UploadedList.objects.exists()
    assert "Are the accents right" not in owner.get(preview_of(PLAIN.encode())).text


def test_the_command_says_when_the_encoding_is_not_certain(db, tmp_path):
    (path := tmp_path / "list.csv").write_bytes("Full name\nIda Møller".encode("cp850"))
    call_command("importmembers", path, "--dry-run", stdout=StringIO(), stderr=(said := StringIO()))
    assert "--encoding" in said.getvalue()
    assert "cp850 (Møller)" in said.getvalue()
    assert run(path, "--encoding", "cp850")[1][0]["real_name"] == "Ida Møller"


def test_a_corrected_address_is_saved_until_its_member_has_joined(db):
    imported(PLAIN)
    zoe, _emile = imported(PLAIN.replace("zoe@example.org", "lefevre@home.example"))
    assert (zoe.status, zoe.corrected_from) == ("exists", "zoe@example.org")
    assert Member.objects.get(name="Zoé_L").email == "lefevre@home.example"
    imported("Name,Email\nÉmile Müller,emile@example.com")
    assert Member.objects.get(name="Émile_M").email == "emile@example.org"
    imported("Name,Email\nÉmile Müller,emille@example.org")
    assert Member.objects.get(name="Émile_M").email == "emille@example.org"
    Member.objects.update(has_joined=True)
    zoe, _emile = imported(PLAIN.replace("zoe@", "zoey@"))
    assert zoe.is_a_question
    assert Member.objects.get(name="Zoé_L").email == "lefevre@home.example"


NAMESAKES = "Name,Email\nZoé Lefèvre,junior@school.example\nÉmile Müller,m@work.example"


def test_a_namesake_with_another_address_is_a_question_and_its_answer_is_remembered(new_member):
    imported(PLAIN)
    owner, preview = signed_in(new_member(is_owner=True)), preview_of(NAMESAKES.encode())
    assert "who is Zoé Lefèvre, junior@school.example?" in owner.get(preview).text
    owner.post(preview, {"row_2": "new", "row_3": "same"})
    assert dict(Member.objects.filter(is_owner=False).values_list("name", "email")) == {
        "Zoé_L": "zoe@example.org",
        "Zoé_L_2": "junior@school.example",
        "Émile_M": "m@work.example",
    }
    assert summary(imported(NAMESAKES)) == ["exists Zoé_L_2", "exists Émile_M"]


def test_the_command_leaves_a_namesake_out_until_it_is_told(db, tmp_path):
    imported(PLAIN)
    (path := tmp_path / "list.csv").write_text(NAMESAKES)
    code, lines = run(path)
    assert (code, [line["status"] for line in lines]) == (1, ["refused", "refused"])
    code, (zoe, emile) = run(path, "--new", "2", "--same", "3")
    assert (code, zoe["status"], emile["corrected_from"]) == (0, "created", "emile@example.org")


@pytest.mark.skipif(not SHARED.exists(), reason="The shared samples are not here.")
@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("forms-download-username.csv", "Ann_L Bob_R Zoé_L"),
        ("heading-from-the-manual.csv", "heron tern"),
        ("thunderbird.csv", "Ann_L Bob_R Zoé_L"),
        ("meetup-two-called-sam.xls", "Ann_L Sam Bob_R Sam_2"),
        ("paste-spaces.txt", "member member_2 member_3"),
        ("paste-outlook-unquoted.txt", "Ann_L Bob_R Zoé_L"),
    ],
)
def test_the_shared_exports_give_their_members(db, name, expected):
    code, lines = run(SHARED / "exports" / name)
    assert (code, [line["name"] for line in lines]) == (0, expected.split())


def test_a_refusal_says_how_to_save_the_list(real_child):
    with refused("bad_list") as caught:
        importing.read(b"<html><table></table></html>")
    assert "save it as Excel" in caught.value.message
