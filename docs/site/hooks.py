"""Adds the README, the changelog and the tour to the docs site, and checks its API index."""

import re
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from nbconvert import MarkdownExporter

ROOT = Path(__file__).parents[2]


def on_files(files: Files, config: MkDocsConfig) -> Files:
    contents = {}
    for name in "README.md", "CHANGELOG.md":
        # On the site they are beside the other pages, so their links lose the folder.
        contents[name] = (ROOT / name).read_text(encoding="utf-8").replace("](docs/", "](")

    tour, resources = MarkdownExporter().from_filename(ROOT / "docs" / "tour.ipynb")
    contents["tour.md"] = f"{tour}\n\n[Download this notebook](./tour.ipynb)\n"
    contents |= resources["outputs"]  # its pictures

    for name, content in contents.items():
        files.append(File.generated(config, name, content=content))
    return files


def on_page_markdown(markdown: str, **_: object) -> str:
    """Links to the notebook lead to its page, since a browser would only download the file."""
    return markdown.replace("](tour.ipynb", "](tour.md")


def on_page_content(html: str, page: Page, **_: object) -> None:
    """mkdocstrings leaves out what it cannot find, and even a strict build says nothing of it."""
    if page.file.src_uri == "api.md":
        source = (ROOT / "swept" / "__init__.py").read_text(encoding="utf-8")
        names = re.findall(r'"(\w+)"', source.split("__all__ = [")[1].split("]")[0])
        if missing := [name for name in names if f'id="swept.{name}"' not in html]:
            raise PluginError(f"the API index lacks {', '.join(missing)}")
