"""What players' choices give away, for `infer`. Start reading at `styles.py`."""
