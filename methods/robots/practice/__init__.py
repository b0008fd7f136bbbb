"""A scripted policy for the built-in arm and base, behind the openpi protocol.

It knows nothing but its observations, so perturbations can really defeat it.
"""
