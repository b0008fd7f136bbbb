"""The model's proposal for α."""
