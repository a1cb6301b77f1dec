"""Putting sign-offs into a page's text, and nothing else."""

from editor.errors import Refused, Unreadable
from editor.page.reader import FrontMatter, read_front_matter
from editor.page.schema.freshness import PARTS, REVIEWED, keys_of
from editor.rules.signoffs.stamps import Role, Signoffs


def with_signoffs(page: FrontMatter, wanted: Signoffs) -> bytes:
    """Return the page's file, carrying `wanted`. Only the values that differ are rewritten."""
    try:
        data = _spliced(page, wanted)
        if _holds_only(wanted, page, read_front_matter(data, page.path, page.schema)):
            return data
    except Unreadable as error:
        if error.finding.rule == "limit":
            raise
    raise Refused(
        f"the sign-off cannot be written into {page.path} without disturbing other fields",
        "Write `freshness` as plain `key: value` lines, or delete it, and try again.",
    )


def _spliced(page: FrontMatter, wanted: Signoffs) -> bytes:
    current = Signoffs.of(page.fields.freshness)
    splicer = page.splicer()
    for role in Role:
        was, now = (each.stamp(role).as_written(role.prefix) for each in (current, wanted))
        for part, key in keys_of(role.prefix).items():
            if (new := now.get(key, "")) == was.get(key, ""):
                continue
            if new or PARTS[part].is_typed:
                splicer.set(("freshness", key), new, one_line=True)
            else:
                splicer.remove(("freshness", key))
    if wanted.amendments != current.amendments:
        chain = ("freshness", "amendments")
        splicer.remove(chain)
        if wanted.amendments:
            splicer.set(chain, [each.as_written() for each in wanted.amendments], one_line=True)
    if wanted.halves != current.halves:
        joint = ("freshness", "joint_reviews")
        splicer.remove(joint)
        if wanted.halves:
            splicer.set(joint, [each.as_written(REVIEWED) for each in wanted.halves], one_line=True)
    request = ("freshness", "changes_requested")
    if wanted.sent_back != current.sent_back:
        splicer.remove(request)
        if wanted.is_sent_back:
            splicer.set(request, wanted.sent_back._asdict(), one_line=True)
    return page.document._replace(front=splicer.text).text.encode()


def _holds_only(wanted: Signoffs, before: FrontMatter, after: FrontMatter) -> bool:
    return (
        not after.flaws
        and Signoffs.of(after.fields.freshness) == wanted
        and {**before.data, "freshness": None} == {**after.data, "freshness": None}
    )
