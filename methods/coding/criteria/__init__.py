"""The lab's rubrics, judge prompts and rule sets, each edit of which is a revision of the pack."""
