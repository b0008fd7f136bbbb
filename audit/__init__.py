"""The audit trail: chains, append-only records and the file store."""
