from typing import Any

import click

from vsqa_ml.cli import learning, options


@click.command()
@click.argument("files", nargs=-1, required=True, type=options.PATH)
@options.output("the model")
@options.features
@options.lexicon
@learning.learn_wording
@learning.save_lexicon
@learning.conventions
@learning.blend
@learning.lightgbm
@options.seed
@options.jobs
def train(
    files: tuple[str, ...], output: str, save_lexicon: str | None, blend: tuple[str, ...], **parameters: Any
) -> None:
    """Train a model on labelled task files.

    A blend needs the other system's held-out answers: given for stories that it did not train on.
    """
    from vsqa_ml.data.writing import check_outputs, together
    from vsqa_ml.features.blend import blended
    from vsqa_ml.features.recipe import recipe_files
    from vsqa_ml.models.screening import screened

    lexicon = parameters["lexicon"]
    check_outputs([output, save_lexicon], [*files, *blend, *recipe_files(parameters["features"]), lexicon])
    # Before the slow imports, to refuse a bad file at once.
    tasks = blended([screened(file, lexicon) for file in files], blend)

    from vsqa_ml.models.spatial import SpatialQA
    from vsqa_ml.models.spatial_card import what_was_learned

    model = SpatialQA(**parameters, progress=True).fit(tasks)
    with together():
        model.save(output)
        if save_lexicon:
            model.save_lexicon(save_lexicon)
    card = model.card_
    options.say(
        f"Trained on {sum(card['questions'].values()):,} questions; {card['unread_questions']:,} could not be read"
    )
    if absent := [q_type for q_type, count in card["questions"].items() if not count]:
        options.say(f"No {' or '.join(absent)} question was among them: the rules alone will answer those")
    options.say("\n".join(what_was_learned(card)))
    options.say(options.wrote(output, save_lexicon))
