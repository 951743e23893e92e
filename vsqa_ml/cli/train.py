import click

from vsqa_ml.cli import options


@click.command()
@click.argument("files", nargs=-1, required=True, type=options.PATH)
@options.output("the model")
@options.features
@options.lexicon
@options.seed
@options.jobs
def train(files: tuple[str, ...], output: str, features: str | None, lexicon: str | None, seed: int, jobs: int) -> None:
    """Train a model on labelled task files."""
    from vsqa_ml.data.writing import check_outputs
    from vsqa_ml.features.recipe import recipe_files
    from vsqa_ml.models.screening import screened

    check_outputs([output], [*files, *recipe_files(features), lexicon])
    tasks = [screened(file, lexicon) for file in files]  # before the slow imports, to refuse a bad file at once

    from vsqa_ml.models.spatial import SpatialQA

    model = SpatialQA(features, lexicon, seed=seed, jobs=jobs, progress=True).fit(tasks)
    model.save(output)
    card = model.card_
    options.say(
        f"Trained on {sum(card['questions'].values()):,} questions; {card['unread_questions']:,} could not be read"
    )
    if absent := [q_type for q_type, count in card["questions"].items() if not count]:
        options.say(f"No {' or '.join(absent)} question was among them: the rules alone will answer those")
    options.say(f"Conventions: {', '.join(model.conventions_) or 'none (plain logic)'}")
    options.say(f"Wrote {output}")
