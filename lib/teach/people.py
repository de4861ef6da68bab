"""Who is who: one student under the ids and spellings that different files give them."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

MAX_ID_BYTES = 120
_UNFIT_FOR_A_FOLDER = re.compile(r'[\x00-\x1f\x7f/\\<>:"|?*]|^\.|[. ]$')


@dataclass(frozen=True)
class Person:
    id: str
    name: str = ""
    email: str = ""
    canvas_id: str = ""
    aliases: tuple[str, ...] = ()  # Logins and registry numbers.

    @property
    def label(self) -> str:
        return f"{self.name} ({self.id})" if self.name and self.name != self.id else self.id

    @property
    def keys(self) -> set[str]:
        known_as = (self.id, self.email, self.canvas_id, *self.aliases)
        return {id_key(text) for text in known_as if text}


def squash(text: str) -> str:
    """Only the letters and digits, without case or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def id_key(text: str) -> str:
    """An id without what spreadsheets and typists change: case and leading zeros."""
    text = unicodedata.normalize("NFC", text).strip().casefold()
    return text.lstrip("0") or "0" if text.isdigit() else text


def name_keys(name: str) -> set[str]:
    """A name run together, starting from each of its words: family names go first or last."""
    words = [squash(word) for word in re.split(r"[\s,_.-]+", name, maxsplit=12)]
    return {"".join(words[start:] + words[:start]) for start in range(len(words))} - {""}


def same_name(one: str, other: str) -> bool:
    return bool(name_keys(one) & name_keys(other))


def fits_a_folder(student_id: str) -> bool:
    return 0 < len(student_id.encode()) <= MAX_ID_BYTES and not _UNFIT_FOR_A_FOLDER.search(
        student_id
    )


def id_from(name: str) -> str:
    """An id for someone whom nothing but a name identifies."""
    words = re.findall(r"\w+", unicodedata.normalize("NFC", name).lower())
    return "-".join(words)[: MAX_ID_BYTES // 5].strip("-") or "student"


class Roster:
    def __init__(self, people: Iterable[Person] = ()) -> None:
        self.people = list(people)
        self._by_key: dict[str, list[Person]] = defaultdict(list)
        self._by_name: dict[str, list[Person]] = defaultdict(list)
        for person in self.people:
            for key in person.keys:
                self._by_key[key].append(person)
            for key in name_keys(person.name):
                self._by_name[key].append(person)

    def __bool__(self) -> bool:
        return bool(self.people)

    def with_id(self, text: str) -> list[Person]:
        """Those who have this id or, failing that, this e-mail address or alias."""
        found = self._by_key.get(id_key(text), [])
        return [one for one in found if id_key(one.id) == id_key(text)] or found

    def called(self, text: str) -> list[Person]:
        """Everyone whom an id, address or name that a person typed may mean."""
        return self.with_id(text) or self._named(text)

    def matches(self, person: Person) -> list[Person]:
        """Everyone whom another file's record may describe."""
        shared = dict.fromkeys(
            other
            for key in sorted(person.keys)
            for other in self._by_key.get(key, [])
            if _key_is_proof(key, person, other)
        )
        namesakes = [other for other in self._named(person.name) if not _differ(person, other)]
        return list(shared) or namesakes

    def assign(self, people: Mapping[str, Person]) -> dict[str, Person]:
        """Pair each record with one student here, leaving out every pair that is in doubt."""
        found = {key: self.matches(person) for key, person in people.items()}
        pairs = {key: matches[0] for key, matches in found.items() if len(matches) == 1}
        by_id = {key: one for key, one in pairs.items() if one.keys & people[key].keys}
        certain = set(by_id.values())
        pairs = {key: one for key, one in pairs.items() if key in by_id or one not in certain}
        claims = Counter(pairs.values())
        return {key: one for key, one in pairs.items() if claims[one] == 1}

    def _named(self, name: str) -> list[Person]:
        keys = sorted(name_keys(name))
        return list(dict.fromkeys(one for key in keys for one in self._by_name.get(key, [])))


def _key_is_proof(key: str, one: Person, other: Person) -> bool:
    if one.canvas_id and other.canvas_id:
        return id_key(one.canvas_id) == id_key(other.canvas_id)
    # Two systems can give one number to different people.
    return not (key.isdigit() and one.name and other.name) or same_name(one.name, other.name)


def _differ(one: Person, other: Person) -> bool:
    pairs = ((one.canvas_id, other.canvas_id), (one.email, other.email))
    return any(mine and theirs and id_key(mine) != id_key(theirs) for mine, theirs in pairs)
