"""The notebooks as plain files, with Python running in the browser.

The first visit fetches Python, and tables can be played meanwhile. The build presses each table's
likeliest buttons and keeps the replies in a small file, its *opening*: all of the first game, and
the first ten or so presses of a lesson. It stops at 4 million characters drawn or 250 KB kept
(about 40 KB compressed) for each table.

Before Python has come:

- A press that was drawn is answered at once. The address and the kept place follow, and Python
  carries on from there.
- Any other press is marked, waits, and is then made. Another press meanwhile takes its place;
  typing is never dropped.
- A link or a kept place opens at once if it was drawn; otherwise the table stays empty until Python
  has come.
- A table that differs from run to run, such as a fresh deal, waits for Python.

Each language is an edition of the site, with its own pages (`02_asking--es.html`), openings,
catalogue and offline cache. A device fetches only its own, which also reads cards typed in the
others. Addresses name no language: the file there is English, and sends a reader of another
language on to their edition, at the cost of one more request. The build makes the editions side by
side, one on each core.

A site ships bytecode and compiled templates, since bare Pyodide compiles its library on every
start. Each table's first HTML is in the page, unless two runs drew it differently.
`js/site/offline.js` keeps one cache for each site, build and language. Each page checks that every
file is still kept, and fetches again any that another app on the same host has removed. Pyodide has
one thread, so a click passes a waiting chore but not one that has begun.
"""
