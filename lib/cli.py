"""The `course` command. It parses arguments; the work is imported only when it is asked for."""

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
