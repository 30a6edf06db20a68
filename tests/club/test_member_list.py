import json
from io import BytesIO, StringIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.core.management import CommandError, call_command
from openpyxl import Workbook

from accounts import actions as accounts
from accounts.actions import change
from accounts.models import Member
from fairtable.club.member_list import columns, files, importing
from fairtable.club.member_list.entries import entries_of
from fairtable.club.models import UploadedList
from fairtable.foundation.web.request_sizes import MEMBER_LIST_MEGABYTES
from tests.support.refusals import refused
from tests.support.results import signed_in
from tests.support.site import ROOT

SHARED = ROOT.parent / "shared/members"
PEOPLE = [("Zoé Lefèvre", "zoe@example.org"), ("Émile Müller", "emile@example.org")]
PLAIN = "Full name,Email\nZoé Lefèvre,zoe@example.org\nÉmile Müller,emile@example.org\n"


def rows_of(content):
    content = content.encode() if isinstance(content, str) else content
    return files.read(content, MEMBER_LIST_MEGABYTES).rows


def people_in(content):
    rows = rows_of(content)
    layout = columns.guess(rows)
    assert layout.is_sure
    return [(entry.real_name, entry.email) for entry in entries_of(rows, layout)]


def imported(text):
    rows = rows_of(text)
    return importing.import_members(rows, columns.guess(rows))


def summary(outcomes):
    return [f"{each.status} {each.name}" for each in outcomes]


def workbook(*sheets):
    book = Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file := BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252", "mac_roman", "cp850"]
)
def test_a_list_is_read_in_any_common_encoding(encoding):
    assert people_in(PLAIN.replace("\n", "\r\n").encode(encoding)) == PEOPLE


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", ["Paweł Wałęsa", "Michał Dąbrowski"]),
        ("cp1251", ["Александр Петров", "Мария Иванова", "Дмитрий Смирнов"]),
    ],
)
def test_other_alphabets_survive_an_old_encoding(encoding, names):
    text = "Full name;Email\n" + "".join(f"{name};a@example.org\n" for name in names)
    assert [name for name, _email in people_in(text.encode(encoding))] == names


@pytest.mark.parametrize(
    "text",
    [
        *(PLAIN.replace(",", separator) for separator in (";", "\t", " | ", ", ", "    ")),
        PLAIN.replace("\n", "\r"),
        f"```csv\n{PLAIN}```",
        "sep=;\n" + PLAIN.replace(",", ";"),
        f"Members, winter\nContact: club@example.org\n\n{PLAIN}\nTotal: 2\n",
        "COURRIEL;Tél;NOM;Prénom\nZoe@Example.org;01;Lefèvre;Zoé\n;;;\nemile@example.org;;Müller;Émile",
        "Paid,Surname,Name,E-mail address\nyes,Lefèvre,Zoé,zoe@example.org\n"
        "no,Müller,Émile,mailto:emile@example.org",
        'Notes,Name,Mail\n"two\nlines",Zoé Lefèvre,zoe@example.org\n'
        '"x" ,Émile Müller,emile@example.org',
        "| Name | Email |\n|---|---|\n| Zoé Lefèvre | zoe@example.org |\n"
        "| Émile Müller | emile@example.org |",
        'Zoé Lefèvre <zoe@example.org>, "Émile Müller" <emile@example.org>',
        "1. Zoé Lefèvre - zoe@example.org\n2. Émile Müller (emile@example.org)",
        "Zoé Lefèvre\tzoe@example.org\nÉmile Müller\temile@example.org",
    ],
)
def test_a_list_is_read_however_it_was_laid_out(text):
    assert people_in(text) == PEOPLE


def test_a_workbook_is_read_from_the_sheet_that_has_the_members():
    members = [["Our club"], [], ["No.", "Nom complet", "Adresse e-mail"]]
    members += [[number, *person] for number, person in enumerate(PEOPLE)]
    assert people_in(workbook([["Fees"], [12.5]], members)) == PEOPLE


@pytest.mark.parametrize(
    "text",
    [
        "Wer,Wo,Post\nAnn Lee,Bonn,a@example.org",
        "Name,Email,E-mail\nAnn,a@example.org,b@example.org",
    ],
)
def test_it_does_not_guess_between_columns(text):
    assert not columns.guess(rows_of(text)).is_sure


def test_each_row_gets_a_name_that_the_site_can_take(new_member):
    new_member("Bill", email="bill@example.org")
    outcomes = imported(
        "Nickname,Full name,Email\n"
        "Dana the Red,,\n,Ann Lee,\n,Ann Lang,\nAnn_L,,\n,DUPONT Marie,\n,,j.doe@example.org\n"
        "Al,,\nadmin,Sam Poe,\nBiII,,\nbill,Bill Two,two@example.org\n!!!,,x@example.org\nשרה לוי,,"
    )
    assert [each.name for each in outcomes] == [
        *("Dana_the_Red", "Ann_L_2", "Ann_L_3", "Ann_L", "Marie_D", "member"),
        *("Al_2", "Sam_P", "BiII_2", "bill_3", "member_2", "שרה_לוי"),
    ]
    assert Member.objects.count() == len(outcomes) + 1


def test_a_bad_row_is_named_and_stops_no_other(db):
    outcomes = imported(
        'Name,Email,Paid\nann,not an address\n"bob,b@example.org\n,,yes\n'
        'c@example.org\ndan,"d@example.org"\neve,e@example.org f@example.org\n'
    )
    assert [(each.entry.row, each.status) for each in outcomes] == [
        *[(2, "refused"), (3, "created"), (4, "refused")],
        *[(5, "refused"), (6, "created"), (7, "refused")],
    ]
    assert "not an address" in outcomes[0].error


def test_a_second_import_changes_nothing_whatever_members_did_meanwhile(new_member):
    new_member("boss", email="jane@example.org")
    text = (
        "Nickname,Full name,Email\n,Jane Doe,jane@example.org\n,Mum Lee,lee@example.org\n"
        ",Kid Lee,lee@example.org\n,Jo Fox,one@example.org\n,Jo Fox,two@example.org\n"
        ",Jo Fox,two@example.org\n"
    )
    assert summary(imported(text)) == [
        *("exists boss", "created Mum_L", "created Kid_L"),
        *("created Jo_F", "created Jo_F_2", "exists Jo_F_2"),
    ]
    change(Member.objects.get(name="Mum_L"), real_name="", email="")
    accounts.erase(Member.objects.get(name="Kid_L"))
    before = list(Member.objects.values())
    again = imported(text)
    assert [each.status for each in again] == ["exists", "exists", "refused", *["exists"] * 3]
    assert list(Member.objects.values()) == before


@pytest.mark.slow
def test_the_limits_hold_also_for_what_a_workbook_unpacks_to(db):
    packed = BytesIO(workbook([["Name"], ["ann"]]))
    with ZipFile(packed, "a", ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", b" " * importing.MOST_BYTES)
    cut_short = b"PK\x03\x04".ljust(importing.MOST_BYTES + 1)
    for content in (packed.getvalue(), cut_short):
        with refused("bad_list") as caught:
            importing.read(content)
        assert "5 MB at most, also once it is unpacked" in caught.value.message
    rows = rows_of("Full name\n" + "".join(f"Ann L{n}\n" for n in range(files.MOST_ROWS + 1)))
    assert len({each.name for each in importing.preview(rows[:-1], columns.guess(rows))}) == 5000
    with refused("bad_list"):
        importing.preview(rows, columns.guess(rows))


def run(path, *options):
    try:
        call_command("importmembers", str(path), *options, stdout=(printed := StringIO()))
        code = 0
    except CommandError as error:
        code = error.returncode
    return code, [json.loads(line) for line in printed.getvalue().splitlines()]


def test_the_command_prints_each_row_and_a_dry_run_prints_the_same(db, tmp_path):
    (path := tmp_path / "list.csv").write_text(PLAIN + "Bad Row,@\n")
    dry = run(path, "--dry-run")
    assert not Member.objects.exists()
    assert run(path) == dry
    code, (first, _second, third) = dry
    assert first == {
        "row": 2,
        "name": "Zoé_L",
        "real_name": "Zoé Lefèvre",
        "email": "zoe@example.org",
        "status": "created",
    }
    assert (code, third["status"], bool(third["error"])) == (1, "refused", True)
    assert run(tmp_path / "missing.csv") == run(ROOT / "static/img/app-icon.png") == (2, [])
    path.write_text("Wer,Wo\nAnn Lee,Bonn")
    assert run(path) == (2, [])
    assert run(path, "--columns", "real_name", "--first-row", "2")[1][0]["name"] == "Ann_L"


def test_the_shared_samples_all_give_the_same_five_members(db):
    samples = [*SHARED.glob("*.[ct][sx][vt]")]
    if not samples:
        pytest.skip("The shared samples are not here.")
    for sample in samples:
        outcomes = imported(sample.read_bytes())
        assert [each.name for each in outcomes] == [
            *("north", "Zoé", "Dana_the_Red", "Test_F", "omar_n")
        ]
    assert Member.objects.get(name="Zoé").real_name == "Test Mémber Two"


def test_the_page_asks_which_column_is_which_and_keeps_no_copy(new_member, client):
    owner = signed_in(new_member(is_owner=True))
    pasted = {"pasted": "Wer\tWo\tPost\nAnn Lee\tBonn\ta@example.org"}
    preview = owner.post("/owner/invitations/import/", pasted).url
    assert "Add 1 member" not in owner.get(preview).text
    owner.post(preview)
    assert Member.objects.count() == 1
    chosen = f"{preview}?real_name=0&email=2&first_row=2"
    assert "Add 1 member" in owner.get(chosen).text
    assert owner.post(chosen).url == owner.post(chosen).url == "/owner/invitations/"
    assert Member.objects.get(email="a@example.org").real_name == "Ann Lee"
    assert ["Ann_L" in viewer.get("/players/").text for viewer in (owner, client)] == [True, False]
    assert not UploadedList.objects.exists()


def test_the_export_holds_no_formula_and_can_be_imported(new_member):
    owner = new_member(is_owner=True)
    change(new_member("-dash"), real_name="=SUM(A1)")
    exported = signed_in(owner).get("/owner/members.csv").content
    assert b"'-dash,'=SUM(A1)" in exported
    assert sorted(summary(imported(exported))) == ["exists -dash", "exists north"]


def test_the_export_as_a_workbook_can_be_imported(new_member):
    owner = new_member(is_owner=True)
    change(new_member("007"), real_name="=SUM(A1)")
    exported = signed_in(owner).get("/owner/members.xlsx").content
    assert ["007", "=SUM(A1)"] in [row.cells[:2] for row in rows_of(exported)]
    assert sorted(summary(imported(exported))) == ["exists 007", "exists north"]
