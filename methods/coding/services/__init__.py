"""What the method's pages, API and runs do."""
