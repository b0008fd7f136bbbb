"""Pages for the bench, attempts and the grade."""
