"""The REST API at /api/v1/: thin endpoints over the services that the pages call.

One module a subject. `endpoints`, `bodies`, `forms`, `errors` and `idempotency` hold what they
share. Every path and field here is a promise to programs; see docs/api.md.
"""
