from typing import Any

import click

from vsqa_ml.cli import learning, options


@click.command()
@click.argument("model", type=options.PATH, required=False)
@learning.save_lexicon
@options.as_json
def info(model: str | None, save_lexicon: str | None, as_json: bool) -> None:
    """Show a model's card; the bundled model's by default."""
    from vsqa_ml.data.writing import check_outputs, is_standard_output
    from vsqa_ml.errors import ModelError
    from vsqa_ml.models.files import load_model
    from vsqa_ml.models.loading import load
    from vsqa_ml.models.stored import StoredModel

    check_outputs([save_lexicon], [model])
    stored = load_model(model, StoredModel) if model else load()
    card = getattr(stored, "card_", None)
    if card is None:
        raise ModelError(f"{model}: the model was saved before it was trained, so it has no card")
    if save_lexicon:
        if not hasattr(stored, "save_lexicon"):
            raise ModelError(f"{model}: a model for another task, which has no lexicon")
        stored.save_lexicon(save_lexicon)
        if is_standard_output(save_lexicon):
            return
    if as_json:
        options.print_json(card)
    else:
        click.echo("\n".join(_lines(card, "")))


def _lines(fields: dict[str, Any], indent: str) -> list[str]:
    lines = []
    for name, value in fields.items():
        parts = value if isinstance(value, list) else [value]
        if name == "learned_phrases" and value:
            gains = fields["learned_gains"]
            lines += [f"{name}:", *(f"  {line}  # {100 * gains[line]:+.1f} points" for line in value)]
        elif name == "learned_gains":
            continue
        elif parts and all(isinstance(part, dict) and part for part in parts):
            lines += [f"{indent}{name}:", *(line for part in parts for line in _lines(part, indent + "  "))]
        else:
            shown = [
                f"{part:.4g}" if isinstance(part, float) else str(part) for part in parts if part not in ({}, None)
            ]
            lines.append(f"{indent}{name}: {', '.join(shown) or 'none'}")
    return lines
