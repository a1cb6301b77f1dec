import re
from datetime import date

import pytest

from editor.page.schema.freshness import Stamp
from editor.rules.signoffs.people import People
from editor.rules.signoffs.retractions import Retraction, Retractions
from editor.rules.signoffs.signatures import SignaturePolicy
from editor.rules.signoffs.stamps import SentBack
from tests.rules.samples import NO_STAMP, RESEARCH, REVIEW, judged, page, rules, signed

RESEARCHED = signed(page())
APPROVED = signed(page(), review=REVIEW)
SENT_BACK = signed(page(), sent_back=SentBack("reviewer", "2026-09-05", "Check the size."))
RETRACTED = Retractions([Retraction("sample", "2026-09-06", "maintainer", "Wrong size.", ())])
LONG_AFTER = "2028-01-01"


def without(key, text=APPROVED):
    return re.sub(rf"  {key}: .*\n", "", text)


def reviewed(day, name):
    return signed(page(), review=Stamp(day, name))


STORIES = {
    "unreadable": ("no front matter", "invalid", "check", "error[front-matter]"),
    "a bad value": (APPROVED.replace("math", "sums"), "invalid", "check", "error[choice]"),
    "a bad date": (APPROVED.replace("2026-09-05", "soon"), "invalid", "check", "error[date]"),
    "unsigned": (page(), "draft", "research", None),
    "only reviewed": (
        signed(page(), NO_STAMP, REVIEW),
        "draft",
        "research",
        "error[incomplete-signoff]",
    ),
    "edited": (APPROVED.replace("Text 5", "Text 6"), "changed", "amend", "error[changed]"),
    "researcher retyped": (
        APPROVED.replace("by: researcher", "by: other"),
        "changed",
        "amend",
        "error[changed]",
    ),
    "review redated": (APPROVED.replace("09-05", "09-06"), "changed", "review", "error[changed]"),
    "research typed": (without("researched_digest"), "unbound", "research", "warning[unbound]"),
    "review typed": (without("reviewed_digest"), "unbound", "review", "warning[unbound]"),
    "sent back": (SENT_BACK, "changes-requested", "research", None),
    "researched": (RESEARCHED, "researched", "review", None),
    "own review": (
        reviewed("2026-09-05", "Re Searcher"),
        "researched",
        "review",
        "error[self-review]",
    ),
    "early review": (reviewed("2026-08-31", "x"), "researched", "review", "error[early-review]"),
    "future review": (reviewed("2026-09-10", "x"), "researched", "review", "error[future-signoff]"),
    "no reviewer": (
        reviewed("2026-09-05", ""),
        "researched",
        "review",
        "error[incomplete-signoff]",
    ),
    "an address": (
        reviewed("2026-09-05", "x@example.org"),
        "researched",
        "review",
        "error[signer-address]",
    ),
    "reviewed on the day of research": (reviewed("2026-09-01", "x"), "approved", None, None),
    "reviewed on the as-of date": (reviewed("2026-09-09", "x"), "approved", None, None),
    "reformatted": (APPROVED.replace("Text 5", "Text\n5"), "approved", None, None),
}


@pytest.mark.parametrize(("text", "state", "step", "finding"), STORIES.values(), ids=list(STORIES))
def test_a_page_has_a_state_a_next_step_and_the_finding_behind_them(text, state, step, finding):
    assessment = judged(text)
    assert assessment.state == state
    assert assessment.next_step.removesuffix(" --reason TEXT") == (
        f"benchwiki {step} sample" if step else ""
    )
    assert rules(assessment) == ([finding] if finding else [])


@pytest.mark.parametrize(
    ("text", "state"),
    [
        (without("reviewed_digest").replace("Text 5.", ""), "invalid"),
        (without("reviewed_digest").replace("Text 5", "Text 6"), "changed"),
        (without("reviewed_digest"), "unbound"),
        (SENT_BACK, "retracted"),
    ],
    ids=lambda value: value[:9],
)
def test_the_first_state_that_fits_wins(text, state):
    assert judged(text, LONG_AFTER, retractions=RETRACTED).state == state


def test_a_request_for_changes_outlasts_the_research():
    assert judged(SENT_BACK, LONG_AFTER).state == "changes-requested"


@pytest.mark.parametrize(
    ("text", "fresh"),
    [(RESEARCHED, "researched"), (APPROVED, "approved")],
    ids=["researched", "approved"],
)
def test_research_is_fresh_through_its_180th_day(text, fresh):
    last_day, day_after = judged(text, "2027-02-28"), judged(text, "2027-03-01")
    assert (last_day.state, last_day.expires) == (fresh, date(2027, 2, 28))
    assert (day_after.state, day_after.next_step) == ("stale", "benchwiki research sample")
    assert "warning[stale]" in rules(day_after)


def test_a_review_that_expires_first_needs_only_a_new_review():
    settings = {"review_max_age_days": 10}
    assert judged(APPROVED, "2026-09-15", settings=settings).state == "approved"
    stale = judged(APPROVED, "2026-09-16", settings=settings)
    assert (stale.state, stale.expires) == ("stale", date(2026, 9, 15))
    assert stale.next_step == "benchwiki review sample"


def test_a_review_that_counts_as_absent_cannot_make_the_page_stale():
    own = judged(reviewed("2026-09-01", "researcher"), settings={"review_max_age_days": 1})
    assert (own.state, own.expires) == ("researched", date(2027, 2, 28))


def test_a_signoff_on_the_calendars_last_day_is_judged_like_any_other():
    assessment = judged(signed(page(), Stamp("9999-12-31", "researcher")))
    assert rules(assessment) == ["error[future-signoff]"]
    assert assessment.next_step == "benchwiki research sample"


def test_the_mailmap_unmasks_a_self_review():
    people = People("researcher <a@example.org> reviewer <b@example.org>")
    assert rules(judged(APPROVED, people=people)) == ["error[self-review]"]


def test_a_retraction_lasts_until_new_research_and_review():
    assert judged(APPROVED, retractions=RETRACTED).state == "retracted"
    assert judged(reviewed("2026-09-07", "x"), retractions=RETRACTED).state == "retracted"
    anew = signed(page(), Stamp("2026-09-06", "researcher"), Stamp("2026-09-07", "reviewer"))
    assert judged(anew, retractions=RETRACTED).state == "approved"


def test_a_digest_of_a_later_version_asks_for_an_upgrade():
    [finding] = judged(APPROVED.replace("sha256-v2", "sha256-v3")).findings
    assert (finding.rule, finding.fix) == ("changed", "Upgrade benchwiki.")


@pytest.mark.parametrize(
    ("signature", "state", "findings"),
    [
        ("second", "approved", []),
        ("", "unbound", ["warning[unbound]"]),
        ("unlisted", "unbound", ["warning[unbound]"]),
        ("first", "researched", ["error[same-key]"]),
    ],
)
def test_where_signatures_are_required_a_review_needs_its_own_key(signature, state, findings):
    keys = {"first": "key 1", "second": "key 2"}
    policy = SignaturePolicy(lambda stamp: keys.get(stamp.signature), frozenset())
    text = signed(
        page(), RESEARCH._replace(signature="first"), REVIEW._replace(signature=signature)
    )
    assessment = judged(text, signatures=policy)
    assert (assessment.state, rules(assessment)) == (state, findings)


def test_signoffs_from_before_signatures_count_when_they_are_listed():
    policy = SignaturePolicy(lambda stamp: None, frozenset(re.findall(r"sha256-v2:\w+", APPROVED)))
    assert judged(APPROVED, signatures=policy).state == "approved"


def test_in_its_last_30_days_an_approval_has_a_renewal_that_is_not_yet_due():
    assert judged(APPROVED, "2027-01-28").step is None
    expiring = judged(APPROVED, "2027-01-29")
    assert (str(expiring.step), expiring.next_step) == ("benchwiki research sample", "")
    short_review = judged(APPROVED, settings={"review_max_age_days": 10})
    assert str(short_review.step) == "benchwiki review sample"
