"""Large, versioned sets of cases, imported from the tables that teams already have.

- `sheets`: how a method's cases stand in a table.
- `reading`: finding the header, and turning rows into cases and problems.
- `importing`: an import from upload to a new version.
"""
