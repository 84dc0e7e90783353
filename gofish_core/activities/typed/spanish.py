"""A transcript in Spanish: "Ana pide sietes a Beto: ¡a pescar!"."""

from ...engine.cards import RANKS
from .table import ASKER, GAP, NAME, SUIT, TARGET, Typed

COUNTS = {"un": 1, "uno": 1, "una": 1, "el": 1, "la": 1, "su": 1, "mi": 1, "cero": 0}
COUNTS |= {"dos": 2, "tres": 3, "cuatro": 4}
ONE = "as dos tres cuatro cinco seis siete ocho nueve diez jota reina rey"
MANY = "ases doses treses cuatros cincos seises sietes ochos nueves dieces jotas reinas reyes"
WORDS = {word: rank for it in (ONE, MANY) for word, rank in zip(it.split(), RANKS, strict=True)}
WORDS |= {"unos": "A", "sota": "J", "sotas": "J", "dama": "Q", "damas": "Q"}
# "A" is the Ace only where it can't be "to", and 1 only where it can't be a count.
RANK = f"(?:{'|'.join(WORDS)}|(?:10|[2-9jqk])(?:e?s)?|1s|(?<=un )(?:1|uno)|a(?= (?:,|$|a )))"
SOME = "(?:(?:una?|un[oa]s|algún|algun[oa]s?|el|las?|los|[smt]us?|mis?|tod[oa]s|más|otr[oa]s?) )*"
WANTED = f"{SOME}(?:cartas? del? )?(?P<rank>{RANK}) "
LE = "(?:(?:se )?(?:le|te|me|l[oa]s?) )?"
SAYS = f"{LE}(?:dice|dijo|respond(?:e|ió)|contest[aó]) "
ASKS = f"{LE}(?:pid(?:es?|ió|o)|pedí|ha pedido|pregunt[aó]s?) "
SPEAKER = f"{ASKER}(?P<says>(?:{SAYS}|{ASKS}){GAP})?"
POLITE = "(?:(?:oye|hola|eh|bueno|a ver|ahora|y|luego|entonces|por favor|porfa) (?:, )?)*"
REQUEST = (
    "(?:(?:tú |usted |vos )?(?:tienes?|tenés|(?:no )?tendrás)(?: tú| usted)?|si (?:tienes?|tenía)"
    "|me (?:das|pasas|(?:puedes|podrías) dar)|dame|pásame|quiero|necesito|te pido) "
)
FISH = (
    f"(?:(?:vé|vete|anda|ándate|(?P<gets>(?:se )?(?:va|fué))|{LE}manda) {GAP})?a (?:pescar|robar)"
    f"|apescar|{LE}toca (?:pescar|robar)"
)
DRAWS = "(?:(?:sac|rob|pesc)[aó]s?|saqué|robé|pesqué|le sal(?:e|ió)) "
BOOK = "(?:cuarteto|grupo|pareja|par|libro|familia|póker|póquer) "
GIVES = (
    f"{LE}(?:(?P<gets>recib(?:e|ió)|consigue|se llev[aó])|das?|dió|doy|(?:entreg|pas)[aó]"
    "|(?:aquí )?(?:tienes?|van?)|tengo|tenía|(?P<either>toma)|ten) "
)
CARD = f"{SOME}(?:cartas? del? )?(?P<rank>{RANK}|a(?={SUIT})){SUIT}? "
NOBODY = "nadie más tiene cartas , pero "
OCEAN = "(?:mar|estanque) "
NO_CARDS = "no tienes? cartas (?:y|, así que) "
TO = f"a (?:(?P<to>{NAME})|él |ella )"

TABLE = Typed(
    lines={
        "ask": "{player} pide {wanted} a {other}",
        "ask_you": "Tú pides {wanted} a {other}",
        "ask_to_you": "{player} te pide {wanted} a ti",
        "given": "{ask}: le da {count}",
        "given_you": "{ask}: te da {count}",
        "fish": "{ask}: ¡a pescar!",
        "book": "{player} baja {wanted}",
        "book_you": "Tú bajas {wanted}",
        "draw": "{player} saca {card}",
        "draw_you": "Tú sacas {card}",
    },
    lucky="con suerte",
    one=("un as", *(f"un {it}" for it in range(2, 11)), "una jota", "una reina", "un rey"),
    many=MANY.split(),
    you=("tú", "yo", "ti", "mí"),
    you_do="(?:sacas|pescas|bajas|das|muestras|empiezas|(?:no|ya) tienes) ",
    between_names=r"\s(?:y|e(?=\s[HhIiÍí]))\s(?=[^,;]+$)",
    move="jugada|turno",
    rank=RANK,
    words=WORDS | {"uno": "A"},
    counts=COUNTS,
    asks=(
        f"{ASKER}{ASKS}{GAP}a {TARGET}(?:por |{POLITE}{REQUEST})?{WANTED}",
        f"{ASKER}{ASKS}(?:por )?{WANTED}{GAP}a {TARGET}",
        f"{SPEAKER}(?:a )?{POLITE}{TARGET}{POLITE}{REQUEST}{WANTED}",
        f"{SPEAKER}{POLITE}{REQUEST}{WANTED}{GAP}{POLITE}{TARGET}",
        f"{SPEAKER}(?:a )?{POLITE}{TARGET}(?P<bare>){WANTED}",
        f"{POLITE}{TARGET}{POLITE}{REQUEST}{WANTED}",
        f"{POLITE}{REQUEST}{WANTED}{GAP}{POLITE}{TARGET}",
        f"{SPEAKER}{POLITE}{REQUEST}{WANTED}",
        f"{NOBODY}{ASKER}pide {WANTED}a {TARGET}",
        f"(?:{NOBODY})?(?P<you>)pides {WANTED}a {TARGET}",
        f"(?:{NOBODY})?{ASKER}(?P<you>)te pide {WANTED}(?!{GAP}a (?!pescar |robar ))",
        f"{ASKER}(?P<says>{ASKS})(?!a ){WANTED}(?!{GAP}a (?!pescar |robar ))",
    ),
    clauses={
        "fish": (
            f"(?:{SAYS}(?:que )?{GAP})?(?:{FISH}|nada|ningun[oa]|nop|(?P<either>pesca|roba)"
            f"|no(?: {LE}(?:tengo|tiene|tienes(?= \\w+ , a pescar )|tenía|hay|da|dió)"
            "(?: nada| ningún| ningun[oa])?"
            f"(?: (?P<rank>{RANK}))?|(?= (?:,|$|y |a pescar |lo siento )))) "
        ),
        "unlucky": (
            "(?:(?:pesca )?sin suerte|mala suerte|no (?:tiene|tuvo|hay|hubo) suerte"
            f"|{DRAWS}(?:una|otra)(?: carta)?|no (?:le sal(?:e|ió)|l[oa] (?:sac|pesc|rob)[aó])) "
        ),
        "lucky": (
            "(?:(?:(?:pesc[aó] )?con |tien(?:e|es) |tuvo |qué )?(?:buena )?suerte"
            f"|l[oa] (?:sac|pesc|rob)[aó]|{DRAWS}(?:el|la|lo) que (?:pidió|pedía?|quería)) "
            f"|muestras? {CARD}"
        ),
        "draws": f"(?:{NO_CARDS})?{DRAWS}{GAP}{CARD}(?:, no una? {RANK} )?",
        "book": (
            f"(?:(?:(?:baj|form|complet|junt)[aó]s?|hace|hizo|empiezas? con) "
            f"(?:(?:una?|el|la|su) )?(?:{BOOK})?"
            f"|(?:(?:ya )?tienes? |tengo )?(?:una? )?{BOOK})(?:de )?"
            f"(?:{GAP}(?:(?:l[oa]s )?(?:cuatro|dos|[24]) "
            f"(?={RANK} ))?{WANTED})?(?:, y l[oa] bajas? )?"
        ),
        "count": (
            f"(?:sólo )?(?:(?:{GIVES}|{SAYS})(?:a (?P<to_first>{NAME}))?{GAP})?"
            "(?:sólo |l[oa]s |[sm][ui]s )?"
            f"(?!(?:el|la|su|mi) (?!{RANK} ))(?P<count>\\d|{'|'.join(COUNTS)}) "
            f"(?:cartas? |(?P<rank>{RANK}) )?(?:{TO})?"
        ),
        "aside": (
            rf"la baraja tiene \d+ cartas |se reparten las cartas |empieza {NAME}|empiezas tú "
            f"|le toca a {NAME}|te toca |vuelves a pedir |{DRAWS}una (?:carta )?del {OCEAN}"
            f"|{NO_CARDS}(?:sacas? una (?:del {OCEAN})?|esperas? )|sin cartas |no te quedan cartas "
            f"|(?:{NO_CARDS})?el {OCEAN}está vacío (?:, no hay nada que sacar )?"
            "|dejas? de jugar |ya no juego "
            rf"|era (?:el último|la última) {BOOK}|se acabó |empate (?:a \d+ \w+ )?"
            rf"|gana[sn]? (?:{NAME}{GAP})?con \d+ \w+ (?:por persona )?"
        ),
        "filler": (
            "(?:,|y|pero|que|así que|luego|después|entonces|sí(?: tengo| tiene)?|claro|lo siento"
            "|perdón|por favor|porfa|gracias|yo|él|ella|toma|ten|aquí (?:tienes|están?|van?)"
            f"|repite(?: turno)?|vuelve a (?:pedir|jugar)) |{SAYS}"
        ),
    },
    dealt=f"recibes? (?:una carta |{CARD})",
    loose_asks=(
        rf"(?P<asker>.+?) {ASKS}a (?!a )(?P<target>.+?) (?:por |{REQUEST})?{SOME}(?P<rank>\w+) "
        "(?:, |$)",
        rf"(?P<asker>.+?) {ASKS}{SOME}(?P<rank>\w+) a (?P<target>.+?) (?:, |$)",
        rf"(?P<asker>.+?) , {POLITE}(?P<target>.+?) , {REQUEST}{SOME}(?P<rank>\w+) ",
    ),
    asking=f"{ASKS}|(?<!aquí )(?!tiene ){REQUEST}{SOME}{RANK} ",
    news=f"(?:baj[aó]|sac[aó]|rob[aó]) {SOME}{RANK} |le (?:da|dió) |con suerte ",
    no_rank=(
        r"(?:partida|juego|ronda|clase|curso|grado|mesa|aula|sala|grupo|semana|lección) (?:, )?\w+ "
        r"|\d+ de \w+ |unos? "
    ),
)
