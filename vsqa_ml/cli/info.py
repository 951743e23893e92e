from typing import Any

import click

from vsqa_ml.cli import options


@click.command()
@click.argument("model", type=options.PATH, required=False)
@options.as_json
def info(model: str | None, as_json: bool) -> None:
    """Show a model's card; the bundled model's by default."""
    from vsqa_ml.errors import ModelError
    from vsqa_ml.models.files import load_model
    from vsqa_ml.models.loading import load
    from vsqa_ml.models.stored import StoredModel

    card = getattr(load_model(model, StoredModel) if model else load(), "card_", None)
    if card is None:
        raise ModelError(f"{model}: the model was saved before it was trained, so it has no card")
    if as_json:
        options.print_json(card)
    else:
        click.echo("\n".join(_lines(card, "")))


def _lines(fields: dict[str, Any], indent: str) -> list[str]:
    lines = []
    for name, value in fields.items():
        parts = value if isinstance(value, list) else [value]
        if parts and all(isinstance(part, dict) and part for part in parts):
            lines += [f"{indent}{name}:", *(line for part in parts for line in _lines(part, indent + "  "))]
        else:
            shown = [
                f"{part:.4g}" if isinstance(part, float) else str(part) for part in parts if part not in ({}, None)
            ]
            lines.append(f"{indent}{name}: {', '.join(shown) or 'none'}")
    return lines
