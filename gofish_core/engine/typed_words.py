"""The words that people type for cards, in each language, with or without accents."""

from ..locale import in_any_language, per_language
from ..locale.likeness import unaccented
from .card_names import table

Spellings = dict[str, dict[str, str]]
# The `typed_words` of languages whose catalogues aren't here. An edition of a site fills this in.
ABSENT_LANGUAGES: list[Spellings] = []


@per_language()
def typed_words() -> Spellings:
    """For each kind of word in typed_words.toml, what each `bare` word means."""
    names = table("card_names")
    families = {rank: it for rank, it in names["rank"].items() if len(rank) > 2 and rank != "Joker"}
    spellings = {
        **table("typed_words")["typed"],
        "family": {rank: f"{it['name']}, {it['many']}" for rank, it in families.items()},
        "member": names["member"],
        "joker": names["joker"],
    }
    return {
        kind: {bare(word): meant for meant, words in each.items() for word in words.split(",")}
        for kind, each in spellings.items()
    }


def meaning(kind: str, word: str) -> str:
    """`meaning("ranks", "reinas")` is "Q". Empty if no language has the word."""
    word = bare(word)
    elsewhere = (it[kind][word] for it in ABSENT_LANGUAGES if word in it[kind])
    return in_any_language(lambda: typed_words()[kind].get(word)) or next(elsewhere, "")


def bare(words: str) -> str:
    return " ".join(unaccented(words).casefold().split())
