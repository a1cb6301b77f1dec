"""Reads each page's approved copy and objections from the tree, and writes its copy."""

import posixpath
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from editor.errors import Unreadable
from editor.findings import Finding
from editor.page.reader import Page, read_page
from editor.page.rewriting import is_rewritten
from editor.page.schema.schema import Schema
from editor.rules import copies, objections
from editor.rules.copies import ApprovedCopy, copy_path, joined, plain_text, read_copy
from editor.rules.objections import Objection, against_approval, read_objection
from editor.rules.signoffs.digest import Version, undated_digest
from editor.rules.standing import Approval, own_copy
from editor.rules.summary import Summary, summarize, summarize_file, text_hash
from editor.store.many_files import read_changed, work_through_new

if TYPE_CHECKING:
    from editor.upgrade.copies import OlderWiki
    from editor.wiki.view import View

_Header = tuple[ApprovedCopy, str]  # a copy without its text, and the hash of that


class Approvals:
    """The copies and objections of one view. This is what the rules know as `Records`."""

    def __init__(self, view: "View") -> None:
        self._view = view
        self._found: dict[tuple[object, ...], Approval | None] = {}
        self._headers: dict[str, _Header | Finding] = {}
        self._summaries: dict[str, Summary | Finding] = {}
        self._objections: dict[str, Objection | Finding] = {}
        self._rewritten: dict[str, bool] = {}
        self._has_read_ahead = False

    def approval(self, page: Summary) -> Approval | None:
        """Return the copy that the page's state depends on, which spares a draft any search."""
        has_bearing = page.signoffs.approval or self.names_of(page)
        return self.last(page) if has_bearing else None

    def last(self, page: Summary) -> Approval | None:
        """Return the page's approved copy, under its id or a former one."""
        if (key := (page.id, page.text_hash)) not in self._found:
            found = self._stored(self.names_of(page), page)
            # Without a copy, only history tells which words a v1 review covers.
            is_blind = not found and page.signoffs.version is Version.V1 and page.is_as_reviewed
            if (self._older or is_blind) and (copy := self._history.copy_of(page, found)):
                found = self._unstored(*copy, page)
            self._found[key] = found
        return self._found[key]

    def of_duplicate(self, heir: Summary, duplicate: str) -> Approval | None:
        """Return the approved copy of a page that was merged into this one."""
        if duplicate in self._view.paths:
            return None
        if duplicate in self.names:
            return self._stored([duplicate], heir)
        copy = self._older and self._older.copy_of_duplicate(heir, duplicate)
        return self._unstored(*copy, heir) if copy else None

    def objections(self, page: Summary) -> list[Objection]:
        """List the objections that are filed under any of the page's ids, oldest first."""
        filed = (each for each in self._filed(page) if isinstance(each, Objection))
        found = (self._as_against(each, page) for each in filed)
        return sorted(found, key=lambda each: (each.turn, each.date, each.id))

    def _as_against(self, objection: Objection, page: Summary) -> Objection:
        """Extend an objection to the approved revision, if only access dates or ids differ."""
        approval = self.approval(page)
        if not approval and page.is_as_reviewed and page.id in self._view.paths:
            approval = Approval(own_copy(page), page)
        if not (objection.words and approval and (approved := approval.page)):
            return objection
        extended = objection._replace(alike=approved.digest or "")
        # Few objections could block it, so few pages are parsed.
        if any(against_approval(approved.signoffs, extended.alike, [extended])):
            with suppress(Unreadable):
                read = read_page(objection.text.encode(errors="replace"), "", self._view.schema)
                if undated_digest(read) == undated_digest(self.page(approval)):
                    return extended
        return objection

    def damage(self, page: Summary) -> list[Finding]:
        """List the faults of the page's copies and objections that cannot be read."""
        read = (*map(self.header, self.names_of(page)), *self._filed(page))
        return [each for each in read if isinstance(each, Finding)]

    def names_of(self, page: Summary) -> list[str]:
        """List those of the page's own ids, past and present, that have a copy."""
        ids = (*page.former_ids, *self._approved_former_ids(page))
        former = (each for each in ids if each not in self._view.paths)
        return [each for each in dict.fromkeys((page.id, *former)) if each in self.names]

    def _approved_former_ids(self, page: Summary) -> Sequence[str]:
        """Return the former ids that a page was approved with. A merge may have dropped them."""
        if page.id not in self.names or not self._has_copy_without_page:
            return ()
        header = self.header(page.id)
        is_other = not isinstance(header, Finding) and header[1] != page.text_hash
        return approved.former_ids if is_other and (approved := self._summary(page.id)) else ()

    @cached_property
    def _has_copy_without_page(self) -> bool:
        return not self.names <= self._view.paths.keys()

    @cached_property
    def names(self) -> frozenset[str]:
        """Return the ids that have a copy."""
        paths = self._view.snapshot.files(copies.FOLDER, copies.SUFFIX)
        return frozenset(posixpath.basename(path).removesuffix(copies.SUFFIX) for path in paths)

    def with_text(self, approval: Approval) -> ApprovedCopy:
        """Return a copy whole, as it would be written."""
        if approval.copy.text or not approval.page:
            return approval.copy
        if not approval.path:
            return approval.copy._replace(text=plain_text(self._view.content(approval.page.id)))
        stored = read_copy(self._view.snapshot.read_listed(approval.path), approval.path)
        return approval.copy._replace(text=stored.text)

    def page(self, approval: Approval) -> Page:
        """Read and parse the approved revision."""
        assert approval.page
        text = self.with_text(approval).text
        return self._view.parse(text.encode(), approval.page.path)

    def is_rewritten(self, page: Summary, approval: Approval) -> bool:
        """Tell whether more than half of the page differs from its approved copy."""
        if (key := _comparison(page, approval)) not in self._rewritten:
            texts = self.with_text(approval).text, plain_text(self._view.content(page.id))
            self._rewritten[key] = is_rewritten(*texts)
        return self._rewritten[key]

    def in_history(self, page: Summary) -> frozenset[str]:
        """Return the approvals that only history knows of, until the wiki is upgraded."""
        return self._older.approvals_in_history(page) if self._older else frozenset()

    def _stored(self, names: list[str], page: Summary) -> Approval | None:
        """Read the copies under these ids as one. A merge across a rename can leave several."""
        headers = {
            name: each for name in names if not isinstance(each := self.header(name), Finding)
        }
        if not headers:
            return None
        copy, *others = (each for each, _ in headers.values())
        for other in others:
            copy = joined(copy, other)
        name = next(name for name, (each, _) in headers.items() if each.approval == copy.approval)
        is_the_page = name == page.id and headers[name][1] == page.text_hash
        return Approval(copy, page if is_the_page else self._summary(name), copy_path(name))

    def _unstored(self, name: str, copy: ApprovedCopy, page: Summary) -> Approval:
        data, view = copy.text.encode(), self._view
        if text_hash(data) == page.text_hash:
            return Approval(copy, page)
        return Approval(
            copy, summarize_file(data, view.path_of(name), view.schema) if data else None
        )

    def header(self, name: str) -> _Header | Finding:
        """Read a copy without its text, or say why it cannot be read."""
        if self._view.has_read_all and not self._has_read_ahead:
            self._read_ahead()
        if (path := copy_path(name)) not in self._headers:
            try:
                self._headers[path] = _read_header(self._view.snapshot.read_listed(path), path)
            except Unreadable as error:
                self._headers[path] = error.finding
        return self._headers[path]

    def _summary(self, name: str) -> Summary | None:
        view, path = self._view, copy_path(name)
        if path not in self._summaries:
            text = read_copy(view.snapshot.read_listed(path), path).text
            try:
                self._summaries[path] = summarize(view.parse(text.encode(), view.path_of(name)))
            except Unreadable as error:
                self._summaries[path] = error.finding
        found = self._summaries[path]
        return found if isinstance(found, Summary) and found.text_hash else None

    def _read_ahead(self) -> None:
        """Read all copies through the cache. Only one that differs from its page is parsed."""
        view, self._has_read_ahead = self._view, True
        paths, shown = sorted(map(copy_path, self.names)), view.shown_as("Reading approvals")
        self._headers = read_changed(
            view.snapshot, paths, _read_header, shown, view.cache("copies"), _header_from_json
        )
        same = {page.text_hash for page in view.summaries.values()}
        differing = [
            path
            for path, each in self._headers.items()
            if not isinstance(each, Finding) and each[1] not in same
        ]
        read = partial(_summarize, folder=view.folder, schema=view.schema)
        cache = view.cache("approved-pages", view.schema.fingerprint + view.folder.encode())
        self._summaries = read_changed(
            view.snapshot, differing, read, shown, cache, Summary.from_json
        )
        edited = {
            _comparison(page, approval): (page, approval)
            for path in differing
            if (page := view.summaries.get(copies.name_of(path))) and page.mismatched
            if (approval := self._stored([page.id], page))
        }
        cache, keys = view.cache("rewritten"), {key: key for key in edited}
        found = work_through_new(keys, lambda key: self.is_rewritten(*edited[key]), shown, cache)
        self._rewritten |= found
        cache.save()

    def _filed(self, page: Summary) -> Iterator[Objection | Finding]:
        earlier = (each for each in page.earlier_ids if each not in self._view.paths)
        names = (page.id, *earlier) if self._objection_paths else ()
        yield from dict.fromkeys(each for name in names for each in self.filed_under(name))

    def filed_under(self, name: str) -> Sequence[Objection | Finding]:
        """List each objection that is filed under this name, or the fault of its file."""
        return list(map(self._objection, self._objection_paths.get(name, ())))

    def _objection(self, path: str) -> Objection | Finding:
        if path not in self._objections:
            try:
                self._objections[path] = read_objection(self._view.snapshot.read_listed(path), path)
            except Unreadable as error:
                self._objections[path] = error.finding
        return self._objections[path]

    @cached_property
    def _objection_paths(self) -> dict[str, list[str]]:
        """List them by folder, and by the page that they name, as a merge can move a file."""
        view, found = self._view, dict[str, list[str]]()
        folder = view.own_settings.threads
        paths = view.snapshot.files(folder, objections.SUFFIX, deep=True)
        if view.is_working and not view.has_read_all:  # a few pages need few of the files
            shown, cache = view.shown_as("Reading objections"), view.cache("objections")
            pages = read_changed(view.snapshot, paths, _page_objected_to, shown, cache, str)
        else:
            read = zip(paths, map(self._objection, paths), strict=True)
            pages = {path: it.page if isinstance(it, Objection) else it for path, it in read}
        for path, page in pages.items():
            name = posixpath.relpath(posixpath.dirname(path), folder)
            for each in {name, page if page and isinstance(page, str) else name}:
                found.setdefault(each, []).append(path)
        return found

    @cached_property
    def _older(self) -> "OlderWiki | None":
        return None if self._view.own_settings.is_upgraded else self._history

    @cached_property
    def _history(self) -> "OlderWiki":
        from editor.upgrade.copies import OlderWiki

        return OlderWiki(self._view)

    def last_objection(self, page: Summary) -> Objection | None:
        """Return the request for changes that began this round of review, if there is one."""
        approval = self.last(page)
        reviews = approval.page.signoffs.reviews if approval and approval.page else ()
        listed = {name for review in reviews for name in review.objections}
        if waiting := [each for each in self.objections(page) if each.id not in listed]:
            return waiting[-1]
        return self._older.last_objection(page) if self._older and not listed else None


def _comparison(page: Summary, approval: Approval) -> str:
    return f"{page.text_hash} {approval.page and approval.page.text_hash}"


def _page_objected_to(data: bytes, path: str) -> str:
    return read_objection(data, path).page


def _read_header(data: bytes, path: str) -> _Header:
    copy = read_copy(data, path)
    return copy._replace(text=""), text_hash(copy.text.encode())


def _header_from_json(row: list[Any]) -> _Header:
    parts = (tuple(each) if isinstance(each, list) else each for each in row[0])
    return ApprovedCopy._make(parts), row[1]


def _summarize(data: bytes, path: str, folder: str, schema: Schema) -> Summary:
    name = posixpath.basename(path).removesuffix(copies.SUFFIX)
    place = posixpath.normpath(f"{folder}/{name}.md")
    return summarize_file(read_copy(data, path).text.encode(), place, schema)
