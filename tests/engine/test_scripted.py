from gofish_core import Game

SET = Game.arrange(["7 7 K", "7 2 9"], "4 5 6 ...").ask(1, "7").ask(1, "K").as_scripted()


def test_every_view_of_a_scripted_game_carries_the_mark():
    later = SET.ask(0, "2")
    assert later.scripted == later.view(None).scripted == later.view(0).at(9).scripted == 2
    assert later.view(0) == SET.view(0).after(later.events[len(SET.events) :])


def test_moves_that_replace_scripted_ones_were_chosen():
    assert SET.rewind(1).ask(1, "7").scripted == 1
    assert SET.ask(0, "2").rewind(-1).scripted == 2


def test_the_mark_is_not_saved_and_parts_only_views():
    saved = Game.from_json(SET.to_json())
    assert saved == SET
    assert saved.view(0) != SET.view(0)
    assert saved.as_scripted().view(0) == SET.view(0)
