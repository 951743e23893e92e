"""The catalogue of built-in features, from the groups' own modules: `python -m vsqa_ml.features.catalogue FILE.md`."""

import inspect
from importlib import import_module

import click

from vsqa_ml.data.writing import write_text
from vsqa_ml.features.recipe import BUILT_IN

_INTRODUCTION = """\
# Feature catalogue

`make catalogue` writes this page from the code; don't edit it.

A feature is named `group.name`, and `*` stands for any ending. A feature that a question lacks is 0.
A per-label feature has one value for each of the question's labels. In a feature table it has a column for each,
such as `evidence.rule.YN_Yes`, `evidence.rule.FR_2` or `evidence.rule.FB_A`. The models see one row per label instead,
and for YN, FR and CO one more column, `label`: the position of the row's label.
"""


def entries(group: str) -> dict[str, str]:
    """A built-in group's name patterns, each with its meaning."""
    catalogue = import_module(BUILT_IN[group].__module__).CATALOGUE
    return {f"{group}.{name}": meaning for name, meaning in catalogue.items()}


def markdown() -> str:
    sections = [_INTRODUCTION]
    for group, function in BUILT_IN.items():
        summary = inspect.getdoc(import_module(function.__module__))
        rows = ["| `{}` | {} |".format(name, meaning.replace("|", r"\|")) for name, meaning in entries(group).items()]
        sections.append(
            "\n".join([f"## {group}", "", f"{summary}", "", "| Feature | Meaning |", "|---|---|", *rows, ""])
        )
    return "\n".join(sections)


@click.command()
@click.argument("output", type=click.Path(dir_okay=False))
def main(output: str) -> None:
    """Write the catalogue of features as Markdown."""
    write_text(output, markdown())


if __name__ == "__main__":
    main()
