"""Working as a team: the work that waits on branches, and sharing it through a remote."""
