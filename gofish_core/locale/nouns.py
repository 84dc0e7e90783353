"""Words that the rest of a sentence may have to agree with."""


class Noun(str):
    kind = ""  # such as "f". Each language names its own kinds.

    def __str__(self) -> str:
        return self


def kind_of(text: object) -> str:
    return text.kind if isinstance(text, Noun) else ""


def of_kind(text: str, kind: str) -> str:
    if not kind:
        return text
    noun = Noun(text)
    noun.kind = kind
    return noun
