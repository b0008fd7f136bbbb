"""Three raters who judge a build's attempts, blind to each other."""
