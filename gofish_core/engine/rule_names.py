"""The name of each rule."""

from enum import Enum


class Rule(Enum):
    """Every event, and every refused move, names one of these."""

    DEAL = "deal"
    DEALT_BOOK = "dealt_book"
    FIRST_TURN = "first_turn"
    ASK = "ask"
    NOBODY_TO_ASK = "nobody_to_ask"
    HAND_OVER = "hand_over"
    GO_AGAIN = "go_again"
    GO_FISH = "go_fish"
    LUCKY_DRAW = "lucky_draw"
    EMPTY_OCEAN = "empty_ocean"
    PASS_TURN = "pass_turn"
    BOOK = "book"
    EMPTY_HAND = "empty_hand"
    SIT_OUT = "sit_out"
    END = "end"
    TIE = "tie"
    # House rules and variants
    MISS = "miss"
    PASS_TO_ASKED = "pass_to_asked"
    DRAW_AT_ONCE = "draw_at_once"
    FRESH_HAND = "fresh_hand"
    CARRY_ON = "carry_on"
    FIRST_EMPTY = "first_empty"
    # Literature
    CLAIM = "claim"
    RIGHT_CLAIM = "right_claim"
    STOLEN_CLAIM = "stolen_claim"
    MUDDLED_CLAIM = "muddled_claim"
    CHOOSE_PLAYER = "choose_player"
    CHOSEN = "chosen"
    CLAIM_THE_REST = "claim_the_rest"
    # Only ever broken
    LACK_THE_CARD = "lack_the_card"
    ASK_AN_OPPONENT = "ask_an_opponent"
    HOLD_THE_RANK = "hold_the_rank"
    ASK_ANOTHER = "ask_another"
    ASK_A_PLAYER = "ask_a_player"
    ASK_WHO_HAS_CARDS = "ask_who_has_cards"

    __hash__ = object.__hash__  # quicker than Enum's, and every event hashes its rule

    def __repr__(self) -> str:
        return f"Rule.{self.name}"
