import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from term_support import CLASS

from lib.errors import CourseError
from lib.teach import table
from lib.teach.lms import moodle
from lib.teach.lms.records import GradeColumn, Source
from lib.teach.lms.simulated import canvas_gradebook, moodle_worksheet
from lib.teach.people import Person, Roster
from lib.teach.roster import people_in, read_sheet

PEOPLE = [Person("1101", "Zoë Müller", "zoe@example.edu"), Person("1102", "Lee, Sam", "sam@x.edu")]
PLAIN = 'student_id,name,email\n1101,Zoë Müller,zoe@example.edu\n1102,"Lee, Sam",sam@x.edu\n'


def read(tmp_path, text):
    path = tmp_path / "roster.csv"
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return read_sheet(path)


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        "\ufeff" + PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        "Class list, spring\n,,\n" + PLAIN.replace("\n", "\n,,\n\n"),
        PLAIN.replace("1101", "1101.0").replace("Zoë M", "Zoe\u0308\xa0M"),
        PLAIN + PLAIN,
        "sep=;\nStudent ID;NAME;E-mail\n1101;Zoë Müller;ZOE@example.edu\n1102;Lee, Sam;sam@x.edu",
        "Email\tFull name\tID\nzoe@example.edu\tZoë Müller\t1101\nsam@x.edu\tLee, Sam\t1102",
    ],
)
def test_a_roster_reads_the_same_however_it_was_saved(tmp_path, text):
    assert people_in(read(tmp_path, text)).people == PEOPLE


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no column called"),
        ("name,mark\nSam,3\n", "no column called"),
        ("id,name\n", "no students"),
        ("id,name\n1,Sam\n01,Ana\n", "line 3: the id 01 is also on line 2"),
        ("id,name\n,Sam\n", "line 2: Sam has no id"),
        ("id,name\n1,Lee, Sam\n", "line 2: there are more cells"),
        ("id,name\n../up,Sam\n", "cannot be the name of a folder"),
        ("id,name\n2.02701E+11,Sam\n", "Format that column as text"),
        ('id,name\n1,"Sam\n2,Ana\n', "quote left open"),
        ("id,name\n1,Sam\nTotal,1\n", "line 3: 'Total' is not a student"),
        ("id,ID\n1,2\n", "two columns"),
        (PLAIN.encode("cp1252"), "Save it again as CSV UTF-8"),
        pytest.param("id\n" + "x\n" * table.MAX_ROWS, "more than 20,000 rows", id="long"),
        pytest.param("x" * (table.MAX_BYTES + 1), "larger than 20 MB", id="large"),
    ],
)
def test_a_bad_roster_is_refused_with_the_cause(tmp_path, text, cause):
    with pytest.raises(CourseError, match=cause):
        read(tmp_path, text)


def test_a_class_list_with_split_names_and_a_section_is_not_canvas(tmp_path):
    sheet = read(tmp_path, "ID,Last name,First name,Section\n7,Lee,Sam,A\n")
    assert (sheet.source, sheet.listings[0].person) == (Source.PLAIN, Person("7", "Sam Lee"))


def test_canvas_gradebook_lists_students_and_nothing_else(tmp_path):
    text = canvas_gradebook(tmp_path / "c.csv", CLASS, {"week1": 10}).read_text(encoding="utf-8")
    sheet = read(tmp_path, text + '"Student, Test",999,,abc,A,,\n')
    assert sheet.source is Source.CANVAS
    found = [(one.person.id, one.person.name) for one in sheet.listings]
    assert found == [(str(one.number), one.name) for one in CLASS]


def test_canvas_gradebook_with_split_names(tmp_path):
    sheet = read(tmp_path, "LastName;FirstName;ID;Section;Quiz (5)\nLee;Sam;7;A;\n")
    assert (sheet.source, sheet.listings[0].person.name) == (Source.CANVAS, "Sam Lee")


def test_a_translated_moodle_worksheet_reads_like_an_english_one(tmp_path):
    path = moodle_worksheet(tmp_path / "m.csv", 1, dict.fromkeys(CLASS, "15.01.2027 10:00"))
    body = path.read_text(encoding="utf-8").partition("\n")[2]
    header = "ID,Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Änderbar,Abgabe,Bewertet,Text\n"
    german = header + body.replace("Participant ", "Teilnehmer/in").replace("100.00", '"100,00"')
    english, sheet = read_sheet(path), read(tmp_path, german)
    assert [(one.person, one.key, one.handed_in) for one in sheet.listings] == [
        (one.person, one.key, one.handed_in) for one in english.listings
    ]
    assert moodle.grade_column(sheet.table) == GradeColumn(4, 100, ",")


def test_a_number_that_two_systems_share_joins_nobody():
    roster = Roster([Person("101", "Sam Lee"), Person("7", "Zoë Müller")])
    from_canvas = Person("101", "müllerzoë", canvas_id="101")
    assert roster.assign({"her": from_canvas}) == {"her": roster.people[1]}


def test_namesakes_are_never_guessed():
    roster = Roster([Person("a", "Sam Lee")])
    assert roster.assign({"1": Person("1", "leesam"), "2": Person("2", "leesam")}) == {}


CELLS = st.text(' ab,;"\né\t', max_size=5)


@settings(max_examples=60)
@given(
    st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=4),
    st.sampled_from(",;\t"),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
)
def test_filling_a_cell_changes_no_other_byte(tmp_path_factory, rows, separator, ending, quoting):
    def saved(grade):
        text = io.StringIO()
        writer = csv.writer(text, delimiter=separator, lineterminator=ending, quoting=quoting)
        body = [[n, left, grade, right] for n, (left, right) in enumerate(rows)]
        writer.writerows([["id", "left", "grade", "right"], *body])
        return "\ufeff" + text.getvalue()

    found = read(tmp_path_factory.getbasetemp(), saved("")).table
    assert found.text_with({(row.start, 2): "7,50" for row in found.rows}) == saved("7,50")
