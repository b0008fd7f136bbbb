"""Results from files: previews, bulk entry and withdrawals."""
