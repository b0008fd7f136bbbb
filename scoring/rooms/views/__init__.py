"""Pages for rooms, instruments and loggers' files."""
