"""A practice 5G messaging agent."""
