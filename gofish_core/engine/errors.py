"""The ways in which the game says no. Each message names its cause."""


class Refusal(ValueError):
    """Something that can't be done. Nothing has changed, and the message is fit to show."""


class Unreadable(Refusal):
    """Text that is not a rank, a card or a move."""


class ImpossibleGame(Refusal):
    """Rules or a position that no real table could have."""


class UnknownFamily(Refusal):
    """Rules whose way of asking this part of the project has not been taught."""


class DamagedSave(Refusal):
    """A saved game or link that can't be opened."""
