from evaluations.case_sets import reading


def read_set(standard, content, name):
    """The cases and problems of a case set's file, under the suggested mapping."""
    grid = reading.open_grid(standard, content, name)
    changes = reading.read_changes(standard, grid, reading.suggest(standard, grid.headings))
    return changes.to_write(), reading.problems_of(changes)
