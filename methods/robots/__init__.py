"""Robots and their policies (YD/T 6770)."""
