"""Who understood: hand-in codes, and the grid of pupils by questions.

Records
-------

Hand-ins keeps three kinds of record. Their keys come from their contents, so merging two browsers'
records loses nothing. Tags and sittings are in hexadecimal.

- `set TAG`: A `gofish-set`: its `tag`, `title` and `set`, and the key of its `lesson`
- `lesson HASH`: The data of a lesson's link, with no `set`, so that classes share one copy
- `code TAG SITTING LAST-GROUP`: Its number in order of arrival, a space, and the code with no
  dashes

The first release kept one `gofish-hand-ins`, with the `codes` and five `lessons`, each
`[tag, link]`. It is split into these.

A lesson that was not set has no class. Its codes are matched by its positions and choices alone, so
copies that differ only in their words share a grid.

Codes
-----

docs/formats.md says how bytes are written as a code. These are the bytes, in order:

- 1 byte: The version: 2 if the lesson was set or any step has a mark, or else 1
- 1 byte: The number of groups
- 1 byte, then that many: The name, in UTF-8
- 6 bytes, or 3 in version 1: The tag: the set's `id`, or else a hash of what the steps ask
- 2 bytes: The sitting: a random number, drawn when the name is typed, which keeps namesakes apart
- 1 byte: The bits for a step's hints (high four bits) and for its answer (low four)
- 1 byte, not in version 1: The bits for a step's mark
- The rest, with zeros to fill a group: A little-endian number with an answer, hints and a mark
  for each step, first step lowest. An answer is 0 for none, 1 if it was revealed first, or the
  choice's index plus 2. A mark is what the pupil was told: 1 for right or 2 for wrong. If it is 0,
  the choice is marked against the question.
- 4 bytes: The CRC-32 of all the above. It catches damage, not forgery.
"""
