"""A game or a match on one device.

Of the games set aside, "Bring back" leaves out any whose moves another holds. Past 10, a deal with
no moves goes first, then the oldest. As many as fit in a link survive a reload.
`play(..., inspector=False)` starts with the inspector shut, and `None` shows it only where it has
room beside the table. Once someone opens or shuts it, the device keeps that choice.
"""
