"""A lab of 1,000 commissions: one of each method through the services, and copies of those."""
