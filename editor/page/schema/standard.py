"""Defines the standard fields of a page.

Prompts, findings, records, the JSON Schema and the field reference all come from here. A new
field needs an empty default: empty values are not hashed, so it then voids no sign-off.
"""

from enum import StrEnum, auto
from typing import Annotated, ClassVar

from pydantic import Field

from editor.page.schema.freshness import Freshness
from editor.page.schema.kinds import (
    Boolean,
    Day,
    Group,
    Integer,
    Many,
    Number,
    PageId,
    PageLink,
    PageLinks,
    Period,
    Replaceable,
    RequiredText,
    ShortText,
    Text,
    Texts,
    Url,
    one_of,
)
from editor.page.schema.traits import Trait, about


class PageKind(StrEnum):
    BENCHMARK = auto()
    FAMILY = auto()
    SUBSET = auto()


class Category(StrEnum):
    KNOWLEDGE = auto()
    MATH = auto()
    CODING = auto()
    MULTIMODAL = auto()
    SAFETY = auto()
    HUMAN_PREFERENCE = "human-preference"
    EMBEDDING = auto()
    GENERATION = auto()
    DOMAIN = auto()
    AGENTIC = auto()
    COMPOSITE = auto()
    REASONING = auto()
    INSTRUCTION_FOLLOWING = "instruction-following"
    LONG_CONTEXT = "long-context"
    TRANSLATION = auto()


class Status(StrEnum):
    UNKNOWN = auto()
    ACTIVE = auto()
    SATURATED = auto()
    DEPRECATED = auto()
    SUPERSEDED = auto()
    PROPOSED = auto()


class Direction(StrEnum):
    HIGHER_IS_BETTER = auto()
    LOWER_IS_BETTER = auto()


class Headroom(StrEnum):
    UNKNOWN = auto()
    OPEN = auto()
    WATCH = auto()
    SATURATED = auto()


class Risk(StrEnum):
    UNKNOWN = auto()
    LOW = auto()
    MEDIUM = auto()
    HIGH = auto()


class Directness(StrEnum):
    DIRECT = auto()
    PROXY = auto()


class Metric(Group):
    name: Text = about("What the score is called, such as accuracy or pass@1.")
    direction: Annotated[Direction, one_of(Direction)] = about(
        "Which way is better.", Direction.HIGHER_IS_BETTER
    )
    unit: Text = about("The score's unit, such as %.")
    min_score: Annotated[Number, Trait.OPTIONAL] = about("The lowest possible score.", None)
    max_score: Number = about("The highest possible score.", None)
    random_baseline: Number = about("The score of guessing at random.", None)
    human_baseline: Number = about("The score that people reach.", None)
    baseline_note: Text = about("Where the baselines come from.")


class Dataset(Group):
    size: Integer = about("How many items it has.", None)
    size_note: Text = about("What that size counts.")
    url: Url = about("Where the data is.")
    license: Text = about("The data's licence.")
    languages: Texts = about("Codes, names or programming languages.", list)
    modalities: Texts = about("Such as text, image or audio.", list)
    splits: Text = about("The splits and their sizes.")
    public_test_set: Boolean = about("Whether anyone can get the test items.", None)


class Publisher(Group):
    org: Text = about("The organization behind it.")
    authors: Annotated[Texts, Trait.ORDERED] = about("The authors, in their order.", list)
    url: Url = about("The publisher's page for it.")


class Paper(Group):
    title: Text = about("The paper's title.")
    arxiv: Text = about("Its arXiv id, such as 2110.14168.")
    url: Url = about("Where to read it.")
    year: Integer = about("The year it was published.", None)


class Lineage(Group):
    family: PageLink = about("The family page that it belongs to.")
    predecessor: PageLink = about("The page of the benchmark that it follows.")
    successors: PageLinks = about("The pages of benchmarks that follow it.", list)
    variants: PageLinks = about("The pages of its variants.", list)


class Saturation(Group):
    status: Annotated[Headroom, one_of(Headroom)] = about(
        "How near the best models are to the ceiling.", Headroom.UNKNOWN
    )
    top_score: Number = about("The best known score.", None)
    as_of: Period = about("When that was the best score.")
    note: Text = about("Who scored it, and under what conditions.")


class Contamination(Group):
    risk: Annotated[Risk, one_of(Risk)] = about(
        "How likely the items are to be in training data.", Risk.UNKNOWN
    )
    note: Text = about("The grounds for that judgement.")


class Harness(Group):
    lm_eval: Text = about("Its task name in lm-evaluation-harness.")
    inspect_evals: Text = about("Its task name in inspect_evals.")
    helm: Text = about("Its scenario in HELM.")
    opencompass: Text = about("Its dataset name in OpenCompass.")
    bigbench: Text = about("Its task name in BIG-bench.")
    other: Text = about("Any other way to run it: a task name or prose.")


class Source(Group):
    identified_by: ClassVar[str] = "url"

    url: Url = about("The address of a source that you opened.")
    title: Text = about("What it is.")
    accessed: Day = about("The day you opened it.")


class Topic(Group):
    identified_by: ClassVar[str] = "id"

    id: RequiredText = Field(description="The name of the domain or refinement.")
    directness: Annotated[Directness, one_of(Directness)] = about(
        "Whether the benchmark measures it or stands in for it.", Directness.DIRECT
    )


class Fields(Group):
    """The front matter of a benchwiki page."""

    id: PageId = Field(description="The file's name: 2 to 81 of a-z, 0-9 and _.")
    name: RequiredText = Field(description="The benchmark's name, as its authors write it.")
    aliases: Texts = about("Other names that it goes by.", list)
    page_kind: Annotated[PageKind, one_of(PageKind)] = about(
        "One benchmark, a family of them, or a subset of a family.", PageKind.BENCHMARK
    )
    category: Annotated[str, Replaceable(**vars(one_of(Category, required=True)))] = Field(
        description="What it mainly tests."
    )
    subcategory: Text = about("A narrower description, in a few words.")
    status: Annotated[Status, one_of(Status)] = about("Whether it is in use.", Status.UNKNOWN)
    summary: ShortText = about("One sentence for lists, 220 characters at most.")
    measures: Text = about("What a good score shows that a model can do.")
    task_format: Text = about("What the model is given and what it must return.")
    metric: Metric = about("How it is scored.", Metric)
    dataset: Dataset = about("The data and its licence.", Dataset)
    publisher: Publisher = about("Who made it.", Publisher)
    paper: Paper = about("The paper that introduced it.", Paper)
    leaderboard_url: Url = about("Its leaderboard.")
    repo_url: Url = about("Its code.")
    released: Period = about("When it came out.")
    last_updated: Period = about("When it last changed.")
    lineage: Lineage = about("Related pages.", Lineage)
    saturation: Saturation = about("How much room is left.", Saturation)
    contamination: Contamination = about("Whether models may have seen it.", Contamination)
    harness: Harness = about("How to run it.", Harness)
    tags: Texts = about("Words to find it by.", list)
    sources: Annotated[list[Source], Many()] = about("What the page rests on.", list)
    freshness: Freshness = about("The sign-offs. The tool writes these.", Freshness)
    domains: Annotated[list[Topic], Many(), Trait.OPTIONAL] = about(
        "The domains that it covers.", list
    )
    refinements: Annotated[list[Topic], Many(), Trait.OPTIONAL] = about(
        "Narrower skills within those domains.", list
    )
    former_ids: Annotated[list[PageId], Many(), Trait.OPTIONAL, Trait.ORDERED] = about(
        "The ids that it had before. `rename` writes these.", list
    )
    merged_ids: Annotated[list[PageId], Many(), Trait.OPTIONAL] = about(
        "The ids of duplicates that it replaced. `rename --into` writes these.", list
    )
    slug_aliases: Annotated[Texts, Trait.PRIVATE] = about(
        "Other ids, as a note for editors. Nothing follows them.", list
    )
    owner_id: Annotated[Text, Trait.PRIVATE] = about(
        "Who looks after this page: it is on their list when it expires or a source moves."
    )
