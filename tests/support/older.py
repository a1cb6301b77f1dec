"""A wiki whose commands leave what those of 5053678 left: no copies, and send-backs in the page."""

import shutil

from editor.page.reader import read_page
from editor.page.schema.schema import STANDARD
from editor.rules.signoffs.reading import signoffs_in
from editor.rules.signoffs.stamps import SentBack
from editor.rules.signoffs.writing import with_signoffs
from tests.support.wiki import Wiki


class OlderWiki(Wiki):
    def ok(self, command):
        result = super().ok(command)
        if (self.root / ".approved").exists():
            shutil.rmtree(self.root / ".approved")
            if self.git("ls-files", ".approved"):
                self.git("add", "--all", ".approved")
                self.git("commit", "--quiet", "--amend", "--no-edit")
        return result

    def _sign_or_copy(self, page_ids, reviewer):
        self.sign(*page_ids, reviewer=reviewer)

    def set_up(self):
        """Run `init` for the merge driver alone."""
        self.run("init")
        self.git("clean", "--force", "-d", "--exclude=.gitattributes")
        self.git("restore", ".")

    def send_back(self, page_id, note, by="reviewer"):
        path, data = f"pages/{page_id}.md", self.text(page_id).encode()
        request = SentBack(by, str(self.calendar.today), note)
        signoffs = signoffs_in(data)._replace(sent_back=request)
        self.write(path, with_signoffs(read_page(data, path, STANDARD), signoffs))
        return self.commit(f"Request changes to {page_id}\n\nChanges-requested-by: {by}")


def upgrade(wiki):
    """Upgrade the wiki, commit that, and return what `init` says has changed."""
    result = wiki.run("init --format json")
    assert result.exit_code == 0, result.stdout + result.stderr
    wiki.commit("Upgrade the wiki")
    return result.json["changed"]
