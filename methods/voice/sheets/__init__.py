"""Reading cases from tables as voice teams write them."""
