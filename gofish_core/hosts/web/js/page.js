// Sends clicks and keys as actions, and paints the replies. It knows nothing of Go Fish.
//
// A host gives: send(message), bookmark {read, write, address}, ownsPage, and `lost`,
// the words and button to show when no reply comes. It may give onSilence(), called then too.

const PATIENCE = 6000;
const TYPING_PAUSE = 250;
const KEEP_ALIVE = 60_000;
const LESSON = 90 * 60_000;

function mount(root, host) {
  const stop = new AbortController();
  const listen = (target, type, handler) => target.addEventListener(type, handler, { signal: stop.signal });
  let moment = 0, link = "", shared = "", waiting = 0, lastUsed = Date.now();
  let notice, autoTimer, lostTimer, queued, tabbed, working, played;
  let unsent, typingTimer, held;
  root.classList.add("gf");
  root.tabIndex = -1;

  // `onPress` is a function, or an address to go to.
  function tell(text, label = "OK", onPress = () => tell()) {
    notice?.remove();
    notice = null;
    if (!text) return;
    notice = Object.assign(document.createElement("div"), { className: "gf-notice", role: "alert", isNotice: true });
    const [tag, press] = typeof onPress === "string" ? ["a", "href"] : ["button", "onclick"];
    const button = Object.assign(document.createElement(tag), { className: "gf-button", textContent: label, [press]: onPress });
    notice.append(text, button);
    (root.querySelector("dialog[open]") ?? root).append(notice);
  }

  function watch() {
    clearTimeout(lostTimer);
    root.ariaBusy = waiting > 0;
    if (!waiting) return;
    lostTimer = setTimeout(() => {
      lose();
      host.onSilence?.();
    }, PATIENCE);
  }

  // A reply that was lost on the way must not hold up the ones that follow it.
  function stopWaiting() {
    waiting = 0;
    working = false;
    watch();
  }

  function lose(text = host.lost[0], ...button) {
    stopWaiting();
    if (notice?.isLost && notice.firstChild.data === text) return;
    tell(text, ...(button.length ? button : host.lost.slice(1)));
    notice.isLost = true;
  }

  function post(message) {
    if (waiting++ === 0) watch();
    host.send(message);
  }

  function act(element, extra = {}) {
    autoTimer = clearTimeout(autoTimer);
    post({ action: { ...JSON.parse(element.dataset.do), ...extra }, moment });
  }

  function sendTyping() {
    const form = unsent;
    unsent = clearTimeout(typingTimer);
    if (form) use(form, { form: Object.fromEntries(new FormData(form)) });
  }

  function actWhenQuiet(element) {
    if (spoken && window.speechSynthesis?.speaking) autoTimer = setTimeout(actWhenQuiet, 100, element);
    else act(element);
  }

  function use(element, extra) {
    sendTyping();
    played = true;
    lastUsed = Date.now();
    if (!notice?.isLost) tell();
    act(element, extra);
  }

  function receive(reply) {
    if (reply.worked) working = false;
    else if (!reply.pushed) {
      waiting = Math.max(0, waiting - 1);
      watch();
    }
    if (notice?.isLost) tell();
    // Typing that Python has not accepted yet must not be painted over.
    if (reply.link && !waiting && !unsent) for (const form of root.querySelectorAll("[data-live]")) form.isAhead = false;
    if (reply.html) {
      paint(root, reply.html);
      keepInSight(root);
      speak(root.querySelector("[data-speak]")?.innerText ?? "");
      moment = reply.moment;
    }
    if (reply.link) {
      ({ link, shared = link } = reply);
      host.bookmark.write(reply, played);
    }
    for (const field of root.querySelectorAll("[data-link]")) field.value = host.bookmark.address(shared);
    if (reply.notice) tell(reply.notice);
    if (reply.download) download(reply.download);
    // Slow work is asked for after the paint, and clicks go on being answered while it runs.
    if (reply.chore && !working) {
      working = true;
      setTimeout(() => host.send({ chore: true }), reply.worked ? 0 : 20);
    }
    root.dataset.working = Boolean(working);
    if (waiting || (reply.worked && autoTimer)) return;
    const pressed = held;
    held = null;
    if (pressed?.isConnected && !reply.notice) pressed.click();
    if (queued) return void [use(...queued), (queued = null)];
    autoTimer = clearTimeout(autoTimer);
    // After a refusal the page waits for the user, or it would be refused again for ever.
    if (reply.notice) return;
    const [auto] = [...root.querySelectorAll("[data-after]")].sort((a, b) => a.dataset.after - b.dataset.after);
    if (auto) autoTimer = setTimeout(actWhenQuiet, auto.dataset.after, auto);
  }

  listen(root, "click", (event) => {
    // These act on what is drawn, so they wait until the last keystroke or press is in it.
    const reader = event.target.closest("a[href], [data-copy], [data-print], [data-open-room]");
    if (reader && !notice?.isLost && (unsent || waiting) && (root.querySelector("[data-live]") || !reader.href)) {
      event.preventDefault();
      event.stopImmediatePropagation();
      held = reader;
      return sendTyping();
    }
    const copy = event.target.closest("[data-copy]");
    if (copy) return void copyField(copy);
    if (event.target.closest("[data-print]")) return void window.print();
    const button = event.target.closest("button[data-do]") ?? event.target.closest("[data-taps]")?.querySelector("button[data-do]");
    if (!button || button.ariaDisabled === "true") return;
    // The second half of a double click would land on whatever the first half put there.
    if (event.detail > 1 && !("repeat" in button.dataset)) return;
    use(button);
  });

  listen(root, "input", ({ target }) => {
    if (target.form?.matches("[data-live]")) {
      clearTimeout(typingTimer);
      (unsent = target.form).isAhead = true;
      typingTimer = setTimeout(sendTyping, TYPING_PAUSE);
    }
    if (!target.matches("[type=range][data-do]")) return;
    // While dragging, only the latest place matters.
    if (waiting) queued = [target, { value: target.valueAsNumber }];
    else use(target, { value: target.valueAsNumber });
  });

  listen(root, "change", ({ target }) => {
    if (target.matches("select[data-do]")) use(target, { value: target.value });
    if (!target.matches("[type=file][data-do]") || !target.files.length) return;
    const [file] = target.files, limit = Number(target.dataset.maxBytes);
    if (file.size > limit) tell(`${file.name} is too big to be a saved game: the limit is ${limit.toLocaleString("en")} bytes.`);
    else {
      const reader = new FileReader();
      reader.onload = () => use(target, { value: reader.result.split(",")[1] ?? "" });
      reader.readAsDataURL(file);
    }
    target.value = "";
  });

  listen(root, "submit", (event) => {
    event.preventDefault();
    // Before Safari 16.4, FormData leaves out the button that was pressed.
    const { name, value } = event.submitter ?? {};
    use(event.target, { form: { ...Object.fromEntries(new FormData(event.target)), ...(name && { [name]: value }) } });
  });

  root.addEventListener("cancel", (event) => {
    if (!event.target.matches("dialog")) return;
    event.preventDefault();
    event.target.querySelector("[data-close]").click();
  }, { capture: true, signal: stop.signal });

  listen(document, "pointerdown", () => (tabbed = false));
  listen(document, "keyup", ({ key }) => (tabbed ||= key === "Tab"));
  listen(host.ownsPage ? document : root, "keydown", (event) => {
    const { target } = event, key = event.key === " " ? "Space" : event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented || root.querySelector("dialog[open]")) return;
    if (!root.contains(target) && (target.closest(".gf") || root !== document.querySelector(".gf:has([data-home])"))) return;
    // A clicker sends PageUp and PageDown, and must work whatever was touched last.
    if (target.matches("textarea, select, input") && !key.startsWith("Page")) return;
    // Space presses a button that was reached with Tab. After a click or a shortcut it steps.
    if (key === "Space" && (tabbed || target.matches("[data-first]")) && target.matches("button, summary")) return;
    const button = [...root.querySelectorAll("[data-keys]")].find((it) => it.dataset.keys.split(" ").includes(key));
    if (!button) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.repeat && waiting) return;
    tabbed = false;
    button.focus({ preventScroll: true });
    button.click();
  });

  const ping = () => Date.now() - lastUsed < LESSON && post({ ping: true });
  const keepAlive = setInterval(ping, KEEP_ALIVE);
  listen(document, "visibilitychange", () => document.hidden || post({ ping: true }));
  function open(place = host.bookmark.read()) {
    tell();
    played = false;
    autoTimer = clearTimeout(autoTimer);
    post({ open: place });
  }
  if (host.ownsPage) listen(window, "hashchange", () => [link, ""].includes(host.bookmark.read()) || open());
  open();

  const page = {
    receive,
    open,
    links: () => [link, shared],
    tell,
    lose,
    ping: () => post({ ping: true }),
    send: (action) => post({ action, moment }),
    isWaiting: () => waiting > 0,
    reopen() {
      stopWaiting();
      open();
    },
    unmount() {
      stop.abort();
      [autoTimer, lostTimer, typingTimer].forEach(clearTimeout);
      clearInterval(keepAlive);
    },
  };
  host.bookmark.attach?.(page);
  return page;
}

let spoken = "";

function speak(text) {
  if (text === spoken || !window.speechSynthesis) return;
  spoken = text;
  speechSynthesis.cancel();
  // A voice that isn't on this device would send the players' names to another host.
  const voices = speechSynthesis.getVoices(), local = voices.filter((voice) => voice.localService);
  if (!text || (voices.length && !local.length)) return;
  const voice = local.find(({ lang }) => lang.startsWith("en")) ?? local[0] ?? null;
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, rate: 0.9 }));
}

function download({ filename, text }) {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement("a"), { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function copyField(button) {
  const field = button.parentElement.querySelector("input");
  field.select();
  // Without https there is no clipboard, and Safari may refuse it. The text is then ready to copy.
  const copied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
  button.textContent = copied ? "Copied" : "Now copy it";
}
