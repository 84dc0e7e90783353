"""What players' choices give away, for `infer`. Start reading at `styles.py`.

- Styles (`styles.py`): A few kinds of player, from one who never listens to one who never misses a
  sure catch. Each says how much an ask appeals, given the hand and what the table has heard
  (`talk.py`).
- Hunches (`hunch.py`, `hand.py`): For each hand and style, a running estimate of how many of each
  rank are hidden there. An ask makes the ranks that would have appealed more less likely. A style
  gains belief as far as it foresaw the asks, and the cards that turned up later.
- Weights (`hearing.py`): The hunches, mixed by belief, are divided by a hunch that heard of no
  choice. That leaves what the choices alone say about each player, rank and number of cards. A
  style is believed more if the rest of the table seems to have it too.
- The count (`weighing.py`): `ranks` counts the deals again, each as often as the product of its
  weights. So hands still add up, and since no weight is 0, only the rules rule anything out.

The weighted count is exact where `deduce` is, but the weights are estimates: the result is always
"about". They are roughest with only three or four ranks, which are far from independent. A player
is taken to keep one style through a game, and a bluff misleads it as it would a person. The styles
come from the bots, and have not been tried against people.
benchmarks/README.md says how far the figures come true.
"""
