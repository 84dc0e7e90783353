"""A transcript in English: "Ann asks Bo for 7s: go fish"."""

from .table import ASKER, GAP, TARGET, Typed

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
    ),
    clauses={
        "fish": (
            f"(?:{SAYS}{GAP})?(?:go {GAP}fish(?:ing)?|gofish|(?P<gets>goes fishing)|fish|nope|nah"
            "|miss|(?:dont|do not|havent|have not|doesnt|does not)(?: have| got)?(?: any)?"
            f"(?: (?P<rank>{RANK}))?) "
        ),
        "unlucky": "(?:not lucky|no luck|unlucky) ",
        "lucky": "(?:(?:is|was|gets|got|a) )?lucky (?:draw )?",
        "draws": f"(?:draws|drew) {GAP}{WANTED}",
        "book": (
            "(?:(?:(?:lays|laid|puts|put) down|makes|made) (?:a )?(?:(?:book|set|pair) )?"
            "|(?:(?:has|have|got) )?(?:a )?(?:books|booked|book|set|pair) )"
            f"(?:of )?(?:{GAP}{WANTED})?"
        ),
        "count": (
            "(?:(?:(?:(?P<gets>gets|got)|gives|gave|(?:hands|handed)(?: over)?|has|had"
            "|have(?: got)?|ive got|heres|here is|here are|take) "
            f"|{SAYS})(?:her |him |them )?{GAP})?"
            f"(?:just |only )?(?!a {GAP}$)(?P<count>\\d|{'|'.join(COUNTS)}) "
            f"(?:cards? |of them |(?P<rank>{RANK}) )?"
        ),
        "filler": (
            "(?:,|and|then|yes|yeah|yep|sure|sorry|please|thanks|thank you|he|she|they|i do|i|thats"
            f"|here you (?:are|go)|here|goes again) |{SAYS}"
        ),
    },
    loose_asks=(
        rf"(?P<asker>.+?) {ASKS}(?P<target>.+?) for {SOME}(?P<rank>\w+) ",
        rf"(?P<asker>.+?) , {POLITE}(?P<target>.+?) , {REQUEST}{SOME}(?P<rank>\w+) ",
    ),
    asking=f"{ASKS}|(?:for |{REQUEST}){SOME}{RANK} ",
    news="(?:books|booked|draws|drew|gives|gave|lucky) ",
    no_rank=r"(?:game|round|class|year|grade|table|room|group|week|lesson|period) (?:, )?\w+ |as? ",
)
