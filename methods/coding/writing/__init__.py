"""Writing code-assistant cases: importing them, generating them, and approving the generated.

- `sheet`: a case as a row of a case set, HumanEval's included.
- `keywords`, `documents`, `rewriting`: the three ways to generate, by rule or through a `writer`.
- `batches`: a request for cases, and its drafts.
- `approval`: from a draft to a case of the library.
"""
