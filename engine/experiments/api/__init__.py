"""The Python API: ``load``, and the ``Experiment`` that it returns."""
