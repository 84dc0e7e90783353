"""Other ways to play: the variants, house rules and decks of words.

For use in a notebook:

- `activities.variants.house_rules.house_rules(rules, players)`: The form, filled in
- `render.rule_text.rule_sentences(rules, wording, players)`: The rules as `(heading, sentence)`
  lines
- `render.rule_text.differing(rules, wording, players)`: The headings that differ from the standard
  game

A row is `variant(title, rules, *steps)`, as in
`variants(variant("Our way", Rules(after_miss="asked"), Watch(...)))`. A step's moves may be asks,
claims or passes. The comparison is read off the `Rules`.
"""
