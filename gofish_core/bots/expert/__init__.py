"""The strongest bot. Start reading at `policy.py`."""
