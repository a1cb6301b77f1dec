"""The command line: arguments, prompts and the error boundary."""
