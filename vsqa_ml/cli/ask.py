import json
from dataclasses import fields

import click

from vsqa_ml.cli import options


@click.command()
@click.argument("question")
@click.option("--story", required=True, metavar="TEXT", help="The story.")
@click.option("--type", "q_type", type=click.Choice(["YN", "FR", "FB", "CO"], case_sensitive=False), help="If known.")
@click.option("--candidate", "candidates", multiple=True, help="An FB block or a CO option; repeat for each.")
@click.option("--picture", type=options.PATH, metavar="FILE", help="Draw the scene, as .svg, .png or .pdf.")
@click.option("--trace", is_flag=True, help="Show the tokens, rules and references, and the runner-up.")
@options.model
@options.features
@options.lexicon
@options.no_dk
@options.as_json
def ask(
    question: str,
    story: str,
    q_type: str | None,
    candidates: tuple[str, ...],
    picture: str | None,
    trace: bool,
    model: str | None,
    features: str | None,
    lexicon: str | None,
    no_dk: bool,
    as_json: bool,
) -> None:
    """Answer one question, with the reasons."""
    from vsqa_ml.data.labels import CO_NAMES, FR_NAMES
    from vsqa_ml.data.writing import check_outputs
    from vsqa_ml.drawing.formats import picture_format
    from vsqa_ml.features.recipe import recipe_files
    from vsqa_ml.models.loading import load
    from vsqa_ml.models.screening import screen_one
    from vsqa_ml.reading.trace import trace_of

    check_outputs([picture], [model, lexicon, *recipe_files(features)])
    if picture:
        picture_format(picture)
    screen_one(story, question, q_type)
    answer = load(model, features, lexicon).answer(story, question, q_type, candidates, no_dk)
    if picture:
        answer.picture(picture)
        click.get_current_context().with_resource(options.beside(picture))
    steps = trace_of(answer._case.read_story.scenes, answer._case.read_question) if trace else []
    if as_json:
        found = {field.name: getattr(answer, field.name) for field in fields(answer) if field.repr}
        options.print_json(found | {"trace": steps} if trace else found)
        return
    names = {"FR": FR_NAMES, "CO": CO_NAMES}.get(answer.q_type)
    meaning = f"  {', '.join(names[int(label)] for label in answer.value)}" if names else ""
    click.echo(json.dumps(answer.value, ensure_ascii=False) + meaning)
    click.echo(f"Confidence: {min(answer.confidence, 0.99):.0%} ({answer.q_type} question)")
    weights = [f"{weight:+.2f} {name}" for name, weight in answer.features]
    sections = {"Not read": answer.unread, "Why": answer.reasons, "Features that weighed most": weights, "Trace": steps}
    for title, lines in sections.items():
        if lines:
            click.echo("\n  ".join([f"{title}:", *lines]))
