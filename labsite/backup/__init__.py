"""Backing a lab up while it works, and restoring it on either database."""
