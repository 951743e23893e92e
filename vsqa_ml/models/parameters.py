"""What the spatial model and the transformer share: their parameters, what these teach, and how that is stored."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from numbers import Integral
from secrets import randbits
from typing import Any, ClassVar

from sklearn.exceptions import NotFittedError

from vsqa_ml.data.reading import PathLike, brief
from vsqa_ml.data.task import Gold, Story
from vsqa_ml.errors import InputError, ModelError
from vsqa_ml.features.case import Group, Setup
from vsqa_ml.features.recipe import SURFACE, Recipe
from vsqa_ml.features.styles import Styles
from vsqa_ml.features.tfidf import fit_idf
from vsqa_ml.features.workers import with_rare_collections
from vsqa_ml.models.habits import Habits, learn_habits
from vsqa_ml.models.sample import labelled
from vsqa_ml.models.stored import StoredModel
from vsqa_ml.reading.lexicon import lexicon_lines
from vsqa_ml.reasoning.conventions import CONVENTIONS, checked_conventions

# Format 2 adds these fields. With these values, a state in format 1 behaves as it did.
_SINCE_FORMAT_1: dict[str, Any] = {
    "learn_wording": True, "lightgbm": None, "learned": [], "styles": None, "rivals": Setup().rivals,
    "blends": 0, "classes": None, "sources": None, "respelt": False,
}  # fmt: skip


class NotTrainedError(ModelError, NotFittedError):
    """Both ours and scikit-learn's."""


class SpatialParameters(StoredModel):
    """scikit-learn reads an estimator's parameters from this signature. `SpatialQA` describes them."""

    FORMAT: ClassVar[int] = 2

    def __init__(
        self,
        features: Recipe = None,
        lexicon: PathLike | Sequence[str] | None = None,
        conventions: Sequence[str] | None = None,
        seed: int | None = 0,
        jobs: int | None = None,
        progress: bool = False,
        learn_wording: bool = True,
    ) -> None:
        self.features = features
        self.lexicon = lexicon
        self.conventions = conventions
        self.seed = seed
        self.jobs = jobs
        self.progress = progress
        self.learn_wording = learn_wording

    def _drawn_seed(self) -> int:
        if self.seed is None:
            return randbits(31)
        if not isinstance(self.seed, Integral) or not 0 <= int(self.seed) < 2**31:
            raise InputError(f"seed must be a whole number from 0 to {2**31 - 1}, or None, not {brief(self.seed)}")
        return int(self.seed)

    def _given_setup(self) -> Setup:
        if isinstance(self.conventions, str):
            raise InputError(f"conventions: expected a list of names, as in [{brief(self.conventions)}]")
        return Setup(lexicon_lines(self.lexicon), checked_conventions(self.conventions or ()))

    def _learn_habits(
        self, stories: Sequence[Story], gold: Sequence[Gold] | None, groups: Mapping[str, Group], seed: int
    ) -> Habits:
        """Wording and conventions need labels, and matter only to groups that use the scene."""
        habits = Habits(self._given_setup())
        if gold is not None and set(groups) - set(SURFACE) and (self.learn_wording or self.conventions is None):
            wanted = self.learn_wording, self.conventions is None
            habits = with_rare_collections(
                learn_habits, labelled(stories, gold), habits.setup, *wanted, seed, self.progress
            )
        if "tfidf" not in groups:
            return habits
        idf = fit_idf([question.text for story in stories for question in story.questions])
        return habits._replace(setup=replace(habits.setup, idf=idf))

    def _parameter_state(self) -> dict[str, Any]:
        return {
            "seed": None if self.seed is None else int(self.seed),
            "given_conventions": None if self.conventions is None else list(self.conventions),
            "learn_wording": bool(self.learn_wording),
        }

    def _restore_parameters(self, state: dict[str, Any]) -> dict[str, Any]:
        """Returns the state in the current format."""
        state = {**_SINCE_FORMAT_1, **state}
        own_lines = tuple(line for line in state["lexicon"] if line not in state["learned"]) or None
        groups = list(state["groups"]) if "groups" in state else None
        given = state["given_conventions"], state["seed"]
        SpatialParameters.__init__(self, groups, own_lines, *given, learn_wording=state["learn_wording"])
        return state

    def __getstate__(self) -> dict[str, Any]:
        # Beside the content, whose checksum must not depend on how the work was spread.
        running = {"jobs": self.jobs and int(self.jobs), "progress": bool(self.progress)}
        return {**super().__getstate__(), **{name: value for name, value in running.items() if value}}

    def __setstate__(self, stored: Any) -> None:
        super().__setstate__(stored)
        self.jobs, self.progress = stored.get("jobs"), stored.get("progress", False)


def setup_state(setup: Setup) -> dict[str, Any]:
    styles = setup.styles and {**vars(setup.styles), "conventions": list(map(sorted, setup.styles.conventions))}
    habits = {"conventions": sorted(setup.conventions), "styles": styles, "rivals": setup.rivals}
    return {"lexicon": setup.lexicon, **habits, "idf": setup.idf, "respelt": setup.respelt}


def restored_setup(state: Mapping[str, Any]) -> Setup:
    styles = state["styles"]
    styles = styles and Styles(**{**styles, "conventions": tuple(map(frozenset, styles["conventions"]))})
    named = {*state["conventions"], *state["rivals"]}.union(*styles.conventions if styles else ())
    if unknown := sorted(named - CONVENTIONS.keys()):
        raise ModelError(f"the model follows {unknown[0]!r}, a convention of a later release; upgrade vsqa-ml")
    lexicon, conventions = tuple(state["lexicon"]), frozenset(state["conventions"])
    rivals = tuple(state["rivals"])
    return Setup(lexicon, conventions, state["idf"], rivals=rivals, styles=styles, respelt=state["respelt"])
