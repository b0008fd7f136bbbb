"""The pages, records and report content that one method adds, one Django app each."""
