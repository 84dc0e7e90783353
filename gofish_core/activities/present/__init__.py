"""A lesson, a puzzle or a position on the whole screen, taken through by a clicker.

`Session` answers the action `present` by wrapping its activity in a `Presenter`, which presents the
first `Presentable` that it finds among the activity and its `children()`. Lessons, puzzles and the
desk are such: each gives its `Slide`, its next beat and the beat before.
`do("present", first={...})` takes another action before that. A bookmark with `"projector": true`
opens presenting too.

A slide is laid out for a screen of 720×480 or a little more, and magnified. Small type is raised,
to 24 px at 1024×768, unless the slide is too full to fit that way. After each drawing the
page posts `page`, `presenting`, `step`, `number`, `total`, `revealed`, `blank` and `link` on the
`BroadcastChannel` `gofish-presenting`. Another window may post `{ask: true}` to hear that again, or
a `press` of `"advance"`, `"retreat"` or `"blank"`. Pressing Present or Notes window posts the
page's `notes` there too, so any page of the same origin can hear them.

The address keeps the place, so a reload carries on presenting, though with the desk's hands
covered. In each of these places, Next does the following:

- A question: Reveals the answer and its reason
- A step where a learner would tap: Makes the right move, deals the next card, or fills in the
  answer
- A step with several games to try: Shows each in turn
- A sample: Deals 1, 10, 100 and then 1,000 hands
- An experiment: Starts the run. A press while it runs never skips the result.
- A lesson's last step: Goes on to its tricky cases, and stops after them
- Puzzles: Goes through the written puzzles in order, and stops after the last
- The desk: Shows a position's moves, its questions, the grid and the hands, and then the next
  position. The last one is played on.
"""
