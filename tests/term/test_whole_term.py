"""Two weeks of a simulated class for each LMS, through the commands in docs/instructors.md."""

import zipfile

from term_support import (
    ABSENT,
    CLASS,
    LI,
    OTHER_SAM,
    SAM,
    SECRETS,
    ZOE,
    exported,
    grade,
    make_course,
    mark,
    notebook,
    page,
    read_csv,
    run,
    write_lesson,
)

from lib.teach.lms.simulated import canvas_gradebook, moodle_worksheet, write_zip

SETTINGS = """
timezone = "America/New_York"
[late]
grace_minutes = 15
percent_per_day = 10
[due]
week1 = "2027-01-15 23:59"
"""
FLOOR = "def half(x):\n    return x // 2"


def week_one(course):
    return {
        ZOE: notebook(course),
        SAM: notebook(course, half=FLOOR),
        OTHER_SAM: notebook(course, double=None),
        LI: notebook(course)[:200],
    }


def with_a_faulty_check(course):
    """One that the model passes, and that fails nobody who rounds down."""
    write_lesson(course.root, "week1", half_of_three="half(3)")


def scores(course, lesson="week1"):
    return {one: (row["status"], row["score"]) for one, row in exported(course, lesson).items()}


def add_settings(course, text):
    with (course.root / "term.toml").open("a") as file:
        file.write(text)


def archived(course):
    with zipfile.ZipFile(course.root / "feedback" / "week1.zip") as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_a_term_on_canvas(tmp_path):
    course = make_course(tmp_path, "week1", "week2")
    book = canvas_gradebook(tmp_path / "roster.csv", CLASS, {"Week 1": 50, "Homework B": 10})
    add_settings(course, SETTINGS)
    with_a_faulty_check(course)
    files = {
        one.canvas_file(one.number + 400, "week1.ipynb", late=one is ZOE): text
        for one, text in week_one(course).items()
    }
    grade(course, "week1", "--from", write_zip(tmp_path / "submissions.zip", files))
    assert scores(course) == {
        "101": ("graded", "5"),
        "102": ("graded", "5"),
        "103": ("graded", "3"),
        "104": ("unreadable", ""),
        "105": ("missing", ""),
    }
    mark(course, "101", 5, "Well argued.")
    mark(course, "102", 4)

    write_lesson(course.root, "week1")
    assert scores(course)["101"] == ("ungraded", "")  # Until the fixed check has been applied.
    grade(course, "week1")
    rows = exported(course)
    assert [rows[one]["score"] for one in ("101", "102")] == ["10", "6"]
    assert (rows["101"]["handed_in"], rows["101"]["late_penalty"]) == ("", "0")
    assert "calls it late" in rows["101"]["note"]
    assert (rows["103"]["to_mark"], rows["103"]["final"]) == ("1", "no")

    add_settings(course, '[handed_in.week1]\n101 = "2027-01-18 09:00"\n')
    assert scores(course)["101"] == ("graded", "7")
    add_settings(course, '[extensions.week1]\n"Zoë Müller" = "2027-01-17 23:59"\n')
    assert scores(course)["101"] == ("graded", "9")

    said = run(course, "export", "--fill", book, "--to", "upload.csv")
    expected = book.read_bytes().replace(b"s101@example.edu,A,", b"s101@example.edu,A,45.00")
    expected = expected.replace(b"s102@example.edu,A,", b"s102@example.edu,A,30.00")
    assert (tmp_path / "upload.csv").read_bytes() == expected
    for left_out in ("(103): 1 answer to mark", "(104): unreadable", "(105): missing"):
        assert left_out in said

    run(course, "feedback", "week1")
    pages = archived(course)
    assert set(pages) == {name.replace("week1.ipynb", "feedback.html") for name in files}
    hers = pages["müllerzoë_LATE_101_501_feedback.html"]
    assert "Well argued." in hers and "late penalty of 1" in hers
    assert not any(secret in text for secret in SECRETS for text in pages.values())

    second = {OTHER_SAM.canvas_file(900, "week2.ipynb"): notebook(course, "week2", why=None)}
    grade(course, "week2", "--from", write_zip(tmp_path / "submissions.zip", second))
    assert scores(course, "week2")["103"] == ("graded", "5")
    fill = ["export", "--fill", book, "--to", "upload.csv", "--lesson", "week2"]
    assert "no column for week2" in run(course, *fill, fails=True)
    run(course, *fill, "--column", "Homework B")
    column = [row["Homework B (502)"] for row in read_csv(tmp_path / "upload.csv")]
    assert column == ["Manual Posting", "10.00", "", "", "5.00", "", ""]


def test_a_term_on_moodle(tmp_path):
    course = make_course(tmp_path, "week1", "week2")
    times = dict.fromkeys(CLASS, "Saturday, 16 January 2027, 12:10 AM")
    times |= {ZOE: "Sunday, 17 January 2027, 9:00 AM", ABSENT: "-"}
    moodle_worksheet(tmp_path / "roster.csv", 1, times)
    add_settings(course, SETTINGS)
    with_a_faulty_check(course)

    def download(week, work):
        files = {one.moodle_file(week, "mine.ipynb"): text for one, text in work.items()}
        sheet = moodle_worksheet(tmp_path / f"week{week}.csv", week, times)
        return f"week{week}", "--from", write_zip(tmp_path / "in.zip", files), "--worksheet", sheet

    work = week_one(course)
    grade(course, *download(1, work))
    assert scores(course)[ZOE.email] == ("graded", "3")
    assert scores(course)[SAM.email] == ("graded", "5")
    mark(course, ZOE.email, 5, "Well argued.")
    mark(course, SAM.email, 4)

    write_lesson(course.root, "week1")
    said = grade(course, *download(1, work | {LI: notebook(course, why=None)}))
    assert "1 resubmitted" in said
    add_settings(course, f'[extensions.week1]\n"{ZOE.email}" = "2027-01-18 12:00"\n')
    assert scores(course) == {
        ZOE.email: ("graded", "10"),
        SAM.email: ("graded", "6"),
        OTHER_SAM.email: ("graded", "3"),
        LI.email: ("graded", "5"),
        ABSENT.email: ("missing", ""),
    }

    grade(course, *download(2, {OTHER_SAM: notebook(course, "week2", why=None)}))
    for week, expected in {
        1: ["100.00", "60.00", "", "50.00", ""],
        2: ["", "", "50.00", "", ""],
    }.items():
        run(course, "export", "--fill", f"week{week}.csv", "--to", "upload.csv")
        before, after = read_csv(tmp_path / f"week{week}.csv"), read_csv(tmp_path / "upload.csv")
        assert after == [row | {"Grade": new} for row, new in zip(before, expected, strict=True)]
    mixed_up = ["export", "--fill", "week2.csv", "--lesson", "week1", "--to", "upload.csv"]
    assert "It is the worksheet of week2" in run(course, *mixed_up, fails=True)

    run(course, "feedback", "week1")
    assert archived(course) == {
        one.moodle_file(1, "feedback.html"): page(course, one.email) for one in work
    }
    assert "Well argued." in page(course, ZOE.email)
    assert "late penalty" not in page(course, ZOE.email)
