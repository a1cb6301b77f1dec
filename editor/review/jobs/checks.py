"""Records which statements a reviewer read beside their backing, and agreed with.

Progress is saved at once in Git's own folder, and is committed with the reviewer's decision.
"""

from collections.abc import Collection, Iterable
from contextlib import suppress

from editor.claims.batch import Backing, Check, Checks
from editor.claims.jobs.ledger import adding_edits, approved_ids, read_ledger
from editor.claims.jobs.progress import Progress
from editor.claims.jobs.statements import PageStatements, ShownStatement
from editor.claims.ledger import Backed
from editor.claims.quoting import QuoteStanding
from editor.claims.statement import statements_of
from editor.claims.writers import amended_ids, names_in, stamps_behind
from editor.errors import Code, Refused, UsageError
from editor.review.jobs.signing import PageToSign, Signed
from editor.rules.state import State
from editor.sources.jobs.library import Library, cited_urls
from editor.text import counted, listed, quoted, shorten
from editor.threads.jobs.files import read_threads
from editor.threads.statements import by_statement
from editor.threads.thread import Thread
from editor.wiki.signing import Signer
from editor.wiki.transaction import Edit
from editor.wiki.wiki import Wiki


def offers(shown: ShownStatement) -> list[Backing]:
    """List the backings that a reviewer may take for a statement: `own`, then each proposal."""
    own = Backing(statement=shown.id, text=shown.backed.statement.text, kind="own")
    quoting = (own.model_copy(update={"kind": "quoted", "quotes": (q,)}) for q in shown.proposed)
    return [own, *quoting]


def version_with(shown: ShownStatement, backing: Backing) -> str:
    """Return the version that a statement would have with this backing."""
    return Backed(shown.backed.statement, backing).version


def require_sound(shown: ShownStatement, page_id: str) -> None:
    """Refuse a check of a statement whose backing has a fault."""
    if shown.fault:
        message = f"{quoted(shown.backed.statement.text)} cannot be checked: {shown.fault}"
        fix = f"Object, or have it backed again: benchwiki cite {page_id} --statement {shown.id}"
        raise Refused(message, fix, code=Code.NOT_READY)


class Checking:
    """One person's checks of one page, from the statements that they name and their progress."""

    def __init__(
        self, subject: PageToSign, library: Library, signer: Signer, jointly: bool
    ) -> None:
        self._subject, self._signer, self._jointly = subject, signer, jointly
        self.statements = PageStatements(subject.view, library, subject.page)
        self.objected = by_statement(read_threads(subject.view, subject.found.id).threads)
        self._agreed: dict[str, Backed] = {}
        approval = subject.standing.approval if subject.standing.base else None
        approved = statements_of(subject.view.approvals.page(approval).meaning) if approval else []
        self._approved = {each.id for each in approved}

    def agree(self, name: str, backing: Backing | None = None) -> Backed:
        """Add a check of the statement with this id or version, or refuse it.

        `backing` is a proposal that the reviewer takes for it. The version that an unbacked
        statement would have with one of its `offers` takes that one, and several of them add up.
        """
        page_id, (statement_id, colon, version) = (
            self._subject.found.id,
            name.strip().partition(":"),
        )
        backed = self.statements.named(statement_id)
        said = quoted(backed.statement.text)
        if version and not (backed.backing or backing):
            shown = next(each for each in self.statements.shown if each.id == backed.statement.id)
            wanted = f"{shown.id}:{version}"
            named = (each for each in offers(shown) if version_with(shown, each) == wanted)
            backed = Backed(backed.statement, next(named, None))
        if colon and backed.version.partition(":")[2] != version:
            message = f"the backing of {said} has changed since you read it"
            raise Refused(
                message, f"Read it again: benchwiki review {page_id}", code=Code.CHANGED_MEANWHILE
            )
        backed = Backed(backed.statement, backing) if backing else self._with_taken(backed)
        if not self._subject.found.signed_words:
            message = f"nobody has signed the present words of {page_id}, so they cannot be checked"
            raise Refused(message, f"Next: {self._subject.assessment.step}", code=Code.NOT_READY)
        if not backed.backing:
            fix = f"Back it first: benchwiki cite {page_id}"
            raise Refused(f"{said} has no backing to check it against", fix, code=Code.NOT_READY)
        if backing and not self._fits(backing, backed.statement.id):
            message = f"that backing is not one of {said} from a source that {page_id} cites"
            raise UsageError(message, "Take one of its proposals.", code=Code.INVALID_ARGUMENT)
        quotes = self.statements.quotes(backed)
        require_sound(ShownStatement(backed, quotes), page_id)
        for each in quotes:
            if each.standing is QuoteStanding.NOT_IN_COPY:
                message = f"your copy of {each.quote.source} lacks the passage that backs {said}"
                words = shorten(each.quote.passage, 200)
                fix = f"Fetch it again, cite another passage, or object. The passage: {words}"
                raise Refused(message, fix, code=Code.NOT_READY)
        if self.is_own(backed) and not self._jointly:
            message = f"{quoted(self._signer.name)} is among its writers, and cannot check {said}"
            fix = "Someone else has to. If there is nobody else, two writers each add --jointly."
            raise Refused(message, fix, code=Code.OWN_WORK)
        for thread in self.own_objections(backed.statement.id):
            fix = f"Settle it first: benchwiki comment {page_id} TEXT --reply {thread.id} --resolve"
            message = f"your objection to {said} is still open, in thread {thread.id}"
            raise Refused(message, fix, code=Code.NOT_READY)
        self._agreed[backed.statement.id] = backed
        return backed

    def _with_taken(self, backed: Backed) -> Backed:
        """Add to a proposal the passages that this person has already taken for its statement."""
        earlier = self._agreed.get(backed.statement.id)
        if not (earlier and earlier.backing and backed.backing and backed.backing.quotes):
            return backed
        quotes = tuple(dict.fromkeys((*earlier.backing.quotes, *backed.backing.quotes)))
        return backed._replace(backing=backed.backing.model_copy(update={"quotes": quotes}))

    def resume(self, saved: dict[str, Backing | None]) -> None:
        """Take up saved progress. What has changed since, or may not be checked, is passed over."""
        for version, backing in saved.items():
            found = self.statements.backed.get(version.partition(":")[0])
            if found and found.version == version:
                with suppress(Refused):
                    self.agree(version, backing)

    @property
    def agreed(self) -> Collection[str]:
        """Return the ids of the statements that this person has agreed with."""
        return self._agreed.keys()

    def is_new(self, statement_id: str) -> bool:
        """Tell whether the page's approved words lack a statement."""
        return statement_id not in self._approved

    def own_objections(self, statement_id: str) -> list[Thread]:
        """List the unresolved threads that this person has started on a statement."""
        threads = self.objected.get(statement_id, ())
        return [each for each in threads if self._signer.is_named(each.first.by)]

    def is_own(self, backed: Backed) -> bool:
        """Tell whether this person may have written a statement."""
        return any(map(self._signer.is_named, self._writers(backed)))

    def unchecked(self) -> list[Backed]:
        """List the statements that would still lack this person's part in a check."""
        return [
            each
            for each in self.statements.backed.values()
            if not (each.checked_by or each.statement.id in self._agreed or self._has_checked(each))
        ]

    def require_all_checked(self, *, is_final: bool) -> None:
        """Refuse an approval that leaves a statement without a check that counts."""
        lacking = self.unchecked()
        if is_final:
            lacking += [each for each in self._own() if not self._has_partner(each)]
        if ids := list(dict.fromkeys(each.statement.id for each in lacking)):
            page_id = self._subject.found.id
            message = (
                f"this wiki needs every statement checked, and {page_id} has "
                f"{counted(len(ids), 'unchecked one')}: {listed(ids)}"
            )
            raise Refused(
                message, f"Walk through them: benchwiki review {page_id}", code=Code.NOT_READY
            )

    def edits(self, signer: Signer, agent: bool) -> list[Edit]:
        """Return the edits that write the new checks down, with the proposals that were taken."""
        known, page_id = self.statements.backed, self._subject.found.id
        taken = [
            each.backing
            for name, each in self._agreed.items()
            if each.backing and each.digest != known[name].digest
        ]
        checks = tuple(
            Check(statement=name, of=each.digest, jointly=self.is_own(each))
            for name, each in self._agreed.items()
            if each.digest != known[name].digest or not self._has_checked(known[name], agent)
        )
        if not checks:
            return []
        made = Checks(
            page=page_id, by=signer.name, date=str(signer.day), agent=agent, checks=checks
        )
        stamp = signer.signed(made.stamp._replace(digest=made.expected_digest))
        signed = made.model_copy(update={"digest": stamp.digest, "signature": stamp.signature})
        return adding_edits(self._subject.view, page_id, self.statements.ledger, taken, [signed])

    def _fits(self, backing: Backing, statement_id: str) -> bool:
        cited = cited_urls(self._subject.page)
        return (
            backing.statement == statement_id
            and bool(backing.quotes) == (backing.kind != "own")
            and all(each.source in cited for each in backing.quotes)
        )

    def _writers(self, backed: Backed) -> Iterable[str]:
        """Yield who may have written a statement. The approved copy tells the new from the old."""
        subject, name = self._subject, backed.statement.id
        approved = self._approved if subject.assessment.state is State.AMENDED else None
        stamps = stamps_behind(name, subject.found.signoffs, approved)
        if name in self._approved and subject.standing.base:
            stamps += stamps_behind(name, subject.standing.base.signoffs)
        return names_in(stamps)

    def _has_checked(self, backed: Backed, or_by_agent: bool = True) -> bool:
        return any(
            self._signer.is_named(each.name) and (or_by_agent or not each.agent)
            for each in (*backed.checked_by, *backed.half_checked_by)
        )

    def _own(self) -> list[Backed]:
        every = self.statements.backed | self._agreed
        return [each for each in every.values() if not each.checked_by and self.is_own(each)]

    def _has_partner(self, backed: Backed) -> bool:
        return any(not self._signer.is_named(each.name) for each in backed.half_checked_by)


class NewChecks:
    """Writes a reviewer's checks down with their decision, for any number of pages."""

    def __init__(
        self,
        wiki: Wiki,
        pages: Collection[str],
        named: Collection[str],
        *,
        jointly: bool,
        agent: bool,
    ) -> None:
        if named and len(set(pages)) > 1:
            fix = "Give one PAGE with --checked."
            raise UsageError(
                "statements are checked a page at a time", fix, code=Code.INVALID_ARGUMENT
            )
        self._wiki, self._library, self._named = wiki, Library(wiki), named
        self._jointly, self._agent = jointly, agent
        self.made: dict[str, list[str]] = {}  # the ids of the statements, by page

    def edits(
        self, subject: PageToSign, signer: Signer, *, approves: bool = False, is_final: bool = False
    ) -> list[Edit]:
        """Return the edits that record the named statements, and the progress that was saved."""
        # What a person agreed with is never signed by their agent.
        progress = None if self._agent else Progress(subject.view, subject.found.id, signer.name)
        saved = progress.read() if progress else {}
        needs_all = approves and subject.view.settings.review_depth == "statements"
        if not (self._named or saved or needs_all):
            return []
        checking = Checking(subject, self._library, signer, self._jointly)
        checking.resume(saved)
        for name in self._named:
            checking.agree(name)
        if needs_all:
            checking.require_all_checked(is_final=is_final)
        self.made[subject.found.id] = list(checking.agreed)
        return checking.edits(signer, self._agent)

    def amended(self, subject: PageToSign, signer: Signer) -> tuple[str, ...]:
        """List what a page's pending amendments bring, unless nothing on it is backed or checked.

        Their approval writes that down, since the words that they replace are then gone.
        """
        view, page = subject.view, subject.found
        if subject.assessment.state is not State.AMENDED:
            return ()
        approved = read_ledger(view, page)[0].approved  # None without batches
        if approved is None and (self._named or Progress(view, page.id, signer.name).read()):
            approved = approved_ids(view, page)
        if approved is None:
            return ()
        return amended_ids((each.id for each in statements_of(subject.page.meaning)), approved)

    def done(self, signed: Signed) -> Signed:
        """Clear the progress that is now recorded, and add the checks to the outcome."""
        made = {page_id: self.made[page_id] for page_id in signed.pages if page_id in self.made}
        if made and not self._agent:
            view = self._wiki.working()
            for page_id, ids in made.items():
                Progress(view, page_id, signed.name).remove(*ids)
        return signed._replace(checked={page_id: ids for page_id, ids in made.items() if ids})
