"""How strong are the checks? Change each model solution in small ways and see what still passes.

    python benchmarks/mutants.py [LESSON ...]

A survivor counts against the checks unless harmless_mutants/LESSON.toml says why it is still a
right answer.
"""

import ast
import signal
import sys
import tomllib
from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path
from typing import Any

from lib.teach.course import Course
from lib.teach.lint import is_function
from lib.teach.rehearsal import Exercise, exercises
from lib.teach.release import versions

HERE = Path(__file__).parent
TARGET = 0.95
OPERATORS: dict[type, list[type]] = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Mult],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
}
PAIRS = "min max, argmin argmax, minimum maximum, sum mean, any all, std var, log log2"
NAMES = {"median": "mean", "sqrt": "abs", "exp": "abs"}
NAMES |= {one: other for pair in PAIRS.split(",") for one, other in [pair.split()]}
NAMES |= {other: one for pair in PAIRS.split(",") for one, other in [pair.split()]}


def variations(node: Any) -> Iterator[dict[str, Any]]:
    """The fields to overwrite, for each small change to this node."""
    match node:
        case ast.BinOp() | ast.AugAssign() | ast.BoolOp():
            yield from ({"op": other()} for other in OPERATORS.get(type(node.op), []))
        case ast.Compare(ops=[first, *rest]):
            yield from ({"ops": [other(), *rest]} for other in OPERATORS.get(type(first), []))
        case ast.UnaryOp(op=ast.USub() | ast.Invert() | ast.Not()):
            yield {"op": ast.UAdd()}
        case ast.Constant(value=bool(value)):
            yield {"value": not value}
        case ast.Constant(value=int(value) | float(value)):
            yield from ({"value": value + step} for step in ((1, -1) if value else (1,)))
        case ast.Attribute(attr=name) if name in NAMES:
            yield {"attr": NAMES[name]}
        case ast.Name(id="min" | "max" | "any" | "all" as name):
            yield {"id": NAMES[name]}
        case ast.Call(keywords=keywords) if any(word.arg == "axis" for word in keywords):
            yield {"keywords": [word for word in keywords if word.arg != "axis"]}


def mutants(model: str) -> Iterator[tuple[str, str]]:
    """Each mutant's source, and its changed line."""
    tree = ast.parse(model)
    lines = model.splitlines()
    start = next(number for number, line in enumerate(lines, 1) if "BEGIN SOLUTION" in line)
    original = ast.unparse(tree).splitlines()
    for place, node in enumerate(ast.walk(tree)):
        for fields in variations(node) if getattr(node, "lineno", 0) > start else ():
            copy = deepcopy(tree)
            vars(list(ast.walk(copy))[place]).update(fields)
            source = ast.unparse(copy)
            pairs = zip(source.splitlines(), original, strict=True)
            yield source, next(new for new, old in pairs if new != old).strip()


class TooSlow(BaseException):
    pass


def survives(exercise: Exercise, source: str) -> bool:
    def give_up(*_: Any) -> None:
        raise TooSlow

    signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, 3)
    try:
        return exercise.attempt(source) is None
    except (TooSlow, Exception):
        return False
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def main() -> None:
    course = Course(HERE.parent)
    killed = survived = excused = 0
    for lesson in map(course.lesson, sys.argv[1:] or course.lessons()):
        listed = HERE / "harmless_mutants" / f"{lesson}.toml"
        harmless = tomllib.loads(listed.read_text(encoding="utf-8")) if listed.exists() else {}
        for exercise in exercises(versions(course, lesson)[0], course.source(lesson)):
            if not is_function(exercise.name, exercise.model):
                continue
            for source, line in mutants(exercise.model):
                if not survives(exercise, source):
                    killed += 1
                elif line in harmless.get(exercise.name, {}):
                    excused += 1
                else:
                    survived += 1
                    print(f"{lesson} [{exercise.name}] survives: {line}")
    share = killed / (killed + survived)
    print(f"{killed} lose points, {survived} survive, {excused} are listed as still right.")
    print(f"{share:.1%} of those that are wrong lose points;", end=" ")
    print(f"{killed / (killed + survived + excused):.1%} of all.")
    sys.exit(share < TARGET)


if __name__ == "__main__":
    main()
