"""Adapters to the product under test."""
