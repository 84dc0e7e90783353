"""A transcript in English: "Ann asks Bo for 7s: go fish"."""

from .table import ASKER, GAP, NAME, SUIT, TARGET, Typed

COUNTS = {"a": 1, "an": 1, "no": 0, "none": 0, "one": 1, "two": 2, "three": 3, "four": 4}
RANK = (
    r"(?:(?:10|[1-9atjqk]|ace|one|two|deuce|three|four|five|six|seven|eight|nine|ten|jack|knave"
    r"|queen|king)(?:e?s)?)"
)
SOME = "(?:(?:a|an|any|some|the|all|of|more|his|her|their|your|my) )*"
WANTED = f"{SOME}(?P<rank>{RANK}) "
SAYS = "(?:says|said|answers|answered|replies|replied) "
ASKS = "(?:asks|asked|ask) "
SPEAKER = f"{ASKER}(?P<says>(?:{SAYS}|{ASKS}){GAP})?"
POLITE = "(?:(?:hey|hi|ok|okay|so|um|now|and|then|please) (?:, )?)*"
REQUEST = (
    "(?:(?:do|dyou|did) (?:you )?(?:happen to )?(?:have|got)|(?:have you|you have|you)(?: got)?"
    "|(?:can|could|may) i (?:please )?(?:have|get)|(?:give|hand|pass) me|gimme|i want|i need"
    "|(?:id|i would) like|(?:if|whether) (?:he|she|they) (?:has|had|have)(?: got)?"
    "|(?:got |have )?any) "
)
CARD = f"{SOME}(?P<rank>{RANK}){SUIT}? "
BOOK = "(?:book|set|pair)"
OCEAN = "the (?:ocean|pond) "
NO_CARDS = "ha(?:s|ve) no cards "
THEN = ", (?:and|so you) "
_NUMERALS = ("2", "3", "4", "5", "6", "7", "8", "9", "10")

TABLE = Typed(
    lines={
        "ask": "{player} asks {other} for {wanted}",
        "given": "{ask}: gives {count}",
        "fish": "{ask}: go fish",
        "book": "{player} books {wanted}",
        "draw": "{player} draws {card}",
    },
    lucky="lucky",
    one=(
        *("an Ace", *("an 8" if it == "8" else f"a {it}" for it in _NUMERALS)),
        *("a Jack", "a Queen", "a King"),
    ),
    many=("Aces", *(f"{it}s" for it in _NUMERALS), "Jacks", "Queens", "Kings"),
    you=("you",),
    you_do="(?!)",
    between_names=r"\sand\s",
    move="move|turn",
    rank=RANK,
    words={},
    counts=COUNTS,
    asks=(
        f"{ASKER}{ASKS}{GAP}{TARGET}(?:for {GAP})?{WANTED}",
        f"{ASKER}{ASKS}for {WANTED}from {TARGET}",
        f"{SPEAKER}(?:to )?{POLITE}{TARGET}{POLITE}{REQUEST}{WANTED}",
        f"{SPEAKER}{POLITE}{REQUEST}{WANTED}{GAP}{POLITE}{TARGET}",
        f"{SPEAKER}(?:to )?{POLITE}{TARGET}(?P<bare>got )?{WANTED}",
        f"{SPEAKER}{POLITE}{REQUEST}{WANTED}",
        f"nobody else has cards , but {ASKER}still {ASKS}{TARGET}for {WANTED}",
    ),
    clauses={
        "fish": (
            f"(?:{SAYS}{GAP})?(?:go {GAP}fish(?:ing)?|gofish|(?P<gets>goes fishing)|fish|nope|nah"
            "|miss|(?:dont|do not|havent|have not|doesnt|does not)(?: have| got)?(?: any)?"
            f"(?: (?P<rank>{RANK}))?) "
        ),
        "unlucky": "(?:not lucky|no luck|unlucky) ",
        "lucky": (
            f"(?:(?:is|was|gets|got|a) )?lucky (?:draw )?|shows? (?:everyone )?{CARD}"
            "|i fished my wish "
        ),
        "draws": (
            f"(?:draws?|drew|(?:fish(?:es)?|{NO_CARDS}{THEN}draws?"
            f"|no cards left , (?P<by>{NAME})takes?)(?= (?:the|an?) )) "
            f"{GAP}{CARD}(?:, not an? {RANK} )?"
        ),
        "book": (
            f"(?:(?:(?:lays?|laid|puts?) down|makes|made|starts? with) (?:a )?(?:{BOOK} )?"
            f"|(?:(?:has|have|got) )?(?:a )?(?:books|booked|{BOOK}) )"
            f"(?:of )?(?:{GAP}(?:(?:all |the )?(?:four|two|[24]) (?={RANK} ))?{WANTED})?"
            "(?:already |, and lays? it down )?"
        ),
        "count": (
            "(?:(?:(?:(?P<gets>gets|got)|gives?|gave|(?:hands?|handed)(?: over)?|has|had"
            "|have(?: got)?|ive got|heres|here is|here are|take) "
            f"|{SAYS})(?:her |him |them |(?P<to_first>{NAME}))?{GAP})?"
            f"(?:just |only )?(?!a {GAP}$)(?P<count>\\d|{'|'.join(COUNTS)}) "
            f"(?:cards? |of them |(?P<rank>{RANK}) )?(?:to (?P<to>{NAME}))?"
        ),
        "aside": (
            r"the deck has \d+ cards |the cards are dealt |go(?:es)? (?:first|again) "
            rf"|its (?:\S+ ){{1,6}}?turn |(?:draws?|drew) a card (?:from {OCEAN})?"
            f"|{NO_CARDS}{THEN}(?:draws? one (?:from {OCEAN})?|takes one |waits? )"
            f"|{NO_CARDS}and {OCEAN}is empty , so {NAME}{GAP}sits? out "
            "|no cards left , you take one "
            f"|{OCEAN}is empty (?:, so there is nothing to draw )?|im out "
            rf"|that was the last {BOOK} |all done |its a tie (?:, \d+ {BOOK}s? each )?"
            rf"|(?:wins?|share the win) with \d+ {BOOK}s? (?:each )?"
        ),
        "filler": (
            "(?:,|and|then|yes|yeah|yep|sure|sorry|please|thanks|thank you|he|she|they|i do|i|thats"
            f"|here you (?:are|go)|here|goes again) |{SAYS}"
        ),
    },
    dealt=f"gets? (?:a card |{CARD})",
    loose_asks=(
        rf"(?P<asker>.+?) {ASKS}(?P<target>.+?) for {SOME}(?P<rank>\w+) ",
        rf"(?P<asker>.+?) , {POLITE}(?P<target>.+?) , {REQUEST}{SOME}(?P<rank>\w+) ",
    ),
    asking=f"{ASKS}|(?:for |{REQUEST}){SOME}{RANK} ",
    news="(?:books|booked|draws|drew|gives|gave|lucky) ",
    no_rank=r"(?:game|round|class|year|grade|table|room|group|week|lesson|period) (?:, )?\w+ |as? ",
)
