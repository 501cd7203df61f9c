"""What exists in a world, each thing declared once: layers, traits, and the columns of rows.

Saves, digests, checks, measures and the network loop over these. Everything that acts is an
integer, so that results are exact. Species are in ``scenario/species.py``, and senses, behaviours
and actions in ``engine/port``, since an IA's process needs them too.
"""
