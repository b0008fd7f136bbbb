"""The method's pages."""
