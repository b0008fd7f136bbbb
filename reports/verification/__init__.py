"""Checking an issued PDF or an evidence bundle. No Django, database, network or model.

docs/bundle.md is the format's specification. `pdfs` and `bundles` load pyHanko, so the server
imports them on use.
"""
