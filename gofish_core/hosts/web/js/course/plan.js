// A plan has no table, so its own script opens the notes window.

import { openNotesOn } from "../table/notes.js";

addEventListener("click", (event) => openNotesOn(document.body, event));
