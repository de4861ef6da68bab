import io
import stat
import tarfile
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from term_support import CLASS, LI, OTHER_SAM, SAM, ZOE, make_course

from lib.errors import CourseError
from lib.teach import archive
from lib.teach.intake import take_in, unplaced_folder
from lib.teach.lms.simulated import canvas_gradebook, moodle_worksheet, write_zip
from lib.teach.standings import standings

PLAIN_ROSTER = "id,name\nzm,Zoë Müller\nsl1,Sam Lee\nsl2,Sam Lee\n"


@pytest.fixture
def course(tmp_path):
    return make_course(tmp_path / "course")


def take(course, files, worksheet=None):
    return take_in(course, "week1", write_zip(course.root.parent / "in.zip", files), worksheet)


def contents(folder):
    paths = (path for path in folder.rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text() for path in paths}


def submitted(course):
    return {one: contents(course.submitted(one, "week1")) for one in course.students("week1")}


def zipped(files):
    return write_zip(io.BytesIO(), files).getvalue()


def test_canvas_download(course):
    intake = take(
        course,
        {
            ZOE.canvas_file(1, "my_week_1.ipynb", late=True): "zoe",
            SAM.canvas_file(9, "week1.ipynb"): "first try",
            SAM.canvas_file(10, "week1-1.ipynb"): "second try",
            OTHER_SAM.canvas_file(3, "work.zip"): zipped({"a/week1.ipynb": "sam", "a/b/c": "d"}),
            LI.canvas_file(4, "timestamp.txt"): "2001-01-01",
            "van_der_berg_106_text.html": "typed",
            "LATE_anon_Ab3dE_7_week1.ipynb": "anonymous",
            "__MACOSX/._" + ZOE.canvas_file(1, "my_week_1.ipynb"): "clutter",
            "notes.txt": "stray",
        },
    )
    assert submitted(course) == {
        "101": {"my_week_1.ipynb": "zoe"},
        "102": {"week1-1.ipynb": "second try"},
        "103": {"week1.ipynb": "sam", "b/c": "d"},
        "104": {"their-timestamp.txt": "2001-01-01"},
        "106": {"text.html": "typed"},
        "anon_Ab3dE": {"week1.ipynb": "anonymous"},
    }
    assert sorted(contents(course.root / "intake").values()) == ["first try", "stray"]
    assert intake.unplaced == ["notes.txt: its name is not in Canvas's form"]
    late = [one.student for one in standings(course, "week1") if one.late.lms_says_late]
    assert late == ["101", "anon_Ab3dE"]


@pytest.mark.parametrize("joint", ["/", "_/", "_"])
def test_moodle_download_in_each_layout(course, joint):
    sheet = moodle_worksheet(course.root / "w.csv", 1, dict.fromkeys(CLASS, "-"))
    names = {one: one.moodle_file(1, "week1.ipynb").replace("/", joint) for one in CLASS}
    take(course, {f"wrapper/{name}": one.email for one, name in names.items()}, sheet)
    assert submitted(course) == {one.email: {"week1.ipynb": one.email} for one in CLASS}
    feedback = standings(course, "week1")[0].receipt.feedback_name
    assert feedback == names[ZOE].replace("week1.ipynb", "feedback.html")


def test_moodle_namesakes_stay_apart_until_a_worksheet_tells_who_they_are(course):
    moodle_worksheet(course.root / "roster.csv", 7, dict.fromkeys([ZOE, SAM, OTHER_SAM], "-"))
    files = {one.moodle_file(1, "week1.ipynb"): one.email for one in (ZOE, SAM, OTHER_SAM)}
    assert sum("add --worksheet" in note for note in take(course, files).notes) == 2
    folders = course.students("week1")
    assert folders == [ZOE.email, "sam-lee-100102", "sam-lee-100103"]
    take(course, files, moodle_worksheet(course.root / "w.csv", 1, dict.fromkeys(CLASS, "-")))
    found = {one.student: one.person.id for one in standings(course, "week1")}
    assert found == dict(zip(folders, [ZOE.email, SAM.email, OTHER_SAM.email], strict=True))


def test_another_assignments_worksheet_is_refused(course):
    sheet = moodle_worksheet(course.root / "w.csv", 2, dict.fromkeys(CLASS, "-"))
    with pytest.raises(CourseError, match="not the Moodle worksheet that goes with"):
        take(course, {ZOE.moodle_file(1, "week1.ipynb"): "zoe"}, sheet)
    assert submitted(course) == {}


def test_a_roster_that_comes_later_gives_the_same_people(course):
    files = {one.canvas_file(one.number, "week1.ipynb"): "work" for one in (ZOE, SAM)}
    take(course, files)
    (course.root / "roster.csv").write_text(
        "id,name,canvas_id\nzm,Zoë Müller,\nsl1,Sam Lee,103\nsl2,Sam Lee,102\n", encoding="utf-8"
    )
    assert take(course, files).changes == {"unchanged": 2}
    found = [(one.person.id, one.student, one.status) for one in standings(course, "week1")]
    assert found == [
        ("sl1", "sl1", "missing"),
        ("sl2", "102", "ungraded"),
        ("zm", "101", "ungraded"),
    ]


@pytest.mark.parametrize(
    "layout",
    [
        "{}.ipynb",
        "{}/week1.ipynb",
        "{}/week1/homework.ipynb",
        "all/class/{}/week1.ipynb",
        "week1/{}_week1.ipynb",
        "Week1 - {} (1).ipynb",
    ],
)
def test_plain_layouts(course, layout):
    take(course, {layout.format(name): name for name in ("ana", "zoë")})
    assert {one: list(files.values()) for one, files in submitted(course).items()} == {
        "ana": ["ana"],
        "zoë": ["zoë"],
    }


def test_a_lone_students_folder_is_not_mistaken_for_a_wrapper(course):
    take(course, {"ana/week1.ipynb": "work", "ana/scratch.ipynb": "more", "ana/data/x": "1"})
    assert course.students("week1") == ["ana"]


def test_a_hidden_folder_is_not_a_student(course):
    take(course, {"ana.ipynb": "work", ".ipynb_checkpoints/ana-checkpoint.ipynb": "draft"})
    assert course.students("week1") == ["ana"]


def test_numbers_in_plain_names_are_not_canvas_ids(course):
    (course.root / "roster.csv").write_text(PLAIN_ROSTER, encoding="utf-8")
    take(course, {"sl1_2027_1_week1.ipynb": "one", "sl2_2027_1_week1.ipynb": "two"})
    assert course.students("week1") == ["sl1", "sl2"]


def test_a_file_with_no_clear_owner_is_kept_until_it_has_one(course):
    roster = course.root / "roster.csv"
    roster.write_text(PLAIN_ROSTER, encoding="utf-8")
    files = {"Muller, Zoe.ipynb": "zoe", "Sam Lee.ipynb": "sam", "new.ipynb": "new"}
    assert take(course, files).unplaced == [
        "Sam Lee.ipynb: it could be Sam Lee (sl1) or Sam Lee (sl2)",
        "new.ipynb: it is not named after anyone on the roster",
    ]
    roster.write_text(PLAIN_ROSTER + "new,Ana\n", encoding="utf-8")
    take(course, files)
    assert course.students("week1") == ["new", "zm"]
    assert contents(unplaced_folder(course, "week1")) == {"Sam Lee.ipynb": "sam"}


def test_folders_and_tar_files_are_read_and_their_links_refused(course, tmp_path):
    folder = tmp_path / "download" / "ana"
    folder.mkdir(parents=True)
    (folder / "week1.ipynb").write_text("work")
    (folder / "timestamp.txt").write_text("2027-01-15 10:00:00 UTC")
    (folder / "model.ipynb").symlink_to(course.notebooks("week1")[0])
    with tarfile.open(tmp_path / "download.tar.gz", "w:gz") as tar:
        tar.add(folder, "ana")
    for source in ("download", "download.tar.gz"):
        intake = take_in(course, "week1", tmp_path / source)
        assert intake.refused == ["ana/model.ipynb: it is a link or a special file"]
        assert sorted(submitted(course)["ana"]) == ["timestamp.txt", "week1.ipynb"]


def test_entries_that_leave_the_folder_are_refused(course, tmp_path):
    link = zipfile.ZipInfo("ana/link")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    outside = ["../out", "ana/../../out", str(tmp_path / "out"), "ana\\..\\..\\out", link]
    inner = zipped({"../../out": "x", "week1.ipynb": "work"})
    intake = take(course, dict.fromkeys(outside, "x") | {"ana/work.zip": inner})
    assert len(intake.refused) == 6
    assert submitted(course) == {"ana": {"week1.ipynb": "work"}}
    assert not list(tmp_path.rglob("out"))


def test_archives_past_the_limits_are_refused(course, monkeypatch):
    crowded = zipped({f"{n}.ipynb": "" for n in range(archive.HAND_IN.files + 1)})
    intake = take(course, {"ana.zip": crowded, "zoe.ipynb": "work"})
    assert "past the limit of 1,000 files" in intake.refused[0]
    assert (course.submitted("ana", "week1") / "ana.zip").read_bytes() == crowded
    monkeypatch.setattr(archive, "DOWNLOAD", archive.Limits(files=10, size=1_000_000))
    with pytest.raises(CourseError, match="past the limit of 10 files or 1 MB"):
        take(course, {"sam.ipynb": "0" * 1_000_001})
    assert course.students("week1") == ["ana", "zoe"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        (zipped({"ana.ipynb": "work"})[:-30], "not a folder or a whole zip"),
        (zipped({"README.txt": "hello"}), "holds no hand-ins"),
    ],
    ids=["absent", "cut off", "no work"],
)
def test_a_bad_download_is_an_error(course, tmp_path, content, cause):
    if content:
        (tmp_path / "in.zip").write_bytes(content)
    with pytest.raises(CourseError, match=cause):
        take_in(course, "week1", tmp_path / "in.zip")


def test_the_newest_hand_in_counts_in_whatever_order_downloads_are_taken(course):
    canvas_gradebook(course.root / "roster.csv", CLASS, {})
    changes = [
        take(course, {ZOE.canvas_file(upload, "week1.ipynb"): f"try {upload}"}).changes
        for upload in (2, 3, 3, 2, 1)
    ]
    expected = ["new", "resubmitted", "unchanged", "out of date", "out of date"]
    assert changes == [{change: 1} for change in expected]
    assert submitted(course) == {"101": {"week1.ipynb": "try 3"}}
    assert sorted(contents(course.root / "intake").values()) == ["try 1", "try 2"]


@pytest.mark.parametrize("by_hand", [True, False])
def test_a_mended_hand_in_survives_the_same_download(course, by_hand):
    download = {ZOE.canvas_file(1, "week1.ipynb"): "cut o"}
    take(course, download)
    if by_hand:
        (course.submitted("101", "week1") / "week1.ipynb").write_text("whole")
    else:
        take(course, {"101/week1.ipynb": "whole"})
    assert take(course, download).changes == {"unchanged": 1}
    assert submitted(course) == {"101": {"week1.ipynb": "whole"}}
    assert standings(course, "week1")[0].receipt.feedback_name.endswith("_101_1_feedback.html")


def test_a_roster_id_never_takes_over_a_folder_named_by_canvas(course):
    take(course, {ZOE.canvas_file(1, "week1.ipynb"): "zoe"})
    (course.root / "roster.csv").write_text("id,name\n101,Sam Lee\n7,Zoe Muller\n")
    take(course, {SAM.canvas_file(2, "week1.ipynb"): "sam"})
    work = submitted(course)
    found = {one.person.id: work[one.student]["week1.ipynb"] for one in standings(course, "week1")}
    assert found == {"101": "sam", "7": "zoe"}


PARTS = st.sampled_from(["ana", "Ana", "..", "week1", "a.ipynb", "x_1_2_y.ipynb", "é", " ", "a*"])


@settings(max_examples=25)
@given(st.sets(st.lists(PARTS, min_size=1, max_size=3).map("/".join), min_size=1, max_size=6))
def test_every_file_is_kept_or_listed_as_refused(tmp_path_factory, names):
    course = make_course(tmp_path_factory.mktemp("any") / "course")
    files = {name: f"content of {name}" for name in names} | {"zoe.ipynb": "work"}
    lines = take(course, files).lines("week1")
    kept = (contents(course.root / "submitted") | contents(course.root / "intake")).values()
    for name in names:
        assert files[name] in kept or f"  {name}: it points outside the folder" in lines
