"""A proof that builds, one clue a press, for any activity that asks a question.

A `Question` holds its `argument`, and `Showing` is the picture and the slide after one press.
The picture is drawn from each sentence's `settles` and `moves`, and never from its words.
"""
