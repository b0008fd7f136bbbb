"""Standards with levels, such as the phones'. They have no records or routes of their own."""
