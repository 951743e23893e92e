"""`vsqa-ml generate`"""

import click

from vsqa_ml.cli import options


@click.command()
@options.output("the task file")
@click.option("--stories", type=click.IntRange(min=1), required=True, metavar="N", help="How many stories to write.")
@click.option("--loose", is_flag=True, help="Use freer language, and add the scene that each story states.")
@options.seed
def generate(output: str, stories: int, seed: int, loose: bool) -> None:
    """Write synthetic stories with questions and answers.

    Each story has two questions of every type. The same seed gives the same file.
    """
    from vsqa_ml import generation
    from vsqa_ml.data.writing import check_outputs, write_json

    check_outputs([output], [])
    document = generation.generate(stories, seed, progress=True, loose=loose)
    write_json(output, document)
    questions = sum(len(entry["questions"]) for entry in document["data"])
    options.say(
        f"Wrote {stories:,} synthetic {'story' if stories == 1 else 'stories'} and {questions:,} questions to {output}"
    )
