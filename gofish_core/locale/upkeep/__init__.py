"""Keeps the catalogues in step with the English. No page imports this."""
