from tests.support.team import author, checker, team  # noqa: F401
