"""Daily and weekly runs. Celery beat only asks each minute; the database knows what is due."""
