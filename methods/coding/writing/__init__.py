"""Writing code-assistant cases.

- `sheet`: a case as a row of a case set, HumanEval's included.
- `keywords`, `documents`, `rewriting`: the three ways to generate, by rule or through a `writer`.
- `hooks`: those, and what approval checks, for `evaluations.writing`.
"""
