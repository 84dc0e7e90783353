"""The servers: Voila on its own, JupyterLab and Binder, and the kernels behind their pages.

Kernels
-------

Each open page has its own kernel, unless it has neither maths nor code outside cells tagged
`coders`. The front page, Teach and the plans have none.

- A kernel ends at once if its page is closed, reloaded or left, even while it is starting.
- It ends if the page has not connected 20 s after it was sent. A page connects before it downloads
  its scripts, so a slow link keeps its kernel.
- An open table pings it once a minute, until 90 minutes after the last click.
- It ends if nothing reaches it for 10 minutes, as from a sleeping tablet. A notebook open in
  JupyterLab is spared, except on Binder.
- If it dies, it is not restarted. The page reloads or says why.

Each kernel has a temporary folder of its own, so new pages open after the system has cleaned its
temporary files.

A kernel starts only if there is memory for it, on every server and for this computer too. Otherwise
the page says so (status 503) and offers to join a room.

- What is free is the machine's available memory, or what the server and its children leave of a
  container's limit or JupyterHub's `MEM_LIMIT`, whichever is less.
- A page needs 60 MB, counted from the moment it is let in, so a crowd can't all pass together.
  Another 120 MB is kept free.
- A browser that has a page open may use two more places that are kept for turning the page, and
  waits in line for one for up to 50 s.
- A newcomer waits in the same way, but only while other kernels are starting or ending.
- The only page with a kernel is never refused.

What another device may have
----------------------------

- Pages: The tutorial's notebooks, `classroom` included, any that you put in the course, and any
  that your `index.ipynb` links to. No other notebook or file.
- Rooms: It may join one, which doesn't count towards the cap.
- Kernels: At most 4 for one address, or half of `--max-pages` if that is fewer (but at least 1).
  Beyond either cap, a page says so and offers to join a room.
- Someone else's kernel: It can't be listed. Reaching or ending it takes its random id.
- Kernel messages: The table's actions and requests for widgets' state: 2 MB each, 100 messages or 1
  MB a second on a socket, 4 sockets a page. It can't run code, or make or set a widget, so a stock
  slider in your own notebook works only on this computer.

When a page loads badly
-----------------------

- If the link is slow, or the browser stalls, the page waits and then starts. Inside JupyterLab,
  anywidget gives up after a stall of 2 s: run the cell again.
- If the kernel dies during the load, the page reloads once, then says "The game stopped while it
  was starting"
- If a script or stylesheet doesn't arrive, it reloads once, then says "The game could not be
  loaded"
- If WebSockets are refused three times, or unanswered for 15 s, it says "This network blocks the
  game". Use the static site, which needs none.

A page with tables loads `table.js` and `table.css`, compressed and cached for a year; one without
fetches them ahead. Maths, or any output but tables, HTML and printed text, adds Voila's own
scripts, about 1 MB.
"""
