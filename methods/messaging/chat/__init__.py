"""Conversations as people see and hold them: the chat view, rehearsals, the connection page."""
