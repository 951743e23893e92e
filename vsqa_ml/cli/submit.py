import click

from vsqa_ml.cli import options

Pair = tuple[str, str]


@click.command()
@click.option("--human", type=options.PATH, nargs=2, required=True, metavar="TEST PRED", help="The Human files.")
@click.option("--auto", type=options.PATH, nargs=2, required=True, metavar="TEST PRED", help="The Auto files.")
@options.output("the zip archive")
@click.option("--human-name", default="human.json", show_default=True, help="The Human file's name in the archive.")
@click.option("--auto-name", default="auto.json", show_default=True, help="The Auto file's name in the archive.")
def submit(human: Pair, auto: Pair, output: str, human_name: str, auto_name: str) -> None:
    """Check both prediction files against their test files, and zip them."""
    from vsqa_ml.evaluation import submission

    submission.submit(human, auto, output, human_name, auto_name)
    options.say(f"Both files are valid. {options.wrote(output)} with {human_name} and {auto_name}")
