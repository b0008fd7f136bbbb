"""Daily and weekly runs. The scheduler only asks; the database knows what is due."""
