"""Generating voice cases from keywords, from a document, or by rewording the library's."""
