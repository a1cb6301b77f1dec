"""One function per job. Each returns data and prints nothing."""
