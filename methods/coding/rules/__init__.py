"""The schema, grader and metrics: all that `gradelab verify` needs. No Django."""
