"""The `course` command. It parses arguments; the work is imported only when it is asked for."""

import gc
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperGroup

from lib.errors import CourseError

if TYPE_CHECKING:
    from lib.teach.course import Course


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        gc.set_threshold(50_000)  # Collecting again and again during imports costs half a second.
        try:
            return super().invoke(ctx)
        except CourseError as error:
            typer.echo(f"Error: {error}", err=True)
            raise typer.Exit(1) from None


app = typer.Typer(
    cls=_Commands,
    help="Foundations of Machine Learning: study it, write lessons for it, or grade a class.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def _course() -> "Course":
    from lib.teach.course import Course

    return Course(Path.cwd())


def _say(lines: list[str]) -> None:
    typer.echo("\n".join(lines))


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def start(
    arguments: Annotated[
        list[str] | None, typer.Argument(metavar="[DIR] [JUPYTERLAB OPTIONS]", show_default=False)
    ] = None,
) -> None:
    """Copy the lessons to DIR (default: work), or update them, and open JupyterLab there."""
    from lib.study.start import start

    start(arguments or [])


@app.command()
def check(
    lesson: Annotated[str | None, typer.Argument(help="Default: all of them.")] = None,
    workspace: Annotated[Path | None, typer.Option(help="Default: here, or ./work.")] = None,
) -> None:
    """Run your notebooks from the top and show what passes and what to try next."""
    from lib.study.progress import check

    raise typer.Exit(0 if check(lesson, workspace) else 1)


@app.command()
def demo(
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    students: Annotated[int, typer.Option(min=1, max=10_000)] = 30,
    lesson: Annotated[str, typer.Option(help="The lesson that they hand in.")] = "03",
) -> None:
    """Make a course folder with a simulated class, to try the instructor's commands on."""
    from lib.teach.demo import make_demo

    name = make_demo(folder, lesson, students)
    typer.echo(f"{students} simulated students have handed in {name}. Next:")
    typer.echo(f"  cd {shlex.quote(str(folder))}\n  course grade {name}")


@app.command()
def grade(
    lesson: str,
    download: Annotated[
        Path | None,
        typer.Option("--from", help="First take in this LMS download, archive or folder."),
    ] = None,
    worksheet: Annotated[
        Path | None, typer.Option(help="Moodle's grading worksheet for that download.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Regrade unchanged work too.")] = False,
    all_cells: Annotated[bool, typer.Option("--all-cells", help="Run illustrations too.")] = False,
    no_sandbox: Annotated[
        bool, typer.Option("--no-sandbox", help="Let students' code do whatever you can.")
    ] = False,
    jobs: Annotated[int | None, typer.Option(min=1, help="Default: one for each core.")] = None,
) -> None:
    """Grade what is in submitted/, into autograded/ and the gradebook."""
    from lib.teach.grade import Options, grade_class
    from lib.teach.summary import print_summary

    course = _course()
    lesson = course.lesson(lesson)
    if worksheet and not download:
        raise CourseError("--worksheet goes with --from.")
    with course.exclusive():
        if download:
            from lib.teach.intake import take_in

            _say(take_in(course, lesson, download, worksheet).lines(lesson))
        run = grade_class(course, lesson, Options(force, all_cells, not no_sandbox, jobs))
    print_summary(course, lesson, run)
    raise typer.Exit(1 if run.errors else 0)


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def mark(
    lesson: str,
    options: Annotated[
        list[str] | None, typer.Argument(metavar="[JUPYTER OPTIONS]", show_default=False)
    ] = None,
) -> None:
    """Open nbgrader's formgrader, with the model answer and rubric under each written answer."""
    from lib.teach.marking import open_formgrader

    course = _course()
    open_formgrader(course, course.lesson(lesson), options or [])


@app.command()
def export(
    to: Annotated[Path, typer.Option(help="The CSV file to write.")],
    fill: Annotated[
        Path | None, typer.Option(help="A Canvas gradebook or Moodle worksheet to fill in.")
    ] = None,
    lesson: Annotated[
        list[str] | None, typer.Option(help="Default: every lesson with hand-ins.")
    ] = None,
    column: Annotated[str | None, typer.Option(help="The lesson's title or id in Canvas.")] = None,
) -> None:
    """Write the grades as a table, or into a file to upload to Canvas or Moodle."""
    from lib.teach.export import export_table
    from lib.teach.upload import fill_sheet

    course = _course()
    lessons = list(dict.fromkeys(map(course.lesson, lesson or [])))
    if column and not fill:
        raise CourseError("--column goes with --fill.")
    with course.exclusive():
        if fill:
            _say(fill_sheet(course, lessons, fill, to, column))
        else:
            _say(export_table(course, lessons, to))


@app.command()
def feedback(lesson: str) -> None:
    """Write a page for each student in feedback/, and an archive of them for the LMS."""
    from lib.teach.feedback import write_feedback

    course = _course()
    with course.exclusive():
        _say(write_feedback(course, course.lesson(lesson)))


@app.command()
def report(lesson: str) -> None:
    """Write a page in reports/ on what to reteach and who needs attention."""
    from lib.teach.report import write_report

    course = _course()
    with course.exclusive():
        typer.echo(f"Wrote {write_report(course, course.lesson(lesson))}")


@app.command()
def gradescope(
    lesson: str,
    to: Annotated[Path | None, typer.Option(help="Default: dist/LESSON-gradescope.zip.")] = None,
    after_published: Annotated[
        bool, typer.Option("--after-published", help="Hide scores until grades are published.")
    ] = False,
    no_sandbox: Annotated[
        bool, typer.Option("--no-sandbox", help="Let students' code read the solutions there.")
    ] = False,
) -> None:
    """Make an autograder archive for Gradescope. It holds the solutions."""
    from lib.teach.gradescope.build import build_autograder
    from lib.teach.gradescope.run import Settings

    course = _course()
    settings = Settings(course.lesson(lesson), not no_sandbox, after_published)
    _say(build_autograder(course, settings, to))


@app.command()
def bundle(
    lessons: Annotated[list[str] | None, typer.Argument(help="Default: all of them.")] = None,
    to: Annotated[Path, typer.Option(help="The archive to write.")] = Path("dist/ml-course.zip"),
) -> None:
    """Make an archive to post for students: lessons and lib, with nothing secret."""
    from lib.teach.bundle import make_bundle

    make_bundle(_course(), lessons or [], to)
    typer.echo(f"Wrote {to}.")


@app.command()
def build(
    lessons: Annotated[list[str] | None, typer.Argument(help="Default: all of them.")] = None,
    run: Annotated[bool, typer.Option("--run", help="Store fresh outputs first.")] = False,
) -> None:
    """Make notebooks/ from solutions/ and register the lessons."""
    from lib.teach.build import build

    build(_course(), lessons or [], run=run)
    typer.echo("Built and registered.")


@app.command()
def seal(
    exercise: str,
    answer: Annotated[str, typer.Argument(help="A Python literal, such as 0.62 or \"'b'\".")],
    decimals: int = 2,
) -> None:
    """Print the digest that check.sealed compares an answer with."""
    import ast

    from lib.checks import seal

    try:
        value = ast.literal_eval(answer)
    except (ValueError, SyntaxError):
        value = answer
    typer.echo(seal(exercise, value, decimals))
