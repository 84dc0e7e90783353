"""Deduction for make-ten: the ledger and the trail of `ranks`, where they differ."""
