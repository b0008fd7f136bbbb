"""Scoring and grading files, without a lab."""
