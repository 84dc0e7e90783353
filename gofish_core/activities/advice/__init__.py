"""Which ask is best, and why: the comparison that pages share, and the hint."""
