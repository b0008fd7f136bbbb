"""What needs no Django: errors, digests, signatures, statistics, text metrics and tables."""
