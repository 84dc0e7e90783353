"""Sheets to print: rule cards, deduction grids, worksheets, their keys and cut-out cards."""
