"""Check that a built site is whole: links land, pictures have alt text, nothing is remote."""

from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup


def faults(folder: Path) -> Iterator[str]:
    folder = folder.resolve()
    paths = (path for path in sorted(folder.rglob("*.html")) if folder / "_static" != path.parent)
    pages = {path: BeautifulSoup(path.read_bytes(), "html.parser") for path in paths}
    anchors = {path: {tag["id"] for tag in page.find_all(id=True)} for path, page in pages.items()}
    for path, page in pages.items():
        name = path.relative_to(folder)
        for tag in page.find_all(href=True) + page.find_all(src=True):
            address = str(tag.get("href", tag.get("src")))
            url = urlsplit(address)
            target = (path.parent / unquote(url.path)).resolve() if url.path else path
            if url.scheme or url.netloc:
                if tag.name != "a":
                    yield f"{name} loads {address} from elsewhere"
            elif not (target.is_file() and target.is_relative_to(folder)):
                yield f"{name} links to {address}, which is missing"
            elif url.fragment and unquote(url.fragment) not in anchors.get(target, ()):
                yield f"{name} links to {address}, which has no such anchor"
            if tag.name == "img" and tag.get("alt", "") in ("", address):
                yield f"{name} shows {address} without alt text"
