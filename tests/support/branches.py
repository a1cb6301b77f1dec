"""Two branches of a wiki, and what they publish."""

import re

COPY = ".approved/sums.jsonl"


def diverge(wiki, on_main, on_topic):
    """Ends on `topic`."""
    wiki.git("branch", "topic")
    for branch, play in (("main", on_main), ("topic", on_topic)):
        wiki.git("switch", "--quiet", branch)
        play()
        if wiki.git("status", "--porcelain"):
            wiki.commit(f"Work on {branch}")


def unmerged(wiki):
    return wiki.git("diff", "--name-only", "--diff-filter=U").split()


def approve_size(wiki, size, page_id="sums", **names):
    wiki.write(f"pages/{page_id}.md", re.sub(r"size: \d+", f"size: {size}", wiki.text(page_id)))
    wiki.sign(page_id, **names)


def published_size(wiki, page_id="sums"):
    record = wiki.release().get(page_id)
    return record and record["page"]["dataset"]["size"]
