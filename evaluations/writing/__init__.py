"""Generating cases for a library, and approving them. A method fills in `hooks.Writing`.

- `keywords`, `documents`, `forms`: what the three ways of generating share.
- `batches`: a request for cases, and its drafts.
- `approval`: from a draft to a case of the library.
"""
