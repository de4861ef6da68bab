"""The `course` command. It parses arguments; the work is imported only when it is asked for."""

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


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def start(
    arguments: Annotated[
        list[str] | None, typer.Argument(metavar="[DIR] [JUPYTERLAB OPTIONS]", show_default=False)
    ] = None,
) -> None:
    """Copy the lessons to DIR (default: work), or update them, and open JupyterLab there."""
    from lib.study.start import start

    raise typer.Exit(start(arguments or []))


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
    with course.exclusive():
        run = grade_class(course, lesson, Options(force, all_cells, not no_sandbox, jobs))
    print_summary(course, lesson, run)
    raise typer.Exit(1 if run.errors else 0)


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
