"""Background work: the outbox of tasks and emails, and the scheduler of periodic work."""
