"""The fields that hold a page's sign-offs. They lie outside its meaning."""

from typing import Annotated, ClassVar

from editor.page.schema.kinds import Day, Group, Many, Text, Word
from editor.page.schema.traits import Trait, about


class ChangeRequest(Group):
    identified_by: ClassVar[str] = "note"

    by: Word = about("The reviewer who sent the page back.")
    date: Day = about("The day it was sent back.")
    note: Text = about("What has to change.")


class AmendmentEntry(Group):
    identified_by: ClassVar[str] = "reason"

    date: Day = about("The day of the amendment, in UTC.")
    by: Text = about("Who amended the page.")
    reason: Text = about("Why it was amended.")
    before: Word = about("In the first entry, the digest of the words that were researched.")
    before_v1: Word = about("The same in v1.")
    after: Word = about("The digest of the words as amended.")
    digest: Word = about("Written by `amend`.")
    signature: Word = about("Written by `amend`.")
    reviewed: Day = about("The day the amendment was approved, in UTC.")
    reviewed_by: Text = about("Who approved the amendment.")
    reviewed_digest: Word = about("Written by `review`.")
    reviewed_signature: Word = about("Written by `review`.")


class Freshness(Group):
    researched: Day = about("The day of the research sign-off, in UTC.")
    researched_by: Text = about("Who researched the page.")
    researched_digest: Annotated[Word, Trait.PRIVATE] = about("Written by `research`.")
    researched_signature: Annotated[Word, Trait.PRIVATE] = about("Written by `research`.")
    reviewed: Day = about("The day of the review sign-off, in UTC.")
    reviewed_by: Text = about("Who reviewed the page.")
    reviewed_digest: Annotated[Word, Trait.PRIVATE] = about("Written by `review`.")
    reviewed_signature: Annotated[Word, Trait.PRIVATE] = about("Written by `review`.")
    amendments: Annotated[list[AmendmentEntry], Many(), Trait.PRIVATE] = about(
        "Written by `amend`, oldest first. A record lists them at its top level.", list
    )
    changes_requested: Annotated[ChangeRequest, Trait.PRIVATE] = about(
        "Written by `review --request-changes`.", ChangeRequest
    )
